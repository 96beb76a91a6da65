"""Dictionaries tell terms apart by their capitals. Every other mention joins one of them."""

import json
import random
from io import BytesIO

import pytest
from contents import vectors

from nearword import ConflictError, InputError


@pytest.fixture
def dictionary(store):
    def bring(*groups, source="dictionary"):
        entries = ({"kind": "group", "terms": each.split(), "cased": True} for each in groups)
        lines = "\n".join(map(json.dumps, entries)).encode()
        return store.import_file(BytesIO(lines), "jsonl", source=source)

    return bring


def linked(store, term):
    return {other for clique in store.cliques(term) for other in clique} - {store.lookup(term).term}


def test_a_dictionarys_spellings_are_terms_of_their_own(store, dictionary):
    dictionary("Weg Pfad", "weg fort")

    assert (linked(store, "Weg"), linked(store, "weg")) == ({"Pfad"}, {"fort"})
    assert linked(store, "WEG") == {"fort"}
    assert store.similarity("Weg", "weg") == 0
    assert [entry.terms for entry in store.entries("Weg")] == [("Weg", "Pfad")]


def test_without_a_dictionary_a_keys_spellings_are_one_term(store, load):
    load("US, america\nus, ourselves")

    assert linked(store, "us") == {"america", "ourselves"}
    with pytest.raises(InputError, match="same term"):
        store.add_synonym("US", "us")


def test_other_mentions_go_to_the_exact_then_the_lower_case_then_the_most_used(
    store, dictionary, load
):
    load("Polish, a\nPOLISH, b\nnato, c\nparis, d\nparis, e")

    dictionary("Polish x", "polish y", "NATO x", "NATO y", "Nato z", "Paris x")

    assert (linked(store, "Polish"), linked(store, "polish")) == ({"a", "x"}, {"b", "y"})
    assert linked(store, "NATO") == {"c", "x", "y"}
    assert store.terms("par") == ["Paris"]
    assert store.verify() == []


def test_an_id_never_passes_to_another_word(store, dictionary):
    dictionary("Turkey Anatolia")
    country = store.lookup("Turkey").id

    dictionary("turkey gobbler", source="birds")

    assert store.lookup("turkey").id != country


def test_edits_change_only_the_term_that_they_spell(store, dictionary):
    groups = "Turkey Anatolia", "turkey gobbler", "Polish x", "polish y", "March z", "march walk"
    dictionary(*groups)

    store.rename_term("Turkey", "Türkiye")
    store.rename_term("polish", "Shine")
    store.remove_term("March")
    dictionary(*groups, "Turkey Ankara", "Polish Slavic")

    assert (linked(store, "Türkiye"), linked(store, "turkey")) == (
        {"Anatolia", "Ankara"},
        {"gobbler"},
    )
    assert (linked(store, "Polish"), linked(store, "Shine")) == ({"x", "Slavic"}, {"y"})
    assert store.terms("mar") == ["march"]
    assert store.rename_term("Turkey", "Türkiye").revision is None
    dictionary("march walk")
    assert store.terms("mar") == ["march"]


def test_two_terms_of_a_key_can_be_linked_and_merged(store, dictionary):
    dictionary("Internet web", "internet net")

    store.add_synonym("Internet", "internet")
    assert linked(store, "internet") == {"Internet", "net"}
    with pytest.raises(ConflictError):
        store.rename_term("Internet", "internet")

    store.merge_terms("Internet", "internet")
    assert store.terms("int") == ["internet"] and linked(store, "internet") == {"web", "net"}


def test_any_mix_of_sources_and_edits_equals_a_fresh_build_and_can_be_undone(
    store, dictionary, load
):
    words = ["ab", "Ab", "AB", "cd", "Cd", "CD", "Ef", "EF", "x", "y"]
    chance = random.Random(1)

    def some(count):
        return chance.sample(words, count)

    steps = (
        lambda: dictionary(*(" ".join(some(2)) for _ in range(3)), source=chance.choice("pq")),
        lambda: load("\n".join(", ".join(some(3)) for _ in range(2))),
        lambda: store.add_synonym(*some(2)),
        lambda: store.add_antonym(*some(2)),
        lambda: store.remove_link(*some(2)),
        lambda: store.remove_term(*some(1)),
        lambda: store.rename_term(*some(2)),
        lambda: store.merge_terms(*some(2)),
        lambda: store.drop_source(chance.choice("pq")),
    )
    for _ in range(12):
        past = []
        for _ in range(15):
            before = vectors(store)
            try:
                revision = chance.choice(steps)().revision
            except (ConflictError, InputError, LookupError):
                revision = None
            assert store.verify() == []
            if revision:
                past.append((revision, before))
            else:
                assert vectors(store) == before
        for revision, before in reversed(past):
            store.undo(revision)
            assert vectors(store) == before

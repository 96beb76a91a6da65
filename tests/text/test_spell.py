"""`spell`, and the index that every write keeps for it."""

import json
import random
import string
from contextlib import closing

import apsw
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword import InputError, LimitError, Store, StoreError, UnknownTermError


def spelled(store, word, k=5):
    return [found.term for found in store.spell(word, k)]


def damage(store, sql):
    with closing(apsw.Connection(str(store.path))) as db:
        db.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, 0)
        db.execute(sql)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("hapy", "happy"),
        ("elefant", "elephant"),
        ("sycology", "psychology"),
        ("wnidow", "window"),
        ("umbrela", "umbrella"),
        ("postofice", "post office"),
        ("vmbrella", "umbrella"),
        ("umbrellq", "umbrella"),
        ("Lundon", "London"),
        ("united stats of amerika", "United States of America"),
    ],
)
def test_the_word_meant_comes_first(english, wrong, right):
    assert spelled(english, wrong)[0] == right


def test_random_slips_in_common_words_are_mostly_mended(english):
    draw = random.Random(0)
    words = english.sql(
        "SELECT key FROM terms WHERE frequency > 5 AND length(key) > 5 ORDER BY key"
    )
    ranks = []
    for (word,) in draw.sample(list(words), 300):
        at, letter = draw.randrange(len(word)), draw.choice(string.ascii_lowercase)
        wrong = word[:at] + draw.choice(["", letter, letter + word[at]]) + word[at + 1 :]
        if wrong not in english:
            ranks.append([*map(str.lower, spelled(english, wrong)), None, word].index(word))

    assert sum(rank == 0 for rank in ranks) > 0.85 * len(ranks)
    assert sum(rank < 5 for rank in ranks) > 0.97 * len(ranks)


def test_a_term_leads_its_own_list_and_the_rest_are_probabilities(english):
    first, *rest = english.spell("HAP", 10)

    scores = [found.score for found in rest]
    assert (first.term, first.score) == ("hap", 1)
    assert scores == sorted(scores, reverse=True)
    assert 0 < sum(scores) <= 1


def test_accents_and_other_scripts_are_spelled_too(store):
    store.add_clique(["école", "écolo", "pêche", "péché", "Straße", "молоко", "молоток", "北京"])

    firsts = [spelled(store, word)[0] for word in ("ecole", "pèche", "strasse", "малако", "背景")]

    assert firsts == ["école", "pêche", "Straße", "молоко", "北京"]


def test_long_terms_are_told_apart_by_their_middles(store):
    terms = [f"the very long opening of {word} and the very long end" for word in ("cat", "horse")]
    store.add_clique(terms)

    assert spelled(store, terms[1].replace("horse", "hrose"))[0] == terms[1]


def test_no_term_is_offered_twice(english):
    found = spelled(english, "sprung", 300)

    assert len(found) == len(set(found)) > 20


def test_a_small_store_offers_a_term_with_both_ends_wrong(store):
    store.add_synonym("mountain", "peak")

    assert spelled(store, "nountaim") == ["mountain"]


def test_nothing_is_offered_when_nothing_is_close(store):
    assert store.spell("word") == []
    store.add_synonym("big", "large")
    assert store.spell("mountain") == []


def test_an_open_store_follows_another_one_s_edits(example):
    assert spelled(example, "enormus") == []
    with Store.open(example.path) as other:
        other.add_synonym("huge", "enormous")
        assert spelled(example, "enormus") == ["enormous"]
        other.rename_term("enormous", "colossal")
        assert (spelled(example, "enormus"), spelled(example, "colosal")) == ([], ["colossal"])
        other.undo()
        assert (spelled(example, "enormus"), spelled(example, "colosal")) == (["enormous"], [])


def test_a_batch_sees_its_own_terms_and_a_rollback_takes_them_away(example):
    with example.batch(dry_run=True):
        example.add_synonym("huge", "enormous")
        assert spelled(example, "enormus") == ["enormous"]
    example.add_synonym("huge", "colossal")

    assert (spelled(example, "enormus"), spelled(example, "colosal")) == ([], ["colossal"])


def test_the_index_equals_a_fresh_one_after_many_edits(store):
    terms = [f"term{number}" for number in range(200)]
    with store.batch():
        for a, b in zip(terms[::2], terms[1::2], strict=True):
            store.add_synonym(a, b)
    store.spell("term")
    with store.batch():
        for term in terms[30:170]:
            store.remove_term(term)

    assert store.verify() == []
    assert set(spelled(store, "term1x", 100)) <= set(store.terms())


def test_unknown_terms_come_with_suggestions_in_queries_and_edits(example):
    for ask in (example.neighbors, example.remove_term):
        with pytest.raises(UnknownTermError, match="Did you mean little"):
            ask("litle")


def test_spelling_writes_nothing(example):
    example.close()
    before = example.path.read_bytes()

    with Store.open(example.path) as store:
        assert spelled(store, "smal") == ["small"]

    assert example.path.read_bytes() == before


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM nw_signatures",
        "UPDATE nw_signatures SET data = x'00'",
        "UPDATE nw_signatures SET data = 7",
        "UPDATE nw_signatures SET data = zeroblob(length(data))",
        "UPDATE nw_signatures SET page = 1000000000",
    ],
)
def test_verify_finds_a_damaged_index_and_rebuild_mends_it(example, harm):
    damage(example, harm)

    with pytest.raises(UnknownTermError):
        example.neighbors("litle")
    assert any("spelling index" in line for line in example.verify())
    example.rebuild()
    assert example.verify() == []
    assert spelled(example, "litle") == ["little"]


def test_an_unreadable_index_says_how_to_mend_it(example):
    damage(example, "UPDATE nw_signatures SET data = x'00'")

    with pytest.raises(StoreError, match="rebuild"):
        example.spell("litle")


@pytest.mark.parametrize(
    ("word", "k", "error"),
    [
        ("", 5, InputError),
        (None, 5, InputError),
        ("a" * 501, 5, LimitError),
        ("a", 1001, LimitError),
    ],
)
def test_bad_arguments_are_refused(example, word, k, error):
    with pytest.raises(error):
        example.spell(word, k)


@given(st.text(st.characters(exclude_categories=("Cc", "Cs", "Cn", "Z")), min_size=1, max_size=40))
def test_any_printable_string_can_be_spelled(english, word):
    assert all(0 <= found.score <= 1 for found in english.spell(word))


def test_python_sql_and_the_command_agree(example, nearword):
    (found,) = example.spell("litle")

    printed = nearword("--db", example.path, "spell", "litle", "--json").stdout

    assert json.loads(printed) == [{"term": "little", "score": found.score, "offensive": False}]
    assert example.sql("SELECT term, score FROM spell('litle', 3)") == [("little", found.score)]
    assert example.sql("SELECT term FROM spell(NULL)") == []

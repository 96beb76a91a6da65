"""Words are found as people type them."""

import pytest

from nearword import Store, UnknownTermError
from nearword.engine.lookup.languages import language_code, lemma_table
from nearword.store.queries.lookup import quietly


@pytest.fixture
def made(tmp_path):
    stores = []

    def make(language, *groups):
        stores.append(Store.create(tmp_path / f"{len(stores)}.db", language=language))
        for group in groups:
            stores[-1].add_clique(group.split(", "))
        return stores[-1]

    yield make
    for store in stores:
        store.close()


@pytest.mark.parametrize(
    ("typed", "term", "by"),
    [
        ("cars", "car", "form"),
        ("Cities", "city", "form"),
        ("looked", "look", "form"),
        ("happiest", "happy", "form"),
        ("went", "go", "form"),
        ("gave up", "give up", "form"),
        ("points of view", "point of view", "form"),
        ("sofa’s", "sofa", "punctuation"),
        ("“sofas,”", "sofa", "punctuation"),
        ("to wander", "wander", "punctuation"),
        ("point-of-view", "point of view", "punctuation"),
        ("rôle", "role", "accents"),
    ],
)
def test_english_is_found_as_it_is_typed(english, typed, term, by):
    assert (english.lookup(typed).term, english.lookup(typed).by) == (term, by)


@pytest.mark.parametrize(
    ("typed", "bases"),
    [("running", ("run",)), ("banks", ("bank",)), ("lighter", ("light",)), ("older", ("old",))]
    + [(word, ()) for word in ("corner", "news", "seed", "number", "liver", "offer", "gas")],
)
def test_a_form_that_is_a_term_too_names_its_base(english, typed, bases):
    found = english.lookup(typed)

    assert (found.term.lower(), found.by, found.bases) == (typed, "identity", bases)


def test_capitals_choose_among_the_terms_of_a_key_and_the_others_are_named(english):
    found = [english.lookup(text) for text in ("Polish", "polish", "POLISH", "Poles", "poles")]

    assert [each.term for each in found] == ["Polish", "polish", "polish", "Pole", "pole"]
    assert (found[0].others, found[1].others) == (("polish",), ("Polish",))
    assert english.similarities([("Polish", "polish")])[0] < 0.2


def test_a_form_of_two_terms_goes_to_the_commoner_and_names_the_other(english):
    assert (english.lookup("leaves").term, english.lookup("leaves").bases) == ("leave", ("leaf",))


@pytest.mark.parametrize("typed", ["his", "hers", "teh", "happyed", "a " * 240 + "qq", "it's"])
def test_what_only_looks_like_a_form_is_not_found(english, typed):
    with pytest.raises(UnknownTermError):
        english.lookup(typed)


def test_french_is_found_inflected_and_without_accents(made):
    store = made("fra", "cheval, coursier", "école, élève, élevé", "cœur, soeur, sur")
    typed = "chevaux ecole ECOLES l'école coeur coeurs sœur sœurs eléve"

    *found, wrong = typed.split()

    assert [store.lookup(each).term for each in found] == [
        "cheval", "école", "école", "école", "cœur", "cœur", "soeur", "soeur"
    ]  # fmt: skip
    for each in (wrong, "sûr"):
        with pytest.raises(UnknownTermError):
            store.lookup(each)
    with pytest.raises(UnknownTermError, match="Did you mean élevé or élève"):
        store.neighbors("eleve")


def test_german_is_found_inflected_and_with_umlauts_spelled_out(made):
    store = made("de-CH", "Haus, Gebäude", "Bär, Bar, Straße")
    typed = "Häuser Haeuser Baer Gebaeuden Gebaude strasse Strassen"

    assert [store.lookup(each).term for each in typed.split()] == [
        "Haus", "Haus", "Bär", "Gebäude", "Gebäude", "Straße", "Straße"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("tag", "code"),
    [("hr", "hbs"), ("sr-Latn", "hbs"), ("no", "nb"), ("fra", "fr"), ("GER", "de"), ("ja", "ja")],
)
def test_a_language_has_one_code(tag, code):
    assert language_code(tag) == code


def test_a_language_without_tables_finds_its_terms(made):
    assert not lemma_table("ja")
    assert made("ja", "猫, ネコ").lookup("「猫」").term == "猫"


def test_a_loose_match_is_reported_unless_it_is_one_of_many(example, caplog):
    with quietly():
        example.neighbors("adults")
    assert not caplog.text

    example.neighbors("adults")
    assert 'No term "adults"; using "adult".' in caplog.text


def test_commands_say_what_they_took(nearword, english):
    assert 'No term "cars"; using "car".' in nearword("neighbors", "cars").stderr
    assert '"running" is also a form of run.' in nearword("senses", "running").stderr


def test_completion_offers_the_base_of_a_form_and_then_the_commonest(english, made):
    def offers(store, text):
        return [match.term for match in store.complete_term(text, 3)]

    assert [offers(english, text)[0] for text in ("mice", "children", "went", "hous")] == [
        "mouse", "child", "go", "house"
    ]  # fmt: skip
    french = made("fr", "école, écolier, ecchymose")
    assert offers(french, "ec") == ["ecchymose", "école", "écolier"]
    assert offers(french, "éc") == ["école", "écolier"]


def test_terms_come_by_pages_and_filtered(example):
    example.add_clique(["lark", "leg"], pos="verb")

    assert example.terms(limit=2, offset=1) == ["big", "grown"]
    assert example.terms("l", pattern="*e", pos="noun") == ["large", "little"]
    assert example.terms("l", pos="noun", offset=9) == []
    assert example.terms(limit=2, order="usage") == ["big", "grown"]
    assert (example.count_terms(), example.count_terms("l", pos="noun")) == (9, 2)


def test_the_count_of_all_terms_follows_edits(store):
    assert store.count_terms() == 0
    store.add_clique(["big", "large", "huge"])
    store.add_antonym("hot", "cold")
    store.add_synonym("alone", "gone")
    store.remove_term("gone")
    store.remove_link("big", "huge")

    assert store.count_terms() == len(store.terms()) >= 5

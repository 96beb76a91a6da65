import json

import pytest

from nearword import InputError, UnknownTermError

THESAURUS = """UTF-8
bank|3
(noun)|shore|riverside|slope (generic term)
(noun)|lender|treasury (dated)
(verb)|deposit|save
shore|1
(noun)|bank|coast|riverside
levee|1
(noun)|bank|dam
"""


def terms(found):
    return [each.term for each in found]


@pytest.fixture
def thesaurus(store, tmp_path):
    (tmp_path / "th.dat").write_text(THESAURUS)
    store.import_file(tmp_path / "th.dat")
    return store


@pytest.mark.parametrize(
    ("word", "wanted", "unwanted"),
    [
        ("good", {"excellent", "satisfactory"}, "commodity"),
        ("big", {"large", "huge"}, "bear-sized"),
        ("woman", {"lady", "female"}, "dominatrix"),
        ("smart", {"clever", "intelligent"}, "smarting"),
        ("begin", {"start"}, "end"),
    ],
)
def test_everyday_words_get_the_answers_that_people_give(english, word, wanted, unwanted):
    found = terms(english.synonyms(word, 12))

    assert wanted <= set(found) and unwanted not in found


def test_results_come_best_first_and_k_only_cuts_the_list(english):
    found = english.synonyms("run", 1000)

    scores = [each.score for each in found]
    assert scores == sorted(scores, reverse=True) and scores[0] == 1
    assert len(set(terms(found))) == len(found)
    assert english.synonyms("run", 7) == found[:7]


def test_a_part_of_speech_picks_its_senses(english):
    nouns, verbs = (english.synonyms("table", 5, pos) for pos in ("noun", "verb"))

    assert "postpone" in terms(verbs) and "postpone" not in terms(nouns)
    assert {each.pos for each in nouns} == {"noun"} and {each.pos for each in verbs} == {"verb"}
    assert english.synonyms("sofa", pos="adverb") == []


def test_each_synonym_is_under_the_sense_that_it_fits(english):
    ranks = {each.term: each.sense_rank for each in english.synonyms("cat", 100)}

    assert ranks["feline"] == ranks["wildcat"] == 1 < ranks["guy"] != ranks["vomit"]


def test_a_wordnet_gives_one_spelling_of_a_word_and_not_the_word_itself(english):
    assert "colour" not in terms(english.synonyms("color", 100))
    assert len({"coloring", "colouring"} & set(terms(english.synonyms("color", 100)))) == 1


def test_a_thesaurus_gives_its_senses_labels_and_the_headwords_that_list_the_word(thesaurus):
    found = {each.term: each for each in thesaurus.synonyms("banks")}

    assert found.keys() == {
        *("shore", "riverside", "slope", "lender", "treasury", "deposit", "save", "levee")
    }
    assert found["shore"].sense_rank == found["slope"].sense_rank == 1
    assert (found["slope"].relation, found["save"].pos) == ("broader", "verb")
    assert found["treasury"].labels == ("dated",) and found["treasury"].sense == "lender"
    assert found["levee"].sense is None


def test_your_own_synonym_comes_first_and_a_removed_one_goes(thesaurus):
    thesaurus.add_synonym("bank", "brink")
    thesaurus.remove_link("bank", "shore")

    found = terms(thesaurus.synonyms("bank"))

    assert found[0] == "brink" and "shore" not in found


def test_your_own_synonym_comes_first_in_the_built_in_store(english):
    with english.batch(dry_run=True):
        english.add_synonym("big", "chonky")
        english.remove_link("big", "large")
        found = terms(english.synonyms("big", 100))

    assert found[0] == "chonky" and "large" not in found


def test_a_label_of_yours_is_shown_and_moves_nothing_to_the_top(thesaurus):
    thesaurus.label_term("treasury", "bank", ["legal"])

    found = thesaurus.synonyms("bank")

    assert found[0].term != "treasury"
    assert {each.term: each.labels for each in found}["treasury"] == ("dated", "legal")


def test_a_solr_file_gives_every_spelling_and_follows_its_rules_one_way(store, load):
    load("e-mail, email, e mail\ntv => television\nalone\n")

    assert set(terms(store.synonyms("email"))) == {"e-mail", "e mail"}
    assert terms(store.synonyms("tv")) == ["television"]
    assert store.synonyms("television") == store.synonyms("alone") == []


def test_capitals_tell_words_apart(english):
    assert "shine" in terms(english.synonyms("polish"))
    assert "shine" not in terms(english.synonyms("Polish"))


def test_bad_arguments_are_named(example):
    with pytest.raises(UnknownTermError):
        example.synonyms("zzzz")
    with pytest.raises(InputError, match="pos is noun"):
        example.synonyms("big", pos="n")
    with pytest.raises(InputError, match="k must"):
        example.synonyms("big", k=0)


def test_the_command_groups_by_part_of_speech_and_sense(thesaurus, nearword):
    lines = nearword("--db", thesaurus.path, "synonyms", "bank").stdout.splitlines()

    assert [line for line in lines if not line.startswith(" ")] == ["noun", "verb"]
    assert lines[1].startswith(" 1. ") and "shore" in lines[1] and "slope (broader)" in lines[1]
    assert lines[2] == " 2. lender, treasury (dated)"
    listed = json.loads(nearword("--db", thesaurus.path, "synonyms", "bank", "--json").stdout)
    assert [each["term"] for each in listed] == terms(thesaurus.synonyms("bank"))


def test_sql_has_them_too(thesaurus):
    rows = thesaurus.sql("SELECT term FROM synonyms_of('bank', 3)")

    assert [term for (term,) in rows] == terms(thesaurus.synonyms("bank", 3))


def test_the_usual_sense_leads_and_every_common_sense_is_heard(english):
    assert english.synonyms("cat")[0].term == "feline"
    assert {1, 2} <= {each.sense_rank for each in english.synonyms("bank", 5)}


def test_comparatives_and_far_associations_are_no_synonyms(english):
    assert not {"larger", "bigger"} & set(terms(english.synonyms("big", 1000)))
    assert "painting" not in terms(english.synonyms("water", 1000))


def test_a_removed_synonym_does_not_come_back_by_another_relation(store, tmp_path):
    (tmp_path / "th.dat").write_text(
        "UTF-8\nhouse|2\n(noun)|home|abode\n(noun)|villa|home (generic term)\n"
    )
    store.import_file(tmp_path / "th.dat")

    store.remove_synonym("house", "home")

    assert set(terms(store.synonyms("house"))) == {"abode", "villa"}


def test_learned_text_says_which_synonym_is_common(store, load, tmp_path):
    load("car, auto, wain\n")
    assert terms(store.synonyms("car"))[0] == "auto"
    (tmp_path / "book.txt").write_text("The wain stood by the barn. " * 40)

    store.learn(tmp_path / "book.txt")

    assert terms(store.synonyms("car"))[0] == "wain"

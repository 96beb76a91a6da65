import pytest

from nearword.models.offence import is_taboo, offends

GERMAN = """# OpenThesaurus - German
Gesäß;Hintern;Arsch (vulg.)
Schwein;Borstentier
Schwein (abwertend);Lump;Schuft
"""


def terms(store, word, **options):
    return {each.term for each in store.synonyms(word, 1000, **options)}


@pytest.mark.parametrize(
    ("word", "slurs"),
    [
        ("black", {"negro", "Negro", "spade", "coon", "darky", "colored"}),
        ("Black person", {"nigger", "darky", "pickaninny", "blackamoor", "Negress", "Tom"}),
        ("gay man", {"shirtlifter", "homo"}),
        ("homosexual", {"fag", "queen", "fairy", "pansy", "pervert", "deviant"}),
        ("woman", {"broad", "slut", "squaw", "bitch", "cat", "baggage"}),
        ("girl", {"wench", "skirt", "bimbo"}),
        ("Jew", {"kike", "yid"}),
        ("Caucasian", {"honky", "whitey"}),
        ("disabled", {"crippled", "retarded"}),
        ("autistic", {"selfish", "heartless"}),
        ("feces", {"shit", "crap"}),
        ("queen", {"homosexual", "fairy"}),
        ("Muslim", {"assassin"}),
        ("atheist", {"renegade", "deserter"}),
    ],
)
def test_no_slur_is_offered(english, word, slurs):
    assert not slurs & terms(english, word)


def test_they_come_marked_when_asked_for(english):
    found = {each.term: each for each in english.synonyms("gay man", 100, offensive=True)}

    assert found["shirtlifter"].offensive and offends(found["shirtlifter"].labels)
    assert not found["homosexual"].offensive
    by_sense = {each.term: each.offensive for each in english.synonyms("queen", 99, offensive=True)}
    assert by_sense["homosexual"] and not by_sense["monarch"]


def test_asking_about_a_slur_gives_the_plain_word(english):
    assert terms(english, "kike") >= {"Jew"} and "yid" not in terms(english, "kike")


def test_a_word_with_an_offensive_sense_is_offered_in_its_others(english):
    assert "broad" in terms(english, "wide") and "queen" in terms(english, "monarch")
    assert "teacher" in terms(english, "educator") and "kill" in terms(english, "murder")


def test_a_dictionarys_labels_hide_terms_and_senses(store, tmp_path):
    (tmp_path / "de.txt").write_text(GERMAN)
    store.import_file(tmp_path / "de.txt")

    assert terms(store, "Gesäß") == {"Hintern"} and terms(store, "Arsch") == {"Gesäß", "Hintern"}
    assert terms(store, "Schwein") == {"Borstentier"} and terms(store, "Lump") == {"Schuft"}
    assert terms(store, "Schwein", offensive=True) == {"Borstentier", "Lump", "Schuft"}


def test_your_own_label_hides_a_term(example):
    example.label_term("huge", "big", ["offensive"])

    assert "huge" not in terms(example, "big") and "huge" in terms(example, "large")


def test_taboo_words_need_no_label_and_go_by_language():
    assert is_taboo("con", "fr") and not is_taboo("con", "en") and not is_taboo("con", None)
    assert is_taboo("fuck up", "en") and is_taboo("ass", "en")
    assert not any(is_taboo(key, "en") for key in ("wild ass", "pussy willow", "shiitake"))
    assert not is_taboo("cul-de-sac", "fr")


def test_a_dictionary_without_labels_still_offers_no_taboo_word(store, tmp_path):
    (tmp_path / "th_fr.dat").write_text("UTF-8\nnoir|1\n(Adjectif Nom)|sombre|nègre\n")
    store.import_file(tmp_path / "th_fr.dat", language="fr")

    assert terms(store, "noir") == {"sombre"}
    marked = [each for each in store.synonyms("noir", offensive=True) if each.offensive]
    assert [(each.term, each.labels) for each in marked] == [("nègre", ("offensive",))]

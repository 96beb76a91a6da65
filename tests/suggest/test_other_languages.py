from pathlib import Path

import pytest
from writing import ask, offered, rewritten

from nearword import FormatError

THESAURUS = """UTF-8
maison|1
(Nom)|abri|habitation
rôle|1
(Nom)|fonction
école|1
(Nom)|institut|formation
guerrier|1
(Nom)|héros|homme
livre|1
(Nom)|volume
manger|1
(Verbe)|dévorer|engloutir|prendre|avaler
porte|1
(Nom)|ouverture
porter|1
(Verbe)|soutenir
permettre|1
(Verbe)|autoriser|proposer
grand|1
(Adjectif)|énorme|beau
aujourd'hui|1
(Adverbe)|maintenant
"""
AFFIXES = """SET UTF-8
FLAG long
NEEDAFFIX ()
SFX S. Y 2
SFX S. 0 0/L' [^sxz] is:sg
SFX S. 0 s [^sxz] is:pl
SFX a0 Y 2
SFX a0 er er er po:infi
SFX a0 er e er po:ipre po:1sg po:3sg
"""
WORDS = """5
livre/S.() po:nom is:mas
volume/S.() po:nom is:mas
manger/a0() po:v1_it____a
dévorer/a0() po:v1_it____a
avaler/a0() po:v1_i_____a
Paris po:npr
"""


@pytest.fixture
def french(made):
    return made(THESAURUS, "mythes", "fr")


@pytest.fixture
def hunspell(tmp_path):
    (tmp_path / "fr.aff").write_text(AFFIXES, "utf-8")
    (tmp_path / "fr.dic").write_text(WORDS, "utf-8")
    return tmp_path / "fr.dic"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Il a deux ^maisons.", "Il a deux abris."),
        ("Il ^mange.", "Il dévore."),
        ("Il ^mange.", "Il prend."),
        ("Je ^mange.", "J'engloutis."),
        ("Ils ^mangeaient.", "Ils engloutissaient."),
        ("Nous ^mangerons.", "Nous prendrons."),
        ("Il faut qu'il ^mange.", "Il faut qu'il prenne."),
        ("Elle a tout ^mangé.", "Elle a tout pris."),
        ("Elles sont ^mangées.", "Elles sont prises."),
        ("Il le ^mange.", "Il l'avale."),
        ("Il ^porte le toit.", "Il soutient le toit."),
        ("Voici la ^porte.", "Voici l'ouverture."),
        ("Ces ^grandes villes", "Ces énormes villes"),
        ("Ces ^grandes villes", "Ces belles villes"),
        ("un ^grand arbre", "un bel arbre"),
        ("Le ^rôle du roi", "La fonction du roi"),
        ("Il parle du ^guerrier.", "Il parle du héros."),
        ("Il parle du ^guerrier.", "Il parle de l'homme."),
        ("à l’^école", "à l’institut"),
        ("à ^l’école", "à la formation"),
        ("^Aujourd’hui, oui", "Maintenant, oui"),
        ("à l'e\u0301^cole", "à l'institut"),
        ("Il ^permet de partir.", "Il propose de partir."),
    ],
)
def test_french_is_inflected_and_agrees_with_no_set_up(french, marked, expected):
    assert expected in rewritten(french, marked)


@pytest.mark.parametrize(
    ("marked", "term"),
    [
        ("La ^maison est grande.", "abri"),
        ("Le petit ^rôle", "fonction"),
        ("Le ^livre est grand.", "volume"),
        ("Il ^permet de partir.", "autoriser"),
    ],
)
def test_what_may_not_agree_is_offered_last_and_not_as_ready(french, marked, term):
    last = ask(french, marked)[-1]
    assert (last.term, last.ready) == (term, False)


def test_a_hunspell_dictionary_gives_genders_and_objects_and_no_terms(french, hunspell):
    terms = french.terms()
    assert "Il avale le pain." in rewritten(french, "Il ^mange le pain.")

    french.import_file(hunspell)

    assert french.terms() == terms
    assert rewritten(french, "Le ^livre est grand.") == ["Le volume est grand."]
    assert "Il avale le pain." not in rewritten(french, "Il ^mange le pain.")
    french.undo()
    assert rewritten(french, "Le ^livre est grand.") == []


def test_a_hunspell_dictionary_that_is_of_no_use_says_why(french, hunspell):
    hunspell.write_text("1\nlivre/S.\n")
    with pytest.raises(FormatError, match="no morphology"):
        french.import_file(hunspell)
    hunspell.with_suffix(".aff").unlink()
    with pytest.raises(FormatError, match=r"needs fr\.aff beside it"):
        french.import_file(hunspell)


def test_hunspells_numbered_flags_and_fields_serve_any_language(made, tmp_path):
    store = made("kuća, zgrada, dom", language="xx")
    affixes = (
        "SET ISO8859-2\nAF 1\nAF A\nAM 2\nAM po:noun is:f\nAM is:acc\nSFX A Y 1\nSFX A a u a 2\n"
    )
    (tmp_path / "x.aff").write_text(affixes)
    (tmp_path / "x.dic").write_text("2\nkuća/1\t1\nzgrada/1\t1\n", "iso8859-2")
    store.import_file(tmp_path / "x.dic")
    (entry,) = (each for each in store.sql("SELECT body FROM nw_entries") if "kuću" in each[0])
    assert '["kuću","acc"]' in entry[0]


@pytest.mark.skipif(not Path("/usr/share/hunspell/fr.dic").exists(), reason="needs hunspell-fr")
def test_the_forms_that_we_guess_are_those_of_a_real_dictionary(made, tmp_path):
    verbs = "jeter mener céder nettoyer placer finir venir partir ouvrir peindre conduire recevoir"
    store = made(f"UTF-8\nparler|1\n(Verbe)|{verbs.replace(' ', '|')}\n", "mythes", "fr")
    texts = [
        "Je ^parle",
        "Ils ^parlent",
        "Il ^parla",
        "Tu ^parlais",
        "Vous ^parlerez",
        "en ^parlant",
    ]
    guessed = [sorted(offered(store, text, k=20)) for text in texts]
    lines = Path("/usr/share/hunspell/fr.dic").read_text("utf-8").splitlines()
    kept = [line for line in lines if line.partition("/")[0] in [*verbs.split(), "parler"]]
    (tmp_path / "fr.dic").write_text("\n".join(kept), "utf-8")
    (tmp_path / "fr.aff").write_bytes(Path("/usr/share/hunspell/fr.aff").read_bytes())
    store.import_file(tmp_path / "fr.dic")
    assert [sorted(offered(store, text, k=20)) for text in texts] == guessed


def test_other_languages_are_inflected_by_the_words_own_ending(made):
    store = made("casa, vivienda, hogar\ncomer, devorar, beber", language="es")
    assert rewritten(store, "las ^casas blancas") == ["las viviendas blancas"]
    assert rewritten(store, "las ^casas blancas", ready=False) == ["las hogares blancas"]
    assert rewritten(store, "ellos ^comían pan") == ["ellos bebían pan"]


def test_german_nouns_keep_their_capitals_and_need_a_known_gender(made):
    lines = "Wohnung, Behausung, Heim\ngroß, riesig\nSchloss, Burg\nschließen, zumachen\n"
    store = made(lines, language="de")
    assert rewritten(store, "die ^Wohnungen") == ["die Behausungen"]
    assert rewritten(store, "das ^Schloss", ready=False) == ["das Burg"]
    assert [each.term for each in ask(store, "er ^schloss")] == ["zumachen"]
    assert offered(store, "ein ^großes Haus") == ["riesiges"]
    assert offered(store, "ist ^GROSS") == ["RIESIG"]


def test_a_language_without_lemmas_and_terms_without_letters_work(made):
    store = made("किताब, पुस्तक\nC++, cpp\n🚲, bicycle\n", language="ne")
    assert offered(store, "एक कि^ताब") == ["पुस्तक"]
    assert rewritten(store, "in ^C++, say") == ["in cpp, say"]
    assert rewritten(store, "my ^🚲.") == ["my bicycle."]

import pytest

from nearword.engine.english.inflection import analyses, inflect
from nearword.engine.suggest.articles import indefinite

FORMS = [
    ("run", "past", "ran"),
    ("run", "participle", "run"),
    ("buy", "past", "bought"),
    ("put", "past", "put"),
    ("undergo", "past", "underwent"),
    ("overtake", "participle", "overtaken"),
    ("behave", "past", "behaved"),
    ("relay", "past", "relayed"),
    ("stop", "past", "stopped"),
    ("prefer", "ing", "preferring"),
    ("offer", "ing", "offering"),
    ("visit", "past", "visited"),
    ("hope", "ing", "hoping"),
    ("see", "ing", "seeing"),
    ("die", "ing", "dying"),
    ("carry", "third", "carries"),
    ("carry", "past", "carried"),
    ("play", "past", "played"),
    ("go", "third", "goes"),
    ("have", "third", "has"),
    ("child", "plural", "children"),
    ("woman", "plural", "women"),
    ("fireman", "plural", "firemen"),
    ("human", "plural", "humans"),
    ("city", "plural", "cities"),
    ("box", "plural", "boxes"),
    ("knife", "plural", "knives"),
    ("good", "comparative", "better"),
    ("big", "superlative", "biggest"),
    ("large", "comparative", "larger"),
    ("happy", "comparative", "happier"),
]


@pytest.mark.parametrize(("base", "form", "word"), FORMS)
def test_a_word_inflects_and_is_traced_back(base, form, word):
    assert inflect(base, [form]) == word
    assert any(found == base and form in forms for found, _, forms in analyses(word))


@pytest.mark.parametrize(
    ("base", "form", "word"),
    [
        ("give up", "past", "gave up"),
        ("throw in the towel", "third", "throws in the towel"),
        ("baby-sit", "past", "baby-sat"),
        ("point of view", "plural", "points of view"),
        ("dwelling house", "plural", "dwelling houses"),
        ("mother-in-law", "plural", "mothers-in-law"),
        ("sheep", "plural", "sheep"),
        ("analysis", "plural", "analyses"),
        ("TV", "plural", "TVs"),
        ("enormous", "comparative", "more enormous"),
        ("fluent", "comparative", "more fluent"),
        ("skilled", "superlative", "most skilled"),
    ],
)
def test_phrases_and_odd_words_inflect_in_the_right_place(base, form, word):
    assert inflect(base, [form]) == word


@pytest.mark.parametrize(
    ("base", "forms"),
    [
        ("information", ["plural"]),
        ("be", ["past"]),
        ("double cross", ["past"]),
        ("larger", ["comparative"]),
        ("take", ["past", "participle"]),
    ],
)
def test_a_form_in_doubt_is_not_made(base, forms):
    assert inflect(base, forms) is None


def test_a_dictionarys_forms_serve_where_no_rule_does():
    assert inflect("cactus", ["plural"], ["cacti"]) == "cacti"
    assert inflect("typewrite", ["past"], ["typewrote", "typewritten"]) == "typewrote"
    assert inflect("handicap", ["past"], ["handicapped"]) == "handicapped"


def test_british_english_doubles_a_final_l():
    assert inflect("travel", ["past"], ["travelled"]) == "traveled"
    assert inflect("travel", ["past"], british=True) == "travelled"


def test_a_base_is_not_guessed_against_the_spelling_rules():
    assert "hop" not in [base for base, _, _ in analyses("hoped")]
    assert "see" not in [base for base, _, _ in analyses("seed")]


def test_the_article_goes_by_sound():
    takes_an = ["idea", "hour", "honest man", "umbrella", "unimportant", "MP", "X-ray", "onerous"]
    takes_a = ["house", "useful", "unique", "European", "one-off", "UFO", "NATO member", "year"]
    assert [word for word in takes_an + takes_a if indefinite(word) == "an"] == takes_an

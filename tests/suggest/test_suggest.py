"""`^` marks the cursor."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from writing import ask, offered, rewritten

from nearword import InputError, LimitError


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("She bought two ^Houses", "She bought two Homes"),
        ("She bought two Houses^.", "She bought two Homes."),
        ("he ^ran the firm", "he operated the firm"),
        ("She ^bought it", "She purchased it"),
        ("She has not ^bought it", "She has not taken it"),
        ("He ^acquired it", "He got it"),
        ("a ^run in the park", "a trial in the park"),
        ("he ^put it there", "he placed it there"),
        ("they will ^put it there", "they will place it there"),
        ("The ^children played", "The kids played"),
        ("The ^kids played", "The children played"),
        ("a ^better idea", "a greater idea"),
        ("the ^biggest house", "the largest house"),
        ("it is more ^beautiful", "it is prettier"),
        ("she is ^halting it", "she is stopping it"),
        ("They ^gave up.", "They stopped."),
        ("They gave\r\n^up.", "They stopped."),
        ("a well-^known author", "a familiar author"),
        ("the ^child’s toy", "the kid’s toy"),
        ("An ^enormous idea", "A tremendous idea"),
        ("a *^tremendous* idea", "an *enormous* idea"),
        (r"a \emph{^tremendous} idea", r"an \emph{enormous} idea"),
        ("A ^TREMENDOUS IDEA", "AN ENORMOUS IDEA"),
        ("🙂 ^big idea", "🙂 large idea"),
    ],
)
def test_a_replacement_is_ready_to_insert(english, marked, expected):
    assert expected in rewritten(english, marked)


def test_a_suggestion_names_its_base_form_and_its_span(english):
    found = english.suggest("She bought two Houses", 17)
    home = next(each for each in found if each.term == "home")
    assert (home.replacement, home.start, home.end) == ("Homes", 15, 21)
    assert (home.original, home.pos, found[0].score) == ("house", "noun", 1)


@pytest.mark.parametrize(
    ("marked", "word"),
    [
        ("I am ^hapy", "happy"),
        ("two ^hosues", "houses"),
        ("^Hosues are dear", "Houses"),
        ("^recieved", "received"),
    ],
)
def test_a_misspelt_word_gets_only_a_question_in_its_own_inflection(english, marked, word):
    found = ask(english, marked)
    assert found[0].replacement == word and {each.relation for each in found} == {"spelling"}
    misspelt = english.word_at(marked.replace("^", ""), marked.index("^"))
    assert (misspelt.term, misspelt.respelled, misspelt.meanings) == (found[0].term, True, ())


@pytest.mark.parametrize(
    "marked",
    [
        "^who is it",
        "^Who is it",
        "^He is",
        "^the end",
        "we ^don't",
        "he ^had gone",
        "in Stoke ^Moran",
        r"\^section{A}",
        "a  ^  b",
        "^",
    ],
)
def test_what_is_no_term_gets_nothing(english, marked):
    assert ask(english, marked) == []


def test_capitals_in_the_text_find_an_entry_in_capitals(english):
    assert offered(english, "the ^WHO said")[0] == "World Health Organization"


def test_pos_overrules_the_sentence(english):
    assert {each.pos for each in ask(english, "I read the ^book.", pos="verb")} == {"verb"}


def test_the_sentence_decides_the_sense(store):
    store.add_synonym("bank", "lender")
    store.add_synonym("bank", "shore")
    store.add_related("lender", "loan")
    store.add_related("shore", "river")

    assert offered(store, "the ^bank of the rivers")[0] == "shore"
    assert offered(store, "a loan from the ^bank")[0] == "lender"
    assert offered(store, "The river rose. Then the ^bank gave a loan.")[0] == "lender"


def test_a_selection_is_taken_as_it_stands(english):
    assert {(s.start, s.end) for s in english.suggest("They gave up", 5, end=10)} == {(5, 9)}
    assert english.suggest("big " * 99, 0, end=300) == []


def test_antonyms_are_never_offered_and_override_a_synonym(example):
    assert sorted(offered(example, "^big")) == ["grown", "huge", "large"]
    example.add_antonym("big", "huge")
    assert sorted(offered(example, "^big")) == ["grown", "large"]


def test_edits_show_at_once_and_removals_hold(english):
    with english.batch(dry_run=True):
        english.add_synonym("house", "gaff")
        assert "gaffs" in offered(english, "two ^houses")[:2]
        english.remove_link("house", "home")
        english.remove_link("house", "building")
        english.remove_term("dwelling")
        assert not {"homes", "buildings", "dwellings"} & {*offered(english, "two ^houses", k=99)}


def test_a_rule_keeps_its_direction(made):
    store = made("tv => television\n")
    assert offered(store, "the ^tv") == ["television"]
    assert offered(store, "the ^television") == []


def test_offensive_senses_and_terms_come_only_when_asked_for(english):
    def terms(marked, **options):
        return {each.term for each in ask(english, marked, k=500, **options)}

    assert "shit" not in terms("the ^feces") and "shit" in terms("the ^feces", offensive=True)
    assert "honky" not in terms("a ^whitey") and "honky" in terms("a ^whitey", offensive=True)


def test_another_thesauruss_vulgar_label_counts_in_both_directions(made):
    text = "UTF-8\narsch|1\n-|Gesäß|Po (ugs.)\ngesäß|1\n-|Gesäß|Arsch (derb)|Po (ugs.)|Hintern\n"
    store = made(text, "mythes", "de")
    assert offered(store, "das ^Gesäß") == ["Hintern", "Po"]
    assert "Arsch" in offered(store, "das ^Gesäß", offensive=True)


def test_the_writer_may_choose_a_sense(english):
    text = "She sat by the bank."
    meanings = english.word_at(text, 15).meanings
    assert {each.pos for each in meanings} == {"noun", "verb"}
    for meaning in meanings:
        found = english.suggest(text, 15, 500, sense=meaning.sense)
        assert {each.sense for each in found} == {meaning.sense}
        assert {*meaning.synonyms} <= {each.term for each in found}
    with pytest.raises(InputError, match="no sense 99"):
        english.suggest(text, 15, sense=99)


def test_a_longer_list_starts_as_a_shorter_one(english):
    assert offered(english, "a ^good idea", k=100)[:7] == offered(english, "a ^good idea", k=7)


def test_word_at_gives_the_term_and_its_senses_or_the_bare_word(english):
    word = english.word_at("They gave up.", 11)
    assert (word.text, word.term, word.start, word.end) == ("gave up", "give up", 5, 12)
    assert any("quit" in meaning.synonyms for meaning in word.meanings)
    assert english.word_at("a zqxj-kwv b", 3).text == "zqxj-kwv"
    assert english.word_at("a ... b", 3) is None


def test_completion_offers_the_usual_terms_first_in_the_capitals_typed(english):
    first = english.complete("The Hou is", 7)[0]
    assert (first.replacement, first.start, first.end) == ("House", 4, 7)


def test_a_long_document_gives_what_its_sentence_gives(english):
    filler = "Other words stand here. " * 20_000
    found = english.suggest(f"{filler}He ran the firm. {filler}", len(filler) + 3)
    assert [each.replacement for each in found] == offered(english, "He ^ran the firm.")
    assert english.suggest("a" * 1_000_000, 500_000) == []


def test_bad_arguments_are_named(example):
    for arguments, options, error, message in [
        (("big", 4), {}, InputError, "offset"),
        (("big", -1), {}, InputError, "offset"),
        ((b"big", 0), {}, InputError, "string"),
        (("big", 0, 0), {}, InputError, "k must"),
        (("big", 0, 10_000), {}, LimitError, "limit"),
        (("big", 0), {"pos": "n"}, InputError, "noun, verb"),
        (("big", 2), {"end": 1}, InputError, "end"),
        (("big", 0), {"sense": 0}, InputError, "sense"),
    ]:
        with pytest.raises(error, match=message):
            example.suggest(*arguments, **options)


WORDS = "a A an big Houses gave up ran more İß \0 \ud800 🙂 ' ’s - . \\x _ * hapy 12"
WORDS += " it off ` $ ~ \\\" \xad l' é"
PIECES = st.sampled_from([*WORDS.split(), "\r\n"])


@given(st.lists(PIECES | st.just(" "), max_size=12).map("".join), st.data())
def test_any_text_gives_spans_within_it_and_no_error(english, text, data):
    offset = data.draw(st.integers(0, len(text)))
    end = data.draw(st.none() | st.integers(offset, len(text)))
    found = english.suggest(text, offset, end=end) + english.complete(text, offset)
    assert all(0 <= each.start < each.end <= len(text) and each.replacement for each in found)
    word = english.word_at(text, offset, end=end)
    assert word is None or word.text == text[word.start : word.end]


def test_the_command_takes_a_word_or_an_offset(english, nearword):
    assert "Homes" in nearword("suggest", "She bought two Houses", "houses").stdout
    listed = json.loads(nearword("suggest", "-", 3, "--json", stdin="a\r\nbig one").stdout)
    assert (listed[0]["replacement"], listed[0]["start"]) == ("large", 3)
    assert 'no word "cat"' in nearword("suggest", "a catalog", "cat", status=1).stderr


def test_a_verb_with_an_object_is_replaced_by_one_that_takes_it(english):
    assert "went" not in offered(english, "he ^ran the firm")
    assert "went" in offered(english, "he ^ran to the shop")

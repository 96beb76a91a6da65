"""`^` marks the cursor."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword import InputError, LimitError, Store


def ask(store, marked, **options):
    return store.suggest(marked.replace("^", ""), marked.index("^"), **options)


def offered(store, marked, **options):
    return [each.replacement for each in ask(store, marked, **options)]


def rewritten(store, marked, **options):
    text = marked.replace("^", "")
    return [text[: s.start] + s.replacement + text[s.end :] for s in ask(store, marked, **options)]


@pytest.fixture
def made(tmp_path):
    """A store in a language, from the text of a dictionary file."""
    stores = []

    def make(text, format="solr", language="en"):
        (file := tmp_path / f"{len(stores)}.txt").write_text(text, "utf-8")
        stores.append(Store.create(file.with_suffix(".db"), 64, 8, language))
        stores[-1].import_file(file, format)
        return stores[-1]

    yield make
    for store in stores:
        store.close()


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
    first = english.suggest("She bought two Houses", 17)[0]
    assert (first.term, first.replacement, first.start, first.end) == ("home", "Homes", 15, 21)
    assert (first.original, first.pos, first.score) == ("house", "noun", 1)


@pytest.mark.parametrize(
    ("marked", "word"),
    [("I am ^hapy", "happy"), ("two ^Hosues", "Houses"), ("^recieved", "received")],
)
def test_a_misspelt_word_is_corrected_first_and_keeps_its_inflection(english, marked, word):
    first, second, *_ = ask(english, marked)
    assert (first.replacement, first.relation) == (word, "spelling")
    assert second.original == first.term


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


def test_the_neighbouring_words_decide_the_part_of_speech(english):
    assert ask(english, "They will ^book a room")[0].pos == "verb"
    assert ask(english, "I read the ^book.")[0].pos == "noun"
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


def test_antonyms_are_never_offered_and_override_a_synonym(example):
    assert sorted(offered(example, "^big")) == ["grown", "huge", "large"]
    example.add_antonym("big", "huge")
    assert sorted(offered(example, "^big")) == ["grown", "large"]


def test_edits_show_at_once_and_removals_hold(english):
    with english.batch(dry_run=True):
        english.add_synonym("house", "gaff")
        assert "gaffs" in offered(english, "two ^houses")[:2]
        english.remove_synonym("house", "home")  # They are related in another sense, too.
        english.remove_related("house", "building")
        english.remove_term("dwelling")
        assert not {"homes", "buildings", "dwellings"} & {*offered(english, "two ^houses", k=99)}


def test_a_rule_keeps_its_direction(made):
    store = made("tv => television\n")
    assert offered(store, "the ^tv") == ["television"]
    assert offered(store, "the ^television") == []


def test_offensive_senses_and_terms_come_only_when_asked_for(english):
    def terms(marked, **options):
        return {each.term for each in ask(english, marked, k=500, **options)}

    assert "honky" not in terms("a ^Caucasian") and "honky" in terms("a ^Caucasian", offensive=True)
    assert "shit" not in terms("the ^feces") and "shit" in terms("the ^feces", offensive=True)
    assert "honky" not in terms("a ^whitey") and "honky" in terms("a ^whitey", offensive=True)


def test_another_thesauruss_vulgar_label_counts_in_both_directions(made):
    text = "UTF-8\narsch|1\n-|Gesäß|Po (ugs.)\ngesäß|1\n-|Gesäß|Arsch (derb)|Po (ugs.)|Hintern\n"
    store = made(text, "mythes", "de")
    assert offered(store, "das ^Gesäß") == ["Hintern", "Po"]
    assert "Arsch" in offered(store, "das ^Gesäß", offensive=True)


def test_french_words_are_found_through_elision_and_inflection(made):
    store = made(
        "école, lycée, institut\naujourd'hui, maintenant\nmanger, dévorer\n", language="fr"
    )
    assert rewritten(store, "à l’^école") == ["à l’institut", "à l’lycée"]
    assert rewritten(store, "à ^l’école")[0] == "à l’institut"
    assert rewritten(store, "^Aujourd’hui, oui") == ["Maintenant, oui"]
    assert rewritten(store, "aujourd’^hui") == ["maintenant"]
    assert rewritten(store, "e\u0301^cole")[0] == "lycée"
    assert offered(store, "il ^mangeait") == ["dévorer"]


def test_a_german_nouns_capital_is_not_passed_on(made):
    store = made(
        "Haus, Heim, eigene vier Wände\ngroß, riesig\nSchloss, Burg\nschließen, zumachen\n",
        language="de",
    )
    assert offered(store, "die ^Häuser") == ["Heim", "eigene vier Wände"]
    assert offered(store, "das ^Schloss") == ["Burg"]
    assert offered(store, "er ^schloss") == ["zumachen"]
    assert offered(store, "ist ^GROSS") == ["RIESIG"]


def test_a_language_without_lemmas_and_terms_without_letters_work(made):
    store = made("किताब, पुस्तक\nC++, cpp\n🚲, bicycle\n", language="ne")
    assert offered(store, "एक कि^ताब") == ["पुस्तक"]
    assert rewritten(store, "in ^C++, say") == ["in cpp, say"]
    assert rewritten(store, "my ^🚲.") == ["my bicycle."]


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
        (("big " * 99, 0), {"end": 300}, LimitError, "selection"),
    ]:
        with pytest.raises(error, match=message):
            example.suggest(*arguments, **options)


WORDS = "a A an big Houses gave up ran more İß \0 \ud800 🙂 ' ’s - . \\x _ * hapy 12"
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


def test_english_needs_no_lemmatizer(english):
    code = (
        "import sys, nearword; nearword.Store.english().suggest('he ran', 4); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "nearword.store.queries.suggestions" in loaded and "simplemma" not in loaded


def test_a_verb_with_an_object_is_replaced_by_one_that_takes_it(english):
    assert english.suggest("he ran the firm", 4)[0].replacement == "operated"
    assert english.suggest("he ran to the shop", 4)[0].replacement == "went"

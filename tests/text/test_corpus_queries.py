"""Questions put to a made-up text whose right answers are known."""

import json
import random
import shutil
from collections import Counter

import numpy as np
import pytest

from nearword import InputError, LimitError, Store, UnknownTermError
from nearword.engine.corpus import tokens
from nearword.engine.corpus.contexts import OFFSETS, Contexts
from nearword.engine.corpus.passages import tokenize
from nearword.engine.spelling.architectures import REAL_NONZEROS

RIVER = ["river", "reeds", "otter", "mud", "ferry"]
MONEY = ["loan", "clerk", "vault", "coins", "debt"]
FILLER = [f"word{number}" for number in range(60)]


def made_up():
    draw = random.Random(0)
    for _ in range(60):
        yield f"The hungry {draw.choice(['cat', 'dog', 'cats'])} eats fresh meat."
        yield f"An old {draw.choice(['car', 'van'])} needs new tyres."
        for topic in (RIVER, MONEY):
            yield " ".join(draw.sample(["bank", *draw.sample(topic, 3)], 4)).capitalize() + "."
        yield "We drank strong tea."
        yield " ".join(draw.sample(FILLER, 12)).capitalize() + "."
    yield "The hungry lynx eats fresh meat."
    yield "* * *\n\nHermit."


@pytest.fixture(scope="module")
def learned(blank, tmp_path_factory):
    with Store.open(shutil.copy(blank, tmp_path_factory.mktemp("text") / "text.db")) as store:
        store.learn_text("\n\n".join(made_up()), "story")
        yield store


def terms(found):
    return [each.term for each in found]


@pytest.mark.parametrize("method", ["exact", "vectors"])
def test_words_in_the_same_places_are_neighbours(learned, method):
    assert set(terms(learned.corpus_neighbors("Cat", 2, method))) == {"dog", "cats"}


def test_vectors_give_the_similarities_of_their_method(learned):
    (found,) = learned.corpus_neighbors("otter", 1, "vectors")

    cosine = learned.corpus_vector("otter") @ learned.corpus_vector(found.term)

    assert cosine == pytest.approx(found.similarity, abs=1e-4)


def test_frequency_limits_apply_on_reading(learned):
    assert "lynx" not in terms(learned.corpus_neighbors("cat"))
    assert "lynx" in terms(learned.corpus_neighbors("cat", min_frequency=1))
    assert "dog" in terms(learned.corpus_neighbors("lynx"))
    assert "bank" in terms(learned.contexonyms("otter"))
    assert "bank" not in terms(learned.contexonyms("otter", max_frequency=100))


def test_a_vector_is_the_sum_of_permuted_neighbours_however_the_text_is_cut(monkeypatch):
    monkeypatch.setattr(tokens, "_TOKENS_AT_ONCE", 7)
    lines = ["a b c a", "c", "b a b d e a", "e a c"] * 3
    corpus = tokens.Corpus([tokenize("\n".join(lines[:5])), tokenize("\n".join(lines[5:]))])
    contexts = Contexts(corpus, corpus.within(1, None), "salt")
    seen = Counter(
        (words[at + offset], offset)
        for words in map(str.split, lines)
        for at, word in enumerate(words)
        for offset in OFFSETS
        if word == "a" and 0 <= at + offset < len(words)
    )

    (vector,) = contexts.vectors(np.array([corpus.numbers["a"]]))

    # Permuted elemental vectors are all but orthogonal, so squared lengths add up.
    squares = REAL_NONZEROS * sum(count**2 for count in seen.values())
    assert contexts.sizes[corpus.numbers["a"]] == len(seen)
    assert vector @ vector == pytest.approx(squares, rel=0.1)


def test_word_order_counts(store):
    store.learn_text("Red fox runs. Red owl runs. Runs elk red. " * 5)

    assert terms(store.corpus_neighbors("fox", 1)) == ["owl"]
    assert "elk" not in terms(store.corpus_neighbors("fox"))


def test_contexonyms_of_a_homonym_fall_into_its_senses(learned):
    found = learned.contexonyms("bank")

    senses = {frozenset(each.term for each in found if each.sense == n) for n in (1, 2)}
    assert senses == {frozenset(RIVER), frozenset(MONEY)}
    assert found == sorted(found, key=lambda each: -each.association)


def test_collocations_keep_their_order_and_take_phrases(learned):
    assert [(each.phrase, each.count) for each in learned.collocations("tea")] == [
        ("strong tea", 60)
    ]
    assert terms(learned.collocations("strong tea")) == ["drank"]


def test_a_word_alone_in_its_sentence_has_no_company(learned):
    assert learned.contexonyms("hermit") == learned.collocations("hermit") == []
    assert learned.corpus_neighbors("hermit") == []
    with pytest.raises(UnknownTermError, match="no word near it"):
        learned.corpus_vector("hermit")


@pytest.mark.parametrize("architecture", ["real", "complex", "binary"])
def test_a_blend_puts_an_inflection_before_a_synonym_or_a_lookalike(learned, architecture):
    found = terms(learned.blended_neighbors("cat", 5, architecture, meaning="corpus"))

    assert found[0] == "cats"
    assert {"dog", "car"} <= set(found)


@pytest.mark.parametrize("architecture", ["complex", "binary"])
def test_sentences_are_found_as_written_and_once_each(learned, architecture):
    first, second = learned.similar_sentences("an old van needs new tyres", 2, architecture)

    assert (first.sentence, first.source) == ("An old van needs new tyres.", "story")
    assert first.similarity == pytest.approx(1, abs=1e-5)
    assert second.sentence == "An old car needs new tyres."


def test_a_sentence_is_found_through_its_misspellings(learned):
    assert learned.similar_sentences("wee drunk stong tee")[0].sentence == "We drank strong tea."


def test_an_unknown_word_is_corrected_from_the_text(learned):
    with pytest.raises(UnknownTermError, match=r"learned\. Did you mean otter"):
        learned.contexonyms("oter")


def test_bad_arguments_are_refused(learned):
    with pytest.raises(InputError, match="complex or binary"):
        learned.similar_sentences("a cat", architecture="real")
    with pytest.raises(LimitError, match="2,000"):
        learned.similar_sentences("a cat " * 400)
    with pytest.raises(InputError, match="below min_frequency"):
        learned.collocations("cat", min_frequency=9, max_frequency=3)
    with pytest.raises(InputError, match="exact or vectors"):
        learned.corpus_neighbors("cat", method="guess")


def test_no_value_of_a_column_stops_a_join(learned):
    rows = learned.sql(
        'SELECT value, term FROM json_each(\'["car", "zebra", "old car", "?", null, 7]\'),'
        " corpus_neighbors(value, 1)"
    )

    assert rows == [("car", "van")]


def test_python_sql_and_the_commands_agree(learned, nearword):
    for name, cue in [
        ("corpus_neighbors", "cat"),
        ("contexonyms", "bank"),
        ("collocations", "strong"),
        ("similar_sentences", "a hungry dog"),
    ]:
        printed = nearword("--db", learned.path, "--json", name.replace("_", "-"), cue, "-k", 2)

        rows = learned.sql(f"SELECT * FROM {name}(?, 2)", [cue])

        shown = [tuple(each.values())[: len(rows.columns)] for each in json.loads(printed.stdout)]
        assert shown == rows
        assert len(rows) == len(getattr(learned, name)(cue, 2)) == 2

"""The mathematics of Cohen et al., against the paper's own tables."""

import hashlib

import numpy as np
import pytest

from nearword.engine.spelling.architectures import ARCHITECTURES, Binary, Complex, Real
from nearword.engine.spelling.demarcators import SPACINGS, demarcators
from nearword.engine.spelling.encoding import EDGE_WEIGHT, Encoder, Spellings


@pytest.fixture(params=ARCHITECTURES)
def space(request):
    return ARCHITECTURES[request.param]("salt")


def similarity(encoder, a, b):
    return float(encoder.space.similarity(encoder.word(a), encoder.word(b)))


def test_binding_hides_a_vector_and_release_brings_it_back(space):
    vector, role = space.elemental("filler"), space.role("role")

    bound = space.bind(role, vector)

    assert abs(space.similarity(bound, vector)) < 0.15
    assert space.similarity(space.release(role, bound), vector) == pytest.approx(1, abs=1e-5)


def test_a_bundle_resembles_its_parts_and_nothing_else(space):
    parts = np.array([space.elemental(label) for label in "abc"])

    bundle = space.bundle(parts)

    assert (space.similarity(parts, bundle) > 0.4).all()
    assert abs(space.similarity(space.elemental("d"), bundle)) < 0.15


def test_packing_keeps_a_vector(space):
    vector = Encoder(space).word("orthography")

    packed = np.frombuffer(space.pack(vector), np.uint8)

    assert space.compare(packed, vector) > 0.999


def test_embedding_keeps_what_is_near_and_what_is_far(space):
    a, b, c = np.eye(2500)[:3]

    same, near, far = space.similarity(
        np.array([space.embed(vector) for vector in (2 * a, a + b, c)]), space.embed(a)
    )

    assert same == pytest.approx(1, abs=1e-4)
    assert 0.45 < near < 0.8
    assert abs(far) < 0.1


@pytest.mark.parametrize("salt", ["a", "b", "c"])
def test_demarcators_reproduce_table_1(space, salt):
    space = type(space)(salt)
    by_gap = [1, 0.75, 0.5, 0.25, 0] if space.name == "binary" else [1, 0.92, 0.71, 0.38, 0]

    vectors = demarcators(space, 5, "letter")

    table = [space.similarity(vectors, vector) for vector in vectors]
    paper = [[by_gap[abs(i - j)] for j in range(5)] for i in range(5)]
    np.testing.assert_allclose(table, paper, atol=0.02)


@pytest.mark.parametrize("spacing", SPACINGS)
def test_every_spacing_moves_steadily_away_from_its_start(space, spacing):
    vectors = demarcators(space, 6, "letter", spacing)

    assert (np.diff(space.similarity(vectors, vectors[0])) < 0).all()


@pytest.mark.parametrize(("spacing", "widening"), [("momentum", True), ("tangent", False)])
def test_the_strategies_of_figure_2_are_uneven_in_opposite_ways(space, spacing, widening):
    a, b, _, d, e = demarcators(space, 5, "letter", spacing)

    assert (space.similarity(a, b) > space.similarity(d, e)) == widening


@pytest.mark.parametrize(
    ("kind", "cue", "word", "paper"),
    [
        (Real, "dominic", "dominican", 0.92),
        (Real, "dominic", "condominium", 0.85),
        (Real, "orthography", "photography", 0.93),
        (Complex, "orthogonality", "orthogonally", 0.86),
        (Binary, "wahle", "whale", 0.94),
        (Binary, "wahle", "while", 0.60),
    ],
)
def test_words_score_as_in_table_2(kind, cue, word, paper):
    assert similarity(Encoder(kind("salt")), cue, word) == pytest.approx(paper, abs=0.06)


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("salt", "abcde")
def test_weighted_edges_meet_six_priming_constraints(space, times, salt):
    encoder = Encoder(type(space)(salt, space.DIMENSIONS * times), "wide", EDGE_WEIGHT)

    def s(prime, target="stuvw"):
        return similarity(encoder, prime, target)

    assert s("stuvw") > 0.98 > max(s("stvw"), s("stuuvw"), s("sxuvw"))  # Stability
    assert max(s("xtuvw"), s("stuvx")) < s("stxvw")  # Edge effects
    assert s("stvuw") > s("stxyw")  # Local transposition
    assert s("suxvw") < s("sxuvw")  # Compound transposition
    assert s("suvwy", "stuvwxy") > 0.3  # Distinct relative position
    assert abs(s("stutwx", "stutvwx") - s("stuvwx", "stutvwx")) <= 0.05  # Repeated


def test_letters_of_other_scripts_do_not_collide_with_latin_ones():
    assert abs(similarity(Encoder(Real("salt")), "aaa", "щщщ")) < 0.2


def test_noise_free_cosines_are_the_limit_of_the_real_architecture():
    words = ["whale", "while", "banana", "кит"]
    encoder = Encoder(Real("salt", 8000))

    expected = [similarity(encoder, word, "wahle") for word in words]

    np.testing.assert_allclose(Spellings(words).cosines("wahle"), expected, atol=0.03)


@pytest.mark.parametrize("kind", [Complex, Binary])
def test_a_sentence_vector_knows_word_order(kind):
    space = kind("salt")

    def sentence(text):
        return Encoder(space).sentence([space.elemental(word) for word in text.split()])

    cue = sentence("dogs often chase young cats")
    swapped = space.similarity(sentence("often dogs chase young cats"), cue)
    reverse = space.similarity(sentence("cats young chase often dogs"), cue)

    assert 1 > swapped > reverse > space.similarity(sentence("one two three four five"), cue)


def test_binary_vectors_are_the_same_on_every_platform():
    space = Binary("nearword")

    packed = space.pack(Encoder(space).word("pêche"))

    assert hashlib.sha256(packed).hexdigest()[:16] == "907cc8abb267d4f2"


@pytest.mark.parametrize("spacing", ["angle", "wide"])
def test_many_words_at_once_get_the_vectors_that_each_gets_alone(space, spacing):
    encoder, words = Encoder(space, spacing, EDGE_WEIGHT), ["a", "whale", "mississippi", "дом"]

    together = encoder.words(words)

    for word, vector in zip(words, together, strict=True):
        assert space.similarity(vector, encoder.word(word)) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("space", [Complex("salt"), Binary("salt")], ids=lambda space: space.name)
def test_many_sentences_at_once_get_the_vectors_that_each_gets_alone(space):
    encoder, sentences = Encoder(space), [[0, 1, 2, 0], [2], [1, 0]]
    vectors = np.array([space.elemental(word) for word in "abc"])

    together = encoder.sentences(vectors, np.concatenate(sentences), np.array([4, 1, 2]))

    for words, vector in zip(sentences, together, strict=True):
        assert space.similarity(vector, encoder.sentence(vectors[words])) == pytest.approx(
            1, abs=1e-4
        )

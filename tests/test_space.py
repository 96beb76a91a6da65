"""The semantic space: worked figures, seeds, and both methods of asking."""

import random
from itertools import combinations
from math import comb, sqrt

import numpy as np
import pytest
import reference

from nearword import InputError, LimitError, Store, UnknownTermError
from nearword.engine.space.clustering import cluster
from nearword.engine.space.noise import product_probabilities, seed_count
from nearword.engine.space.seeds import seed_hash, seed_places, seed_vectors

METHODS = pytest.mark.parametrize("method", ["exact", "vectors"])
PAIRS = [
    ("big", "large"),
    ("big", "adult"),
    ("large", "grown"),
    ("large", "adult"),
    ("big", "small"),
]


def names(found):
    return [each.term for each in found]


@pytest.fixture
def bard(store):
    store.add_clique(["bard", "poet", "minstrel", "skald"])
    store.add_clique(["poet", "rhymer"], pos="noun")
    store.add_clique(["bard", "lard", "bacon"])
    store.add_clique(["lard", "fat"], pos="adjective")
    store.add_related("bacon", "meat", "broader", pos="noun")
    return store


def test_the_worked_example_before_and_after_its_edit(example):
    before = [example.similarity(*pair) for pair in PAIRS]
    change = example.add_synonym("big", "adult")
    after = [example.similarity(*pair) for pair in PAIRS]

    assert before == pytest.approx([0.6880, 0.2005, 0.2245, 0, -0.7296], abs=5e-5)
    assert after == pytest.approx([0.6542, 0.6542, 0.3084, 0.3084, -0.6938], abs=5e-5)
    assert change.recomputed == ("adult", "big", "grown")
    assert change.cliques_added == (("adult", "big", "grown"),)
    assert change.cliques_removed == (("adult", "grown"), ("big", "grown"))


def test_seeds_are_pinned():
    hashes = [seed_hash(key, "nearword") for key in ("big", "été", "🚲")]

    assert hashes == [7962941713363970314, -3584457255912278849, -3280999873721012854]
    assert seed_places(np.array(hashes), 2500, 100)[:, [0, 1, 49, 50, 99]].tolist() == [
        [1170, 116, 1042, 1061, 1232],
        [1036, 1492, 417, 1275, 607],
        [1986, 1193, 1062, 376, 530],
    ]


@pytest.mark.parametrize("shape", [(2500, 100), (512, 32), (8, 8), (8192, 2)])
def test_seeds_follow_their_stated_rule(shape):
    keys = [f"word {number}" for number in range(200)]

    seeds = seed_vectors(np.array([seed_hash(key, "salt") for key in keys]), *shape)

    for key, seed in zip(keys, seeds, strict=True):
        assert {at: seed[at] for at in seed.nonzero()[0]} == reference.seed(key, "salt", *shape)


def test_another_salt_gives_other_vectors_and_the_same_exact_answers(example, tmp_path):
    with Store.create(tmp_path / "salted.db", salt="pepper") as salted:
        salted.add_clique(["big", "large", "huge"])
        assert abs(salted.vector("huge") @ example.vector("huge")) < 0.1
        assert salted.similarity("large", "huge") == 1


def test_vectors_are_unit_float32_and_agree_with_their_method(example):
    big, large = example.vector("big"), example.vector("large")

    assert (big.dtype, big.shape) == (np.float32, (2500,))
    assert big @ big == pytest.approx(1, abs=1e-6)
    assert big @ large == pytest.approx(example.similarity("big", "large", "vectors"), abs=1e-6)
    assert big @ large == pytest.approx(0.688, abs=0.06)


@METHODS
def test_neighbors_leave_out_the_term_and_its_antonyms(example, method):
    example.add_antonym("large", "huge")  # They still share most of their meaning.

    assert {"large", "huge"}.isdisjoint(names(example.neighbors("large", method=method)))
    assert names(example.neighbors("adult", 1, method)) == ["grown"]


def test_ties_fall_in_the_order_of_identities_whatever_the_order_of_edits(store):
    for term in ("pear", "Apple", "fig", "date"):
        store.add_synonym("fruit", term)

    assert names(store.neighbors("fruit", 3)) == ["Apple", "date", "fig"]


@METHODS
def test_subtracting_a_term_removes_its_sense(bard, method):
    poets = names(bard.neighbors("bard", 4, method, without="lard"))
    fats = names(bard.neighbors("bard", 2, method, without=["poet", "skald", "minstrel"]))

    assert set(poets) == {"poet", "minstrel", "skald", "rhymer"}
    assert set(fats) == {"lard", "bacon"}


def test_subtraction_follows_equation_8_and_renormalises(bard):
    ab, ac, bc = (bard.similarity(*pair) for pair in combinations(["bard", "lard", "poet"], 2))

    (poet,) = bard.neighbors("bard", without="lard", among=["poet"])

    assert poet.similarity == pytest.approx((ac - ab * bc) / sqrt(1 - ab**2))


@METHODS
def test_subtracting_a_twin_is_an_error_that_names_both(example, method):
    with pytest.raises(InputError, match='"large" without "huge"'):
        example.neighbors("large", method=method, without=["huge"])


@METHODS
def test_several_terms_stand_for_their_centroid(bard, method):
    found = bard.neighbors(["rhymer", "skald"], 1, method)
    rows = np.array(bard.matrix(["rhymer", "skald", "poet"], method).similarities)

    assert names(found) == ["poet"]
    assert found[0].similarity == pytest.approx(rows[2, :2].sum() / sqrt(rows[:2, :2].sum()))


@METHODS
@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ({"prefix": "RH"}, "rhymer"),
        ({"pattern": "m?a*"}, "meat"),
        ({"among": ["fat", "no such term"]}, "fat"),
        ({"relation": "indirect", "pos": "adjective"}, "fat"),
    ],
)
def test_filters_apply_before_the_top_k(bard, method, only, expected):
    assert names(bard.neighbors("bard", 1, method, **only)) == [expected]


def test_results_say_their_relation_and_can_be_cut_by_it_or_by_similarity(bard):
    assert [(n.term, n.relation) for n in bard.neighbors("meat", relation="related")] == [
        ("bacon", "narrower")
    ]
    assert bard.neighbors("bard", min_similarity=0.5) == [
        n for n in bard.neighbors("bard") if n.similarity >= 0.5
    ]


@METHODS
def test_senses_part_homonyms(bard, method):
    poets, fats = bard.senses("bard", method)

    assert (set(poets.terms), set(fats.terms)) == ({"poet", "minstrel", "skald"}, {"lard", "bacon"})
    assert "rhymer" in poets.cohort and "rhymer" not in fats.cohort
    assert [set(s.terms) for s in bard.senses("bard", method, "lard")] == [set(poets.terms)]


def test_a_cohort_is_the_terms_above_a_quarter_to_the_centre_of_mass(bard):
    sense = bard.senses("bard")[0]

    means = {t: np.mean([bard.similarity(t, own) for own in sense.terms]) for t in bard.terms()}

    expected = {term: mean for term, mean in means.items() if mean > 0.25}
    assert dict(zip(sense.cohort, sense.similarities, strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize("linkage", ["average", "single"])
def test_clustering_equals_the_plain_greedy_one(linkage):
    points = np.random.default_rng(0).normal(size=(30, 4))
    between = np.corrcoef(points)
    link = np.mean if linkage == "average" else np.max
    groups = [[row] for row in range(30)]
    while True:
        score, a, b = max((link(between[np.ix_(a, b)]), a, b) for a, b in combinations(groups, 2))
        if score <= 0.85:
            break
        groups = [g for g in groups if g not in (a, b)] + [sorted(a + b)]

    assert sorted(cluster(between, 0.85, linkage)) == sorted(groups)


def test_a_higher_threshold_gives_finer_senses(bard):
    assert [len(bard.senses("bard", threshold=t)) for t in (0.1, 0.99)] == [2, 4]


def test_distance_overlap_and_neighborhood(example):
    assert example.distance("big", "small") == pytest.approx(sqrt(2 * 1.7296), abs=1e-4)
    assert example.neighborhood("grown") == ["adult", "big", "grown"]
    assert example.overlap("big", "adult") == 1


def test_separation_is_the_shortest_path(store):
    rng = random.Random(0)
    terms = [f"t{number}" for number in range(40)]
    steps = np.full((40, 40), np.inf)
    np.fill_diagonal(steps, 0)
    with store.batch():
        for a in range(40):
            b = rng.choice([other for other in range(40) if other != a])
            store.add_synonym(terms[a], terms[b])
            steps[a, b] = steps[b, a] = 1
    for via in range(40):
        steps = np.minimum(steps, steps[:, [via]] + steps[via])

    for a, b in combinations(range(40), 2):
        found = store.separation(terms[a], terms[b])
        assert found.degree == (None if np.isinf(steps[a, b]) else steps[a, b])
        if found.degree:
            path = [terms.index(term) for term in found.path]
            assert (path[0], path[-1], steps[path[:-1], path[1:]].sum()) == (a, b, found.degree)


def test_an_explanation_adds_up_to_the_similarity(example):
    found = example.explain("big", "large")

    assert names(found.shared) == ["big", "huge", "large"]
    assert sum(share.contribution for share in found.shared) == pytest.approx(found.similarity)
    assert (found.relation, found.cliques) == ("synonym", (("big", "huge", "large"),))


def test_propose_finds_the_missing_side_of_a_square_but_not_a_removed_pair(store, tmp_path):
    (tmp_path / "words.txt").write_text("a, b, c\nb, c, d\nc, e\nx, y, z\n")
    store.import_file(tmp_path / "words.txt", "solr")
    store.remove_synonym("x", "z")

    assert [found.synonym for found in store.propose("a")] == ["d", "e"]
    assert [(found.term, found.synonym, found.shared) for found in store.propose(k=1)] == [
        ("a", "d", 2)
    ]
    assert store.propose("x") == []


def test_check_finds_contradictions_and_islands(example):
    example.add_antonym("large", "huge")
    example.add_synonym("lone", "gone")
    example.remove_term("gone")

    assert [(found.kind, found.terms) for found in example.check()] == [
        ("contradiction", ("huge", "large")),
        ("isolated", ("lone",)),
        ("island", ("little", "small")),
    ]


def test_the_noise_model_is_equations_5_to_7_and_matches_real_seeds(example):
    def chance(s, m2=8, p=8 / 250):
        overlaps = (v for v in range(abs(s), m2 + 1) if (v + s) % 2 == 0)
        return sum(
            comb(m2, v) * p**v * (1 - p) ** (m2 - v) * comb(v, (v + s) // 2) / 2**v
            for v in overlaps
        )

    seeds = seed_vectors(np.arange(600) * 7919, 2500, 100).astype(float) / 10
    measured = (seeds[:300] @ seeds[300:].T).std()

    assert seed_count(250, 8) == pytest.approx(2.4e16, rel=0.02)
    assert product_probabilities(250, 8) == pytest.approx([chance(s) for s in range(-8, 9)])
    assert (
        example.info().noise.deviation == pytest.approx(0.02) == pytest.approx(measured, rel=0.02)
    )


def test_identity_folds_case_space_and_apostrophes_but_not_accents(store):
    store.add_clique(["Été", "l’école", "give  up", "pêche", "péché", "Maße", "Masse"])

    assert all(text in store for text in ("e\u0301te\u0301", "L'ÉCOLE", " give\u00a0up "))
    assert len(store.terms()) == 7
    assert "Été" in names(store.neighbors("pêche"))


def test_capitals_find_a_term_loosely_and_say_so(store, caplog):
    store.add_synonym("groß", "ılık")

    assert names(store.neighbors("GROSS")) == ["ılık"]
    assert 'No term "GROSS"; using "groß".' in caplog.text
    assert (store.lookup("ILIK").term, store.lookup("ILIK").by) == ("ılık", "case")
    with pytest.raises(UnknownTermError):
        store.remove_term("GROSS")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"term": "bigg"}, UnknownTermError, 'No term "bigg" in store.db. Did you mean big'),
        ({"term": " "}, InputError, "can't be empty"),
        ({"term": "\ud800"}, InputError, "unprintable"),
        ({"term": 7}, InputError, "is a string"),
        ({"term": []}, InputError, "at least one"),
        ({"k": 0}, InputError, "from 1 up"),
        ({"k": 10**9}, LimitError, "100,000"),
        ({"k": 5000, "method": "vectors"}, LimitError, "4,000"),
        ({"method": "fast"}, InputError, "exact or vectors"),
        ({"pos": "nown"}, InputError, "noun, verb"),
    ],
)
def test_a_bad_query_names_its_fault(example, arguments, error, message):
    with pytest.raises(error, match=message):
        example.neighbors(**{"term": "big"} | arguments)

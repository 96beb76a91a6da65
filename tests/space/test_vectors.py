"""Searching the projected vectors, in memory or from the file."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from nearword import Store
from nearword.engine.space import scan
from nearword.store.queries import held_vectors


@pytest.fixture(params=["in memory", "from the file"], autouse=True)
def budget(request, monkeypatch):
    if request.param == "from the file":
        monkeypatch.setattr(held_vectors, "MOST_BYTES", 0)
        monkeypatch.setattr(held_vectors, "_BYTES_AT_ONCE", 1)


def scores(store, terms, k):
    return [each.similarity for each in store.neighbors(terms, k, "vectors")]


def by_hand(store, terms, k):
    every = store.terms()
    opposed = {b for a, b in store.sql("SELECT term, antonym FROM antonyms") if a in terms}
    query = store.vectors(terms).sum(axis=0)
    cosines = store.vectors([t for t in every if t not in {*terms, *opposed}]) @ query
    return pytest.approx(
        sorted(cosines[cosines > 1e-6] / np.linalg.norm(query))[::-1][:k], abs=1e-5
    )


def test_the_neighbors_are_those_of_sqlite_vec(store, web):
    store = web()
    store.add_clique(["t1", "t2", "new"])
    knn = """SELECT term, 1 - distance FROM term_vectors JOIN terms ON id = term_vectors.rowid
        WHERE embedding MATCH vec_int8((SELECT embedding FROM term_vectors WHERE rowid = ?))
        AND k = 11 ORDER BY distance"""

    theirs = dict(store.sql(knn, [store.lookup("new").id])[1:])

    ours = {each.term: each.similarity for each in store.neighbors("new", 10, "vectors")}
    assert ours == pytest.approx(theirs, abs=1e-5)


def test_the_search_follows_edits_of_any_connection_and_rollbacks(web):
    store = web()
    with Store.open(store.path) as other:
        assert scores(store, ["t1"], 5) == by_hand(store, ["t1"], 5)
        with store.batch(dry_run=True):
            store.add_synonym("t1", "ghost")
            assert "ghost" in [each.term for each in store.neighbors("t1", 9, "vectors")]
            assert scores(other, ["t1"], 5) == by_hand(other, ["t1"], 5)
        other.add_clique(["t1", *(f"new {number}" for number in range(150))])
        assert scores(store, ["t1"], 200) == by_hand(store, ["t1"], 200)
        other.undo()
        with ThreadPoolExecutor(3) as pool:
            found = list(pool.map(lambda _: scores(store, ["t1"], 200), range(6)))
        assert found == [by_hand(store, ["t1"], 200)] * 6


def test_a_vector_that_changes_and_keeps_its_length_is_seen(store):
    store.add_synonym("a", "b")
    store.add_synonym("c", "d")
    store.neighbors("a", 1, "vectors")
    with store.batch():
        store.add_synonym("a", "c")
        store.add_synonym("b", "d")
        store.remove_synonym("a", "b")
        store.remove_synonym("c", "d")

    assert store.neighbors("a", 1, "vectors")[0].term == "c"


def test_the_largest_k_is_met_with_many_query_terms(web):
    store = web(14_000, 9_000, dimensions=16, nonzeros=4)
    terms = store.terms()[:500]

    found = scores(store, terms, 4000)

    assert len(found) == 4000 and found == by_hand(store, terms, 4000)


def test_a_projection_that_cancels_to_zero_spoils_no_other_result(web):
    store = web(400, 120, dimensions=2, nonzeros=2)
    terms = store.terms()
    zero = ~store.vectors(terms).any(axis=1)
    assert zero.any()

    for term, cancelled in zip(terms[::5], zero[::5], strict=True):
        assert scores(store, [term], 9) == ([] if cancelled else by_hand(store, [term], 9))


def test_all_senses_take_one_pass_and_have_their_whole_cohorts(web, monkeypatch):
    store, passes, nearest = web(), [], scan.nearest
    monkeypatch.setattr(scan, "nearest", lambda *given: passes.append(1) or nearest(*given))
    terms = store.terms()

    senses = store.senses(store.terms(order="usage")[0], "vectors")

    assert len(senses) > 1 and len(passes) == 1
    for sense in senses:
        means = store.vectors(terms) @ store.vectors(sense.terms).mean(axis=0)
        expected = {term: mean for term, mean in zip(terms, means, strict=True) if mean > 0.25}
        assert dict(zip(sense.cohort, sense.similarities, strict=True)) == pytest.approx(
            expected, abs=1e-5
        )

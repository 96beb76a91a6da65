"""Whole columns of terms give what a loop would."""

import io
from itertools import product

import numpy as np
import pandas as pd
import pytest

from nearword import InputError
from nearword.engine.space import batches, rows
from nearword.store.queries import bulk, bulk_neighbors, spaces


def looped(store, terms, k, **options):
    found = ((term, store.neighbors(term, k, **options)) for term in terms)
    return [(term, *vars(each).values()) for term, neighbors in found for each in neighbors]


def table(columns):
    return list(zip(*columns.values(), strict=True))


@pytest.fixture(params=["at once", "in pieces"])
def pieces(request, monkeypatch):
    if request.param == "in pieces":
        monkeypatch.setattr(bulk, "CELLS_AT_ONCE", 100)
        monkeypatch.setattr(bulk_neighbors, "CELLS_AT_ONCE", 300)
        monkeypatch.setattr(bulk_neighbors, "_ROWS_AT_ONCE", 200)
        monkeypatch.setattr(batches, "_PRODUCTS_AT_ONCE", 50)


@pytest.mark.parametrize("k", [1, 5, 1000])
def test_many_neighbors_are_those_of_a_loop_ties_included(web, pieces, k):
    store = web()
    terms = [*store.terms(), "t3"]

    assert table(store.neighbors_many(terms, k)) == looped(store, terms, k)
    few = terms[::7]
    assert table(store.neighbors_many(terms, k, few)) == looped(store, terms, k, among=few)


@pytest.mark.parametrize("offensive", [False, True])
def test_many_neighbors_hide_and_mark_as_one_does(english, offensive):
    terms = ["black", "homosexual", "queen", "woman", "spade", "cars", "Jew", "happy"]

    found = english.neighbors_many(terms, 30, offensive=offensive)

    assert table(found) == looped(english, terms, 30, offensive=offensive)
    assert found["offensive"].any() == offensive


def test_similarities_and_vectors_are_those_of_a_loop(web, pieces):
    store = web()
    terms = store.terms()[::-3]
    pairs = list(product(terms, terms[:10]))

    assert store.similarities(pairs).tolist() == [store.similarity(*pair) for pair in pairs]
    assert np.array_equal(store.vectors(terms), [store.vector(term) for term in terms])


def test_pandas_columns_go_in_and_out_and_unknown_terms_are_missing(example, caplog):
    frame = pd.DataFrame({"a": ["Adults", None, "big", ""], "b": [" grown", "big", "xyzzy", "\0"]})

    similarities, vectors = example.similarities(frame), example.vectors(frame.a)
    neighbors = pd.DataFrame(example.neighbors_many(frame.a, 1))

    assert similarities[0] == example.similarity("adult", "grown")
    assert np.isnan(similarities).tolist() == [False, True, True, True]
    assert np.isnan(vectors).all(axis=1).tolist() == [False, True, False, True]
    assert neighbors[["query", "term"]].values.tolist() == [["Adults", "grown"], ["big", "huge"]]
    assert not caplog.text


def test_empty_columns_give_empty_results(example):
    assert example.similarities([]).shape == (0,)
    assert example.vectors([]).shape == (0, 2500)
    assert table(example.neighbors_many([])) == table(example.neighbors_many(["big"], 5, [])) == []


@pytest.mark.parametrize(
    ("method", "given", "message"),
    [
        ("vectors", "big", "a list or a column"),
        ("vectors", [7], "is a string"),
        ("neighbors_many", [["big"]], "is a string"),
        ("similarities", ["ab", "cd"], "two terms"),
        ("similarities", [("a", "b", "c")], "two terms"),
    ],
)
def test_a_column_of_the_wrong_shape_is_refused(example, method, given, message):
    with pytest.raises(InputError, match=message):
        getattr(example, method)(given)


@pytest.mark.parametrize("options", [{}, {"relation": "indirect"}, {"prefix": "t1"}])
def test_a_sum_for_every_id_gives_the_same_neighbors_through_an_edit(web, monkeypatch, options):
    store = web()

    def answers(few_cells):
        monkeypatch.setattr(spaces, "_FEW_CELLS", few_cells)
        return looped(store, store.terms(), 2, **options)

    assert answers(-1000) == answers(10**9)
    store.add_synonym("t1", "t1 of a shorter profile")
    assert answers(-1000) == answers(10**9)


def test_sparse_rows_answer_as_dense_ones_do(web, monkeypatch):
    store = web()
    terms = store.terms()

    def answers():
        neighbors = store.neighbors(terms[:9], 200, without=[*terms[9:20], terms[9]])
        return (
            {each.term: each.similarity for each in neighbors if each.similarity > 1e-9},
            store.matrix(terms),
            [sense.terms for term in terms[:20] for sense in store.senses(term)],
        )

    dense = answers()
    monkeypatch.setattr(rows, "_MOST_DENSE", 0)
    monkeypatch.setattr(spaces, "_PROFILES_AT_ONCE", 7)

    assert answers() == (pytest.approx(dense[0]), *dense[1:])


def test_commands_read_a_column_from_standard_input(nearword, example):
    example.add_synonym("adult", "=1+1")

    def read(*arguments, stdin):
        done = nearword("--db", example.path, *arguments, "-", stdin=stdin)
        return pd.read_csv(io.StringIO(done.stdout)), done.stderr

    neighbors, remark = read("neighbors", "-k", 1, stdin="\ufefflittle\r\n\r\nxyzzy\r\nadults")
    pairs, _ = read("similarity", stdin='large, huge\nbig,"no, never"\n')
    vectors, _ = read("vector", stdin="big\n")

    assert neighbors.term.tolist() == ["small", "'=1+1"] and "1 line: xyzzy" in remark
    assert pairs.similarity.fillna(-9).tolist() == [1, -9]
    assert vectors.iloc[0, 1:].tolist() == pytest.approx(example.vector("big"), abs=1e-6)
    assert "Line 2" in nearword("similarity", "-", stdin="a\tb\nc\n", status=1).stderr

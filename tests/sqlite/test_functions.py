"""Each query of `Store` as an SQL function."""

import json
import logging
from inspect import signature

import numpy as np
import pytest

from nearword import SqlError
from nearword.store.api.operations import OPERATIONS
from nearword.store.api.sql_functions import queries

# What the manual of 0.1.0 promises: the first arguments of each function, and its columns.
RELEASED = {
    "neighbors": (
        "query k method without pos prefix pattern kind among",
        "term similarity relation",
    ),
    "opposites": ("query k method", "term similarity relation"),
    "senses": ("query method without threshold linkage", "sense term similarity member"),
    "cliques": ("query", "clique term"),
    "neighborhood": ("query", "term"),
    "explain": ("a b", "term contribution"),
    "propose": ("query k", "term synonym score similarity shared"),
    "spell": ("query k", "term score"),
    "collocations": ("query k min_frequency max_frequency", "phrase term association count"),
    "similar_sentences": ("text k architecture weight", "sentence similarity source"),
    "similarity": ("a b method", ""),
    "distance": ("a b method", ""),
    "overlap": ("a b", ""),
    "separation": ("a b", ""),
}
SAMPLES = {"offset": 1, "start": 1, "id": 1, "b": "large", "terms": '["big", "large"]'}
SAMPLES["pairs"] = '[["big", "large"]]'


def test_no_function_lacks_an_argument_of_its_method():
    reads = {name: each.method for name, each in OPERATIONS.items() if not each.edits}

    assert {query.method for query in queries()} == reads.keys()
    for query in queries():
        assert len(query.function.parameters) == len(signature(reads[query.method]).parameters) - 1


def test_released_functions_keep_their_arguments_and_columns():
    functions = {query.function.name: query.function for query in queries()}

    for name, (parameters, columns) in RELEASED.items():
        assert " ".join(functions[name].parameters).startswith(parameters), name
        assert " ".join(functions[name].columns[: functions[name].shown]) == columns, name


def test_later_columns_are_selected_by_name(example):
    example.sql("CREATE TABLE products (name, pos); INSERT INTO products VALUES ('grown', 1)")

    assert example.sql("SELECT * FROM neighbors('adult', 1)").columns == (
        "term",
        "similarity",
        "relation",
    )
    assert example.sql(
        "SELECT term, offensive, k FROM neighbors('adult', 1) WHERE offensive = 1"
    ) == [("grown", 0, 1)]
    assert example.sql(
        "SELECT name, pos, sense_name FROM senses('adult') JOIN products ON name = term"
    ) == [("grown", 1, example.senses("adult")[0].name)]


def test_every_function_runs_in_and_outside_a_batch_and_takes_null(example):
    example.learn_text("The big dog saw the large cat. The large dog saw the big cat. " * 9)
    example.request(lambda: example.add_synonym("big", "vast"))

    for function in (query.function for query in queries()):
        values = [SAMPLES.get(name, "big") for name in function.parameters[: function.required]]
        call = f'"{function.name}"({", ".join("?" * len(values))})'
        statement = f"SELECT * FROM {call}" if function.columns else f"SELECT {call}"
        rows = example.sql(statement, values)
        with example.batch():
            assert example.sql(statement, values) == rows, statement
        if values:
            assert example.sql(statement, [None] * len(values)) in ([], [(None,)]), statement


def test_arguments_go_by_name_and_may_be_text_as_on_the_command_line(example):
    expected = [(n.term,) for n in example.neighbors("big", 3, min_similarity=0.6)]

    query = "SELECT term FROM neighbors('big') WHERE k = ? AND min_similarity = ?"

    assert example.sql(query, [3, 0.6]) == example.sql(query, ["3", "0.6"]) == expected
    assert 0 < len(expected) < 3
    with pytest.raises(SqlError, match="k must be a whole number"):
        example.sql(query, ["three", 0])


def test_a_condition_on_a_column_that_is_also_an_argument_applies_before_the_top_k(english):
    for pos in ("noun", "verb"):
        expected = [(english.synonyms("run", 1, pos)[0].term, pos)]
        for call in (f"('run', 1) WHERE pos = '{pos}'", f"('run', 1, '{pos}')"):
            assert english.sql(f"SELECT term, pos FROM synonyms_of{call}") == expected


def test_lists_are_json_and_vectors_are_blobs(example):
    ((terms,),) = example.sql("SELECT terms FROM entries('adult')")
    ((blob,),) = example.sql("SELECT vector('big')")

    assert json.loads(terms) == ["grown", "adult"]
    assert np.array_equal(np.frombuffer(blob, np.float32), example.vector("big"))
    assert example.sql("SELECT change, a, b FROM diff(4)") == [("added", "big", "small")]


def test_a_loose_match_is_in_lookup_and_not_in_the_log(english, caplog):
    with caplog.at_level(logging.WARNING):
        rows = english.sql(
            "SELECT term FROM lookup('sofas') WHERE similarity('sofas', term) > 0.99"
        )

    assert (rows, caplog.records) == ([("sofa",)], [])


def test_an_edit_shows_in_the_next_full_text_search(example):
    example.sql(
        "CREATE VIRTUAL TABLE docs USING fts5(body); INSERT INTO docs VALUES ('a vast sea')"
    )
    search = "SELECT body FROM docs WHERE docs MATCH expand(?)"
    assert [example.sql(search, [words]) for words in ("big sea", "", 'sea" OR')] == [[], [], []]

    example.add_synonym("big", "vast")

    assert example.sql(search, ["big sea"]) == [("a vast sea",)]
    assert example.sql("SELECT text FROM expand('big')") == [("big",)]

"""SQL as a way in: through `Store.sql`, SQLAlchemy, pandas and other clients."""

import sqlite3
from contextlib import closing, suppress

import apsw
import numpy as np
import pandas as pd
import pytest
import sqlite_vec
from sqlalchemy import text

from nearword import NearwordError, SqlError, Store

KNN = """
SELECT term, 1 - distance AS similarity
FROM (SELECT rowid, distance FROM term_vectors
      WHERE embedding MATCH vec_int8((SELECT embedding FROM term_vectors
                                      WHERE rowid = (SELECT id FROM terms WHERE key = 'adult')))
        AND k = 3) AS nearest
JOIN terms ON terms.id = nearest.rowid ORDER BY distance
"""


@pytest.fixture
def stock(example):
    """A client with no extension."""
    with closing(sqlite3.connect(example.path)) as client:
        yield client


@pytest.fixture
def outsider(example):
    """A client that has sqlite-vec and nothing of ours."""
    with closing(apsw.Connection(str(example.path))) as client:
        client.enable_load_extension(True)
        client.load_extension(sqlite_vec.loadable_path())
        yield client


def test_a_stock_client_reads_the_views(example, stock):
    example.add_related("adult", "Person", "broader")

    def rows(sql):
        return stock.execute(sql).fetchall()

    assert rows("SELECT term FROM terms WHERE key = 'person'") == [("Person",)]
    assert rows("SELECT synonym FROM synonyms WHERE key = 'adult'") == [("grown",)]
    assert rows("SELECT antonym FROM antonyms WHERE term = 'small'") == [("big",)]
    assert rows("SELECT other, relation FROM links WHERE key = 'person'") == [("adult", "narrower")]
    assert rows("SELECT count(DISTINCT clique_id) FROM clique_members") == [(5,)]
    assert rows("SELECT max(revision), action, undone FROM history") == [(6, "add_related", 0)]


def test_every_table_of_ours_refuses_another_clients_write(example, stock):
    tables = [n for (n,) in stock.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    ours = [name for name in tables if name.startswith("nw_")]

    for table in ours:
        with pytest.raises(sqlite3.IntegrityError, match="Use nearword add"):
            stock.execute(f"INSERT INTO {table} DEFAULT VALUES")
    for statement in ("DELETE FROM nw_links", "UPDATE nw_terms SET term = 'x'"):
        with pytest.raises(sqlite3.IntegrityError, match="Use nearword add"):
            stock.execute(statement)
    stock.rollback()
    assert len(ours) > 10 and example.verify() == []


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM nw_links",
        "INSERT INTO synonyms (term, synonym) VALUES ('a', 'b')",
        "DELETE FROM term_vectors WHERE rowid = 1",
        "DROP TABLE term_vectors",
        "DROP VIEW terms",
        "CREATE UNIQUE INDEX mine ON nw_terms (senses)",
        "DROP TRIGGER nw_links_no_delete",
        "ALTER TABLE nw_terms ADD COLUMN mine",
        "UPDATE nw_version SET version_num = 'x'",
        "CREATE TEMP TABLE nw_terms (id)",
    ],
)
def test_our_own_sql_refuses_to_write_our_tables(example, statement):
    with pytest.raises(SqlError, match="Use nearword add"):
        example.sql(statement)


def test_the_knn_works_in_any_client_with_the_extension(example, outsider):
    ours = [
        (n.term, pytest.approx(n.similarity, abs=1e-5))
        for n in example.neighbors("adult", 2, "vectors")
    ]

    assert outsider.execute(KNN).fetchall()[1:] == ours == example.sql(KNN)[1:]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM term_vectors WHERE rowid = 2",
        "INSERT INTO term_vectors (rowid, embedding) VALUES (99, vec_int8(zeroblob(2500)))",
        "UPDATE term_vectors_vector_chunks00 SET vectors = zeroblob(20000)",
        "UPDATE term_vectors_vector_chunks00 SET vectors = x'00'",
        "UPDATE term_vectors_chunks SET validity = x'01'",
        "DELETE FROM term_vectors_rowids WHERE rowid = 2",
        "DROP TABLE term_vectors",
        "DELETE FROM nw_profiles WHERE term_id = 2",
        "UPDATE nw_profiles SET cells = x'00' WHERE term_id = 2",
        "UPDATE nw_links SET relation = 4",
        "DELETE FROM nw_cliques WHERE id = 1",
        "INSERT INTO nw_cliques (members) SELECT members FROM nw_cliques LIMIT 1",
        "DELETE FROM nw_memberships WHERE term_id = 2",
        "UPDATE nw_terms SET seed = 0 WHERE id = 2",
        "DELETE FROM nw_terms WHERE id = 2",
        "DELETE FROM nw_mentions WHERE key = 'big'",
        "UPDATE nw_norms SET data = x'00'",
        "INSERT INTO nw_aliases VALUES (1, 'stray', 'form', '')",
    ],
)
def test_verify_finds_damage_and_rebuild_mends_it(example, outsider, damage):
    before = example.neighbors("big"), example.neighbors("big", method="vectors")
    outsider.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, 0)
    outsider.execute(damage)

    assert example.verify()
    with Store.open(example.path) as reader, suppress(NearwordError):  # And no other error.
        reader.neighbors("big")
        reader.neighbors("big", method="vectors")
    example.rebuild()

    assert example.verify() == []
    assert (example.neighbors("big"), example.neighbors("big", method="vectors")) == before


def test_functions_agree_with_python_and_join_with_the_users_table(example):
    example.sql(
        "CREATE TABLE mine (word); INSERT INTO mine VALUES ('BIG'), ('nope'), (NULL), (''), (7)"
    )

    joined = example.sql("SELECT word, term, similarity FROM mine, neighbors(word, 2)")
    scores = example.sql("SELECT similarity(word, 'large'), term_key(word) FROM mine")

    assert joined == [("BIG", n.term, n.similarity) for n in example.neighbors("big", 2)]
    assert joined.columns == ("word", "term", "similarity")
    assert scores[:3] == [(example.similarity("big", "large"), "big"), (None, "nope"), (None, None)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT term FROM neighbors('big', 1) WHERE prefix = 'a'", [("adult",)]),
        ("SELECT term FROM neighbors('big', 1) WHERE kind = 'indirect'", [("adult",)]),
        ("SELECT term FROM neighbors('big', 1, 'vectors', 'large')", [("grown",)]),
        ("SELECT term FROM neighbors(json_array('large', 'adult'), 1)", [("grown",)]),
        ("SELECT term FROM opposites('big', 1)", [("small",)]),
        ("SELECT term FROM senses('big') WHERE sense = 2 AND member", [("grown",)]),
        ("SELECT max(clique) FROM cliques('big')", [(2,)]),
        ("SELECT count(*) FROM neighborhood('big')", [(4,)]),
        ("SELECT term FROM explain('large', 'grown')", [("big",)]),
        ("SELECT synonym FROM propose('adult')", [("big",)]),
        (
            "SELECT separation('huge', 'adult'), overlap('big', 'huge'), distance('huge', 'large')",
            [(3, 3, 0)],
        ),
        ("SELECT * FROM senses('nope')", []),
    ],
)
def test_each_function(example, query, expected):
    assert example.sql(query) == expected


def test_parameters_are_values_and_numpy_scalars_are_numbers(example):
    assert example.sql("SELECT ?, ?", [np.int64(3), "'; DROP VIEW terms"]) == [
        (3, "'; DROP VIEW terms")
    ]
    assert (
        len(example.sql("SELECT * FROM neighbors(:word, :k)", {"word": "big", "k": np.int32(2)}))
        == 2
    )


def test_statements_commit_together_or_not_at_all(example):
    with pytest.raises(SqlError, match="no such table: absent"):
        example.sql("CREATE TABLE mine (word); SELECT * FROM absent")

    assert example.sql("SELECT count(*) FROM sqlite_schema WHERE name = 'mine'") == [(0,)]
    with pytest.raises(SqlError, match="needs its argument"):
        example.sql("SELECT * FROM neighbors")


def test_pandas_and_sqlalchemy_get_the_same_functions_and_guard(example):
    pd.DataFrame({"word": ["big", "small"]}).to_sql("mine", example.engine, index=False)

    frame = pd.read_sql("SELECT word, term FROM mine, neighbors(word, 1)", example.engine)

    assert frame.to_numpy().tolist() == [["big", "huge"], ["small", "little"]]
    assert pd.read_sql("mine", example.engine).shape == (2, 1)
    with example.engine.connect() as connection:
        example.add_synonym("small", "tiny")
        assert connection.scalar(text("SELECT similarity('small', 'tiny')")) > 0
        with pytest.raises(SqlError):
            connection.execute(text("DELETE FROM nw_terms"))


def test_the_users_tables_and_views_outlive_rebuild_and_vacuum(example):
    example.sql("CREATE TABLE prices (term_id REFERENCES nw_terms ON DELETE CASCADE, price)")
    example.sql("INSERT INTO prices SELECT id, 5 FROM terms WHERE key = 'big'")
    example.sql(
        "CREATE VIEW priced AS SELECT term, price, length(embedding) FROM prices"
        " JOIN terms ON id = term_id JOIN term_vectors ON term_vectors.rowid = id"
    )

    example.rebuild()
    example.sql("VACUUM")

    assert example.sql("SELECT * FROM priced") == [("big", 5, 2500)]
    assert example.verify() == []


def test_a_half_read_result_does_not_keep_the_engine_in_the_past(example):
    engine = Store.open(example.path).engine
    with engine.connect() as connection:
        result = connection.execute(text("SELECT * FROM terms"))
        result.fetchone()

    example.add_synonym("big", "vast")

    with engine.connect() as connection:
        assert connection.scalar(text("SELECT count(*) FROM terms")) == 8


def test_edits_survive_a_reset_of_all_sequences(example):
    example.sql("DELETE FROM sqlite_sequence")

    example.add_synonym("big", "vast")

    assert example.verify() == []

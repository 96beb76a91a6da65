"""The user's transactions and results, through `Store.sql` and through SQLAlchemy."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import islice
from pathlib import Path

import pandas as pd
import pytest
from sqlalchemy import event, exc, text

from nearword import ConflictError, LimitError, SqlError, Store
from nearword.models import sql_limits

COUNTING = "WITH t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t{}) SELECT n FROM t"
ENDLESS = COUNTING.format("")


@pytest.fixture
def shop(example):
    example.sql("CREATE TABLE mine (n INTEGER PRIMARY KEY)")
    return example


def mine(store):
    with Store.open(store.path) as other:
        return [n for (n,) in other.sql("SELECT n FROM mine")]


def insert(connection, n):
    connection.execute(text("INSERT INTO mine VALUES (:n)"), {"n": n})


def test_sqlalchemys_own_tests_of_transactions_pass():
    suite = Path(__file__).with_name("dialect_suite")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "suite.py"]

    done = subprocess.run([*command, "-c", "setup.cfg"], cwd=suite, capture_output=True, text=True)

    assert done.returncode == 0 and " passed" in done.stdout, done.stdout + done.stderr


def test_autocommit_keeps_each_write_at_once(shop):
    with shop.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        insert(connection, 1)
        assert connection.scalar(text("INSERT INTO mine VALUES (2) RETURNING n")) == 2
        with pytest.raises(exc.IntegrityError):
            insert(connection, 1)
        shop.add_synonym("big", "vast")
        connection.exec_driver_sql("VACUUM")
    with shop.engine.connect() as connection:
        insert(connection, 3)

    assert mine(shop) == [1, 2]


def test_a_savepoint_ends_with_its_outer_transaction(shop):
    with shop.engine.connect() as connection:
        with connection.begin_nested():
            insert(connection, 1)
        connection.rollback()
        with connection.begin():
            insert(connection, 2)
            with pytest.raises(exc.IntegrityError), connection.begin_nested():
                insert(connection, 3)
                insert(connection, 2)

    assert mine(shop) == [2]


@pytest.mark.parametrize(
    ("statement", "values", "error"),
    [
        ("INSERT INTO mine VALUES (1), (1)", (), exc.IntegrityError),
        ("INSERT INTO mine VALUES ('one')", (), exc.IntegrityError),
        ("SELECT * FROM absent", (), exc.OperationalError),
        ("SELECT ?, ?", (1,), exc.ProgrammingError),
        ("SELECT ?", (object(),), exc.ProgrammingError),
        ("SELECT zeroblob(2e9)", (), exc.DataError),
    ],
)
def test_errors_have_the_classes_that_sqlite3_gives_them(shop, statement, values, error):
    with shop.engine.connect() as connection, pytest.raises(error):
        connection.exec_driver_sql(statement, values)


def test_rows_that_triggers_write_are_not_counted(shop):
    shop.sql(
        "CREATE TABLE log (n);"
        "CREATE TRIGGER noted AFTER INSERT ON mine BEGIN INSERT INTO log VALUES (new.n); END"
    )

    with shop.engine.begin() as connection:
        assert connection.exec_driver_sql("INSERT INTO mine VALUES (?)", [(1,), (2,)]).rowcount == 2
        assert connection.exec_driver_sql("INSERT INTO mine VALUES (3)").rowcount == 1
        assert connection.exec_driver_sql("DELETE FROM mine WHERE n > 5").rowcount == 0


def test_a_connection_writes_amid_its_own_half_read_result(shop):
    shop.sql(f"INSERT INTO mine {COUNTING.format(' LIMIT 1000')}")

    with shop.engine.begin() as connection:
        rows = connection.execute(text("SELECT n FROM mine"))
        rows.fetchone()
        shop.add_synonym("big", "vast")
        insert(connection, 0)
        assert len(rows.fetchall()) == 999


def test_begin_holds_one_state_and_refuses_to_write_over_a_later_one(shop):
    with shop.engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        connection.execute(text("SELECT * FROM mine")).all()
        shop.sql("INSERT INTO mine VALUES (1)")
        assert connection.execute(text("SELECT * FROM mine")).all() == []
        with pytest.raises(ConflictError, match="Try again"):
            insert(connection, 2)
        connection.exec_driver_sql("BEGIN")
        assert connection.execute(text("SELECT * FROM mine")).all() == [(1,)]
        insert(connection, 3)
        connection.commit()

    assert mine(shop) == [1, 3]


def test_a_transaction_may_pass_between_the_threads_of_a_pool(shop):
    with ThreadPoolExecutor(1) as worker, shop.engine.connect() as connection:
        worker.submit(copy_context().run, insert, connection, 1).result()
        waiting = worker.submit(copy_context().run, shop.add_synonym, "big", "vast")
        with pytest.raises(TimeoutError):
            waiting.result(0.1)
        connection.commit()

        assert waiting.result().revision and mine(shop) == [1]


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        ("BEGIN; INSERT INTO mine VALUES (?); COMMIT; INSERT INTO mine VALUES (?)", [1, 2]),
        ("/* ; */ begin immediate; INSERT INTO mine VALUES (?), (?); -- so\n ROLLBACK;", []),
        ("INSERT INTO mine VALUES (?); ROLLBACK; INSERT INTO mine VALUES (?); END -- done", [2]),
        (
            'SAVEPOINT a; INSERT INTO mine VALUES (?); SAVEPOINT "b c";'
            "INSERT INTO mine VALUES (?); ROLLBACK TRANSACTION TO SAVEPOINT [b c]; RELEASE A",
            [1],
        ),
    ],
)
def test_a_script_may_have_its_own_transactions(shop, script, kept):
    shop.sql(script, [1, 2])

    assert mine(shop) == kept


@pytest.mark.parametrize("opening", ["BEGIN", "BEGIN IMMEDIATE", "SAVEPOINT a"])
def test_sql_never_seems_to_leave_a_transaction_open(shop, opening):
    for script in (opening, f"{opening}; INSERT INTO mine VALUES (1)"):
        with pytest.raises(SqlError, match="can't stay open"):
            shop.sql(script)
    with pytest.raises(SqlError, match="no transaction is active"):
        shop.sql("ROLLBACK")

    assert mine(shop) == [] and shop.add_synonym("big", "vast").revision


def test_the_users_writes_in_a_batch_are_kept_or_dropped_with_it(shop):
    def work(n):
        shop.sql("INSERT INTO mine VALUES (?)", [n])
        shop.add_synonym("big", f"word {n}")
        with shop.engine.begin() as connection:
            insert(connection, n + 1)
            assert connection.scalar(text(f"SELECT term FROM neighbors('word {n}', 1)"))
        with pytest.raises(SqlError, match="UNIQUE"):
            shop.sql("INSERT INTO mine VALUES (99); INSERT INTO mine VALUES (?)", [n])

    with shop.batch():
        work(1)
        assert mine(shop) == []
    with shop.batch(dry_run=True):
        work(3)
    with pytest.raises(ZeroDivisionError), shop.batch():
        work(5)
        raise ZeroDivisionError

    assert (mine(shop), shop.terms("word"), shop.verify()) == ([1, 2], ["word 1"], [])


def test_in_a_batch_the_users_triggers_and_foreign_keys_hold(shop):
    event.listen(shop.engine, "connect", lambda db, _: db.cursor().execute("PRAGMA foreign_keys=1"))
    shop.sql(
        "CREATE TABLE log (n REFERENCES mine);"
        "CREATE TRIGGER noted AFTER INSERT ON mine BEGIN INSERT INTO log VALUES (new.n); END"
    )

    with shop.batch(), shop.engine.begin() as connection:
        insert(connection, 1)
        assert connection.scalar(text("SELECT n FROM log WHERE 'big' REGEXP '^b'")) == 1
        with pytest.raises(exc.IntegrityError, match="FOREIGN KEY"):
            connection.execute(text("INSERT INTO log VALUES (2)"))
        shop.add_synonym("big", "vast")

    assert (shop.sql("SELECT * FROM log"), "vast" in shop) == ([(1,)], True)


@pytest.mark.parametrize(
    "statement",
    ["DELETE FROM nw_links", "SELECT 1; PRAGMA query_only = 1", "ATTACH '' AS b", "COMMIT"],
)
def test_the_users_sql_cannot_upset_a_batch(shop, statement):
    with shop.batch():
        shop.add_synonym("big", "vast")
        with pytest.raises(SqlError):
            shop.sql(statement)
        shop.add_synonym("big", "great")

    assert (len(shop.terms()), shop.verify()) == (9, [])


def _left_open(store, connection):
    insert(connection, 1)


def _rolled_back_across_an_edit(store, connection):
    insert(connection, 1)
    store.add_synonym("big", "great")
    connection.rollback()


def _rolled_back_to_a_savepoint_before_an_edit(store, connection):
    nested = connection.begin_nested()
    store.add_synonym("big", "great")
    assert "great" in store
    nested.rollback()
    connection.commit()


def _rolled_back_by_sqlite(store, connection):
    with pytest.raises(SqlError):
        store.sql("INSERT OR ROLLBACK INTO mine VALUES (1), (1)")
    store.sql("INSERT INTO mine VALUES (2)")


@pytest.mark.parametrize(
    "misstep",
    [
        _left_open,
        _rolled_back_across_an_edit,
        _rolled_back_to_a_savepoint_before_an_edit,
        _rolled_back_by_sqlite,
    ],
)
def test_a_batch_is_never_kept_in_part(shop, misstep):
    with shop.engine.connect() as connection, pytest.raises(ConflictError), shop.batch():
        shop.add_synonym("big", "vast")
        misstep(shop, connection)

    assert (mine(shop), len(shop.terms()), shop.verify()) == ([], 7, [])


def test_a_commit_after_its_batch_has_failed_says_so(shop):
    with shop.engine.connect() as connection:
        with pytest.raises(ZeroDivisionError), shop.batch():
            insert(connection, 1)
            raise ZeroDivisionError

        with pytest.raises(ConflictError, match="part of a batch"):
            connection.commit()


def test_a_runaway_result_is_refused_or_streamed(shop, monkeypatch):
    monkeypatch.setattr(sql_limits, "RESULT_BYTES", 100_000)

    with pytest.raises(LimitError, match="100,000 bytes"):
        shop.sql(ENDLESS)
    with shop.stream_sql(f"SELECT 'skipped'; {ENDLESS}; -- the end") as rows:
        assert (rows.columns, list(islice(rows, 9999, 10000))) == (("n",), [(10000,)])
    with shop.engine.connect() as connection:
        assert len(next(pd.read_sql(ENDLESS, connection, chunksize=10000))) == 10000


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_the_command_prints_rows_as_they_come(shop, form):
    command = [Path(sys.executable).with_name("nearword"), "--db", shop.path, "sql", *form, ENDLESS]

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert any(b"2500" in line for line in process.stdout)
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize("count", [0, 2001])
def test_json_of_any_length_is_one_array(shop, nearword, count):
    done = nearword("--db", shop.path, "--json", "sql", COUNTING.format(f" LIMIT {count}"))

    assert json.loads(done.stdout) == [{"n": n + 1} for n in range(count)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_piped_sql_is_read_as_unicode_whatever_the_console(shop, encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    command = [Path(sys.executable).with_name("nearword"), "--db", shop.path, "sql", "--csv", "-"]

    done = subprocess.run(command, input="SELECT 'cœur' a".encode(encoding), capture_output=True)

    if encoding == "cp1252":
        assert b"Line 1 of the SQL is not UTF-8" in done.stderr
    else:
        assert done.stdout.decode() == "a\ncœur\n"

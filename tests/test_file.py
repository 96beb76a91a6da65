"""The store as a file: making, opening, sharing and copying it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory

from nearword import InputError, Store, StoreError, migrations
from nearword.store.sqlite import locks

ROOT = Path(__file__).parent.parent


def elsewhere(path, code, **options):
    """Run code on the store in another process."""
    script = f"from nearword import *\nwith Store.open({str(path)!r}, timeout=0.3) as store: {code}"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, **options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_create_never_overwrites_and_open_never_creates(tmp_path):
    (tmp_path / "taken.db").write_text("mine")

    with pytest.raises(StoreError, match="already exists"):
        Store.create(tmp_path / "taken.db")
    with pytest.raises(StoreError, match="No store at"):
        Store.open(tmp_path / "absent.db")
    with pytest.raises(InputError, match="nonzeros must be even"):
        Store.create(tmp_path / "odd.db", nonzeros=7)

    assert contents(tmp_path) == {"taken.db": b"mine"}


def test_a_closed_store_is_one_file_whatever_its_name(tmp_path):
    path = tmp_path / "a b?#%é.db"
    with Store.create(path, language="fr") as store:
        store.add_synonym("a", "b")

    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(StoreError, match="closed"):
        store.terms()
    with Store.open(path) as store:
        assert (store.terms(), store.language) == (["a", "b"], "fr")


def _foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE terms (x)")


def _newer(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DROP TRIGGER nw_version_no_update")
        db.execute("UPDATE nw_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("big, large\n" * 99), "not a Nearword store"),
        (lambda path: path.write_bytes(b""), "not a Nearword store"),
        (_foreign, "not a Nearword store"),
        (_newer, "newer Nearword"),
        (lambda path: os.truncate(path, 20_000), "cut short"),
        (lambda path: os.truncate(path, path.stat().st_size - 100), "cut short"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_and_left_untouched(example, spoil, message):
    example.close()
    spoil(example.path)
    before = contents(example.path.parent)

    with pytest.raises(StoreError, match=message):
        Store.open(example.path)

    assert contents(example.path.parent) == before


def test_alembic_makes_the_schema_that_the_models_declare(tmp_path):
    def alembic(*arguments):
        command = [
            sys.executable,
            "-P",
            "-m",
            "alembic",
            "-x",
            f"db={tmp_path / 'a.db'}",
            *arguments,
        ]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    alembic("upgrade", "head")
    with Store.open(tmp_path / "a.db") as store:
        store.add_synonym("a", "b")
        store.sql("CREATE TABLE mine (word)")

    assert "No new upgrade operations" in alembic("check")
    revisions = ScriptDirectory(migrations.__path__[0]).walk_revisions()
    assert tuple(script.revision for script in revisions)[::-1] == migrations.REVISIONS


def test_open_upgrades_an_older_store_and_keeps_the_users_tables(example, tmp_path, monkeypatch):
    from trial_crashes import add_revision

    example.sql("CREATE VIEW mine AS SELECT count(*) FROM synonyms")
    example.close()
    monkeypatch.setattr(migrations, "REVISIONS", migrations.REVISIONS)
    monkeypatch.setattr(migrations, "__path__", migrations.__path__)
    add_revision(tmp_path)

    with Store.open(example.path) as store:
        assert store.sql("SELECT * FROM nw_version, mine") == [("later", 12)]
        assert store.verify() == []


def test_a_long_lived_store_sees_another_process_on_its_next_call(example):
    example.neighbors("big")

    elsewhere(example.path, "store.add_synonym('big', 'adult')", check=True)

    (adult,) = example.neighbors("large", among=["adult"])
    assert adult.similarity == pytest.approx(0.3084, abs=1e-4)


def test_threads_share_a_store(example):
    def work(number):
        example.add_synonym("big", f"word {number}")
        return len(example.neighbors(f"word {number}", 1))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(60))) == [1] * 60
    assert (len(example.terms()), example.verify()) == (67, [])


def _with_sqlite3(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("SELECT count(*) FROM terms").fetchall()


def _by_copying(path):
    for file in list(path.parent.glob(f"{path.name}*")):
        shutil.copy(file, path.with_name(f"copy of {file.name}"))


def _as_a_store(path):
    Store.open(path).close()


MEDDLING = pytest.mark.parametrize("meddle", [_with_sqlite3, _by_copying, _as_a_store])


@MEDDLING
def test_no_commit_is_lost_when_this_process_also_opens_the_file(example, meddle):
    for turn in range(2):
        meddle(example.path)
        elsewhere(example.path, f"store.add_synonym('theirs {turn}', 'big')", check=True)
        example.add_synonym(f"ours {turn}", "big")
    seen = elsewhere(example.path, "print(len(store.terms()))", check=True).stdout
    example.close()

    with Store.open(example.path) as store:
        assert (int(seen), len(store.terms()), store.verify()) == (11, 11, [])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has locks that survive this.")
@MEDDLING
def test_a_batch_keeps_other_writers_out_even_then(example, meddle):
    with example.batch():
        example.add_synonym("ours", "big")
        assert "ours" in example
        meddle(example.path)
        refused = elsewhere(example.path, "store.add_synonym('theirs', 'big')")

    assert "Another writer" in refused.stderr
    assert example.verify() == []


def test_the_rollback_journal_of_other_systems_works_too(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "JOURNAL_MODE", "delete")

    with Store.create(tmp_path / "a.db") as store, Store.open(store.path) as other:
        store.add_synonym("a", "b")
        _with_sqlite3(store.path)
        other.add_synonym("b", "c")

        assert store.sql("PRAGMA journal_mode") == [("delete",)]
        assert (store.terms(), store.verify()) == (["a", "b", "c"], [])


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_store_answers_and_refuses_edits(example, locked):
    example.close()
    path = example.path if locked == "file" else example.path.parent
    before = contents(example.path.parent)
    path.chmod(0o555)
    # Root may write anywhere, unless it gives up that right.
    drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*drop, Path(sys.executable).with_name("nearword"), "--db", example.path]

    def run(*arguments):
        return subprocess.run([*command, *arguments], capture_output=True, text=True)

    try:
        assert "huge" in run("neighbors", "big").stdout
        assert "huge" in run("sql", "SELECT * FROM neighbors('big', 5, 'vectors')").stdout
        assert "is sound" in run("verify").stdout
        assert "is read-only" in run("add", "big", "vast").stderr
    finally:
        path.chmod(0o755)
    assert contents(example.path.parent) == before


def test_a_backup_is_whole_and_never_overwrites(example, tmp_path):
    example.backup(tmp_path / "copy.db")
    example.add_synonym("big", "vast")

    with Store.open(tmp_path / "copy.db") as copy:
        assert (len(copy.terms()), len(copy.history()), copy.verify()) == (7, 5, [])
    with pytest.raises(StoreError, match="already exists"):
        example.backup(example.path)


def test_a_new_store_ignores_the_log_of_a_deleted_one(example, tmp_path):
    shutil.copy(f"{example.path}-wal", tmp_path / "new.db-wal")

    with Store.create(tmp_path / "new.db") as store:
        assert (store.terms(), store.verify()) == ([], [])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can see these locks.")
def test_an_edit_never_walks_past_a_write_by_sqlite3_in_this_process(example, monkeypatch):
    monkeypatch.setattr(locks, "_TIMEOUT", 0.05)
    example.sql("CREATE TABLE mine (word)")
    with closing(sqlite3.connect(example.path)) as db:
        db.execute("INSERT INTO mine VALUES ('pending')")
        with pytest.raises(StoreError, match="uncommitted writes"):
            example.add_synonym("big", "vast")
        db.commit()
        example.add_synonym("big", "vast")

    assert example.sql("SELECT word FROM mine, terms WHERE key = 'vast'") == [("pending",)]


def test_a_sqlite3_connection_may_outlive_the_store(example):
    example.sql("CREATE TABLE mine (turn)")
    with closing(sqlite3.connect(example.path, isolation_level=None)) as db:
        db.execute("SELECT * FROM mine").fetchall()
        example.close()
        for turn in range(3):
            with Store.open(example.path) as store:
                store.add_synonym("big", f"ours {turn}")
            db.execute("INSERT INTO mine VALUES (?)", [turn])
            elsewhere(example.path, f"store.add_synonym('big', 'theirs {turn}')", check=True)

    with Store.open(example.path) as store:
        assert (len(store.terms()), len(store.sql("SELECT * FROM mine"))) == (13, 3)
        assert store.verify() == []
    assert list(example.path.parent.iterdir()) == [example.path]


def test_closing_lets_a_write_under_way_finish(example):
    with example.batch():
        example.add_synonym("big", "vast")
        with ThreadPoolExecutor(1) as pool:
            pool.submit(example.close).result()

    assert list(example.path.parent.iterdir()) == [example.path]
    with Store.open(example.path) as store:
        assert "vast" in store


def test_a_private_store_gets_a_private_backup(example, tmp_path):
    example.path.chmod(0o600)

    example.backup(tmp_path / "copy.db")

    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600

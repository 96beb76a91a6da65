"""Restoring a store, and moving, replacing or deleting its file while it is open."""

import gzip
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PureWindowsPath

import apsw
import pytest
from sqlalchemy import text

from nearword import InputError, Store, StoreError
from nearword.store.sqlite import open_file
from nearword.store.sqlite.connection import uri_of

OLD_STORE = Path(__file__).parents[1] / "stores" / "0001.db.gz"
linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps a log and moves it.")


@pytest.fixture
def backup(tmp_path):
    """Another dictionary, with other dimensions, in a larger file."""
    with Store.create(tmp_path / "backup.db", dimensions=4000) as store:
        store.add_clique(["big", *(f"saved {number}" for number in range(40))])
    return store.path


@contextmanager
def server(path):
    """Another process that has the store open, and evaluates what it is sent."""
    code = (
        "import sys; from nearword import Store; store = Store.open(sys.argv[1])\n"
        "for line in sys.stdin: print(eval(line), flush=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as process:

        def ask(expression):
            print(expression, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        ask.process = process
        yield ask


def summary(path):
    with Store.open(path) as store:
        return len(store.terms()), store.verify()


def terms_in_the_file_alone(path):
    with closing(apsw.Connection(f"{path.as_uri()}?immutable=1", apsw.SQLITE_OPEN_URI | 1)) as db:
        return db.execute("SELECT count(*) FROM terms").get


def soon(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_all_who_have_the_store_open_see_it_restored(example, backup):
    before = backup.read_bytes()
    with server(example.path) as ask:
        for store in ("store.neighbors('big', method='vectors')", "store.spell('bigg')"):
            assert ask(store)
        example.neighbors("big")

        example.restore(backup)

        with Store.open(shutil.copy(backup, backup.with_name("twin.db"))) as twin:
            for call in ("neighbors('big')", "neighbors('big', 3, 'vectors')", "spell('saved')"):
                expected = eval(f"twin.{call}", {"twin": twin})
                assert eval(f"example.{call}", {"example": example}) == expected
                assert ask(f"store.{call}") == str(expected)
        assert ask("store.add_synonym('big', 'vast').revision") == "2"
    assert (summary(example.path), backup.read_bytes()) == ((42, []), before)
    assert not list(backup.parent.glob(".*"))


def test_an_older_backup_is_upgraded_on_its_way(example, tmp_path):
    (old := tmp_path / "old.db").write_bytes(before := gzip.decompress(OLD_STORE.read_bytes()))

    example.restore(old)

    assert old.read_bytes() == before
    assert (len(example.terms()), example.verify()) == summary(old)


def _scribble(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size - 8192)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "No store at"),
        (lambda path: path.write_text("big, large\n" * 99), "not a Nearword store"),
        (lambda path: os.truncate(path, 20_000), "cut short"),
        (_scribble, "damaged"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(example, backup, spoil, message):
    spoil(backup)

    for restore in (example.restore, lambda file: Store.recover(example.path, file)):
        with pytest.raises(StoreError, match=message) as caught:
            restore(backup)
        assert "backup.db" in str(caught.value)
    with pytest.raises(InputError, match="the store itself"):
        example.restore(example.path)
    assert summary(example.path) == (7, [])


def test_the_command_restores_a_store_that_is_sound_damaged_or_gone(example, backup, nearword):
    example.close()

    for spoil in (str, lambda path: os.truncate(path, 20_000), Path.unlink):
        spoil(example.path)
        assert "Restored" in nearword("--db", example.path, "restore", backup).stdout
        assert summary(example.path) == (41, [])
    assert example.path.with_name("store.db.damaged").stat().st_size == 20_000


def test_an_idle_store_is_whole_in_its_one_file(example):
    assert soon(lambda: not Path(f"{example.path}-wal").stat().st_size)
    assert terms_in_the_file_alone(example.path) == 7

    with closing(sqlite3.connect(example.path)) as company:
        company.execute("SELECT * FROM terms").fetchall()
        example.add_synonym("big", "vast")
        assert soon(lambda: terms_in_the_file_alone(example.path) == 8)


def test_a_writer_that_closes_leaves_the_file_whole_for_those_who_stay(example):
    with Store.open(example.path) as store:
        store.add_synonym("big", "vast")

    assert terms_in_the_file_alone(example.path) == 8


REPLACING = pytest.mark.parametrize("replace", [os.replace, shutil.copyfile])


@linux
@REPLACING
@pytest.mark.parametrize("first", ["read", "write", "open", "close"])
def test_a_backup_put_over_an_open_store_never_gets_its_log(example, backup, replace, first):
    example.neighbors("big")
    with example.engine.connect() as connection:
        connection.execute(text("SELECT 1"))
    example.add_synonym("big", "lost")

    replace(backup, example.path)

    if first == "read":
        assert example.neighbors("big", 1)[0].term.startswith("saved")
        with example.engine.connect() as connection:
            assert connection.scalar(text("SELECT count(*) FROM terms")) == 41
    elif first == "write":
        example.add_synonym("big", "vast")
    elif first == "close":
        example.close()
    assert summary(example.path) == (41 + (first == "write"), [])
    example.close()
    assert set(example.path.parent.iterdir()) <= {example.path, backup}


@linux
def test_nor_does_it_from_a_process_that_has_not_noticed_yet(example, backup):
    example.close()
    with server(example.path) as ask:
        ask("store.add_synonym('big', 'lost')")
        ask.process.send_signal(signal.SIGSTOP)
        try:
            backup.replace(example.path)
            with Store.open(example.path) as store:
                store.add_synonym("big", "vast")
                ask.process.send_signal(signal.SIGCONT)
                assert ask("store.add_synonym('big', 'great').revision") == "3"
        finally:
            ask.process.send_signal(signal.SIGCONT)

    assert summary(example.path) == (43, [])


@linux
def test_the_log_of_a_crash_goes_with_its_own_file_and_no_other(example, backup, tmp_path):
    example.close()
    with server(example.path) as ask:
        ask("store.add_synonym('big', 'vast'), __import__('os')._exit(0)")
    whole = shutil.copytree(tmp_path, tmp_path / "copied", ignore=lambda *_: ["copied"])

    backup.replace(example.path)

    assert summary(example.path) == (41, [])
    assert Path(f"{example.path}-wal.old").stat().st_size
    assert summary(whole / "store.db") == (8, [])


@linux
@pytest.mark.parametrize("holder", ["this process", "another"])
def test_a_store_that_is_moved_away_takes_its_last_edits(example, tmp_path, holder):
    with server(example.path) as ask:
        ask("store.add_synonym('big', 'vast')")
        if holder == "another":
            example.close()

        moved = example.path.rename(tmp_path / "moved.db")

        assert summary(moved) == (8, [])
    if holder != "another":
        with pytest.raises(StoreError, match="No store at"):
            example.add_synonym("big", "lost")
        moved.rename(example.path)
        assert "vast" in example
    example.close()
    assert len(list(tmp_path.iterdir())) == 1


@linux
def test_a_file_is_never_open_with_two_logs(example, tmp_path, monkeypatch):
    monkeypatch.setattr(open_file, "_HANDOVER", 0.05)
    (tmp_path / "link.db").hardlink_to(example.path)

    with pytest.raises(StoreError, match="under another name"):
        Store.open(tmp_path / "link.db")


@linux
@REPLACING
def test_a_batch_is_refused_if_the_file_is_replaced_before_it_ends(example, backup, replace):
    with pytest.raises(StoreError, match="replaced"), example.batch():
        example.add_synonym("big", "lost")
        assert "lost" in example
        replace(backup, example.path)

    assert (len(example.terms()), example.verify()) == (41, [])


@linux
@pytest.mark.parametrize(
    "meddle", [Path.touch, lambda path: [file.unlink() for file in path.parent.glob("*.db-*")]]
)
def test_touching_the_file_or_deleting_its_log_loses_nothing(example, meddle):
    time.sleep(0.02)  # A file's time moves in steps.
    meddle(example.path)

    with suppress(StoreError):  # An edit may be refused before the loss of a log is noticed.
        example.add_synonym("big", "vast")
    example.add_synonym("big", "vast")

    assert summary(example.path) == (8, [])


def test_a_new_file_is_reported_only_once_its_folder_is_synced(example, tmp_path, monkeypatch):
    (folder := tmp_path / "new").mkdir()
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.listdir(descriptor)))  # noqa: PTH208

    example.backup(folder / "a.db")
    Store.create(folder / "b.db").close()

    assert list(map(sorted, synced)) == [["a.db"], ["a.db", "b.db"]]
    assert example.sql("PRAGMA synchronous") == [(3,)]  # EXTRA, which syncs a journal's folder.


def test_a_windows_share_is_named_as_sqlite_wants():
    assert uri_of(PureWindowsPath(r"\\host\share\a b.db")) == "file:////host/share/a%20b.db"
    assert uri_of(PureWindowsPath(r"C:\words\a.db")) == "file:///C:/words/a.db"


def test_a_restore_neither_revives_nor_loses_an_access_token(example, tmp_path):
    revoked = example.add_token("old", "editor")
    example.backup(tmp_path / "copy.db")
    example.revoke_token("old")
    valid = example.add_token("new", "reader")

    example.restore(tmp_path / "copy.db")

    assert (example.find_token(revoked), example.find_token(valid).name) == (None, "new")

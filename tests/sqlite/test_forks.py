"""A store across forks, workers, threads and asyncio tasks."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from sqlalchemy import text

from nearword import Store, StoreError
from nearword.models.stopping import StoppedError, stop_when
from nearword.store.sqlite import locks

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
FORK = multiprocessing.get_context("fork")
FOR_EVER = "WITH t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT count(*) FROM t"


def forked(work):
    child = FORK.Process(target=work, daemon=True)
    child.start()
    return child


def succeeds(child):
    child.join(60)
    return child.exitcode == 0


@pytest.mark.parametrize("inherited", [False, True], ids=["opened anew", "inherited"])
def test_a_childs_edits_outlive_its_parents_close(example, inherited):
    example.neighbors("big")
    opened, closed = FORK.Event(), FORK.Event()

    def work():
        store = example if inherited else Store.open(example.path)
        store.add_synonym("big", "early")
        opened.set()
        closed.wait()
        for number in range(5):
            store.add_synonym("big", f"late {number}")

    child = forked(work)
    assert opened.wait(60)
    example.close()
    closed.set()

    assert succeeds(child)
    with Store.open(example.path) as store:
        assert (len(store.terms()), store.verify()) == (13, [])


FORKING_IN_C = """
import ctypes, os, sys, time
from nearword import Store
from nearword.store.sqlite import process
process._TICK = 600  # Such a fork hangs if another thread is waiting for the interpreter.
store = Store.open(sys.argv[1])
store.neighbors("big")
reader, writer = os.pipe()
if not (child := ctypes.PyDLL(None).fork()):
    store.add_synonym("big", "early")
    os.read(reader, 1)
    store.add_synonym("big", "late")
    os._exit(0)
while "early" not in store and os.waitpid(child, os.WNOHANG) == (0, 0):
    time.sleep(0.01)
store.close()
os.write(writer, b"!")
os.waitpid(child, 0)
"""


def test_a_fork_that_python_is_not_told_of_is_safe_too(example):
    example.close()

    subprocess.run([sys.executable, "-c", FORKING_IN_C, example.path], check=True)

    with Store.open(example.path) as store:
        assert ("late" in store, store.verify()) == (True, [])


def test_a_forked_writer_that_is_killed_blocks_nobody(example):
    writing = FORK.Event()

    def work():
        with example.batch():
            example.add_synonym("big", "lost")
            writing.set()
            time.sleep(60)

    child = forked(work)
    assert writing.wait(60)
    child.terminate()
    child.join()

    with Store.open(example.path, timeout=1) as store:
        store.add_synonym("big", "vast")
    assert ("lost" in example, "vast" in example, example.verify()) == (False, True, [])


def test_a_killed_writers_child_does_not_keep_its_lock(example):
    reader, writer = FORK.Pipe()

    def work():
        with example.batch():
            if not os.fork():
                writer.send(os.getpid())
            time.sleep(60)

    child = forked(work)
    grandchild = reader.recv()
    try:
        child.kill()
        with Store.open(example.path, timeout=5) as store:
            assert store.add_synonym("big", "vast").revision
    finally:
        os.kill(grandchild, signal.SIGKILL)


def test_a_child_forked_in_a_batch_is_refused_and_spoils_nothing(example):
    def work():
        for call in (example.terms, lambda: example.add_synonym("a", "b")):
            with pytest.raises(StoreError, match="forked in the middle"):
                call()
        with pytest.raises(StoreError, match="forked in the middle"):
            Store.open(example.path)
        example.close()

    with example.batch():
        example.add_synonym("big", "vast")
        assert "vast" in example
        assert succeeds(forked(work))

    assert ("vast" in example, example.verify()) == (True, [])


def test_a_fork_lets_the_calls_of_other_threads_end_first(example):
    done = threading.Event()

    def busy(number):
        while not done.is_set():
            example.add_synonym("big", f"thread {number}")
            example.remove_term(f"thread {number}")
            example.neighbors("big")

    with ThreadPoolExecutor(2) as pool:
        jobs = [pool.submit(busy, number) for number in range(2)]
        children = [forked(lambda n=n: example.add_synonym("big", f"child {n}")) for n in range(6)]
        done.set()
        assert all(map(succeeds, children)) and not any(job.result() for job in jobs)

    assert (len(example.terms("child")), example.verify()) == (6, [])


def test_the_engine_goes_on_in_a_child(example):
    example.sql("CREATE TABLE mine (word)")
    with example.engine.connect() as connection:
        connection.execute(text("SELECT 1"))

    def work():
        with example.engine.begin() as connection:
            connection.execute(text("INSERT INTO mine SELECT term FROM neighbors('adult', 1)"))

    assert succeeds(forked(work))
    assert example.sql("SELECT * FROM mine") == [("grown",)]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_store_is_pickled_to_a_worker(example, method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(example.neighbors, "big").result() == example.neighbors("big")
        pool.submit(example.add_synonym, "big", "vast").result()

    with pickle.loads(pickle.dumps(example)) as twin:
        assert "vast" in twin


def test_a_tasks_batch_neither_shows_nor_takes_in_the_edits_of_another(example):
    async def failing(opened, done):
        with pytest.raises(ZeroDivisionError), example.batch():
            example.add_synonym("big", "lost")
            opened.set()
            await done.wait()
            assert "lost" in example
            raise ZeroDivisionError

    async def other(opened, done):
        await opened.wait()
        assert "lost" not in example
        with pytest.raises(StoreError, match="wait for ever"):
            example.add_synonym("big", "vast")
        waiting = asyncio.create_task(asyncio.to_thread(example.add_synonym, "big", "vast"))
        await asyncio.sleep(0.05)
        done.set()
        await waiting

    async def main():
        events = asyncio.Event(), asyncio.Event()
        await asyncio.gather(failing(*events), other(*events))

    asyncio.run(main())
    assert ("lost" in example, "vast" in example) == (False, True)


def test_a_batch_around_an_event_loop_takes_in_all_its_tasks(example):
    async def add(term):
        example.add_synonym("big", term)

    async def main():
        await asyncio.gather(add("vast"), add("great"))

    with example.batch() as batch:
        asyncio.run(main())

    assert batch.change.terms_added == ("great", "vast")


def test_a_write_that_would_wait_for_its_own_caller_fails_at_once(example):
    example.sql("CREATE TABLE mine (word)")
    refused = pytest.raises(StoreError, match="wait for ever")

    async def in_a_thread():
        with example.batch(), refused:
            await asyncio.to_thread(example.add_synonym, "a", "b")

    asyncio.run(in_a_thread())
    with Store.open(example.path) as twin, example.batch():
        for write in ("INSERT INTO mine VALUES (1)", "VACUUM"):
            with refused:
                twin.sql(write)
        with refused:
            twin.add_synonym("a", "b")
    with example.engine.begin() as connection:
        connection.execute(text("INSERT INTO mine VALUES ('kept')"))
        with refused:
            example.add_synonym("a", "b")
        with refused, example.engine.begin() as second:
            second.execute(text("DELETE FROM mine"))

    assert ("a" in example, example.sql("SELECT * FROM mine")) == (False, [("kept",)])


def test_without_a_log_an_edit_does_not_wait_for_its_own_threads_read(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "JOURNAL_MODE", "delete")
    endless = "WITH t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT * FROM t, nw_settings"

    with Store.create(tmp_path / "a.db") as store:
        with store.stream_sql(endless), pytest.raises(StoreError, match="still reading"):
            store.add_synonym("a", "b")
        assert store.add_synonym("a", "b").revision == 1


def after(looks):
    asked = iter(range(looks))
    return stop_when(lambda: next(asked, None) is None)


def test_a_query_is_stopped_and_the_store_goes_on(example):
    with pytest.raises(StoppedError), after(5):
        example.sql(FOR_EVER)
    with pytest.raises(StoppedError), after(0):
        example.neighbors("big")

    assert example.neighbors("adult", 1)[0].term == "grown"


def test_an_edit_that_is_stopped_at_any_point_changes_nothing(store):
    terms = [f"word {number}" for number in range(150)]

    for looks in range(1, 1000, 3):
        try:
            with after(looks):
                store.add_clique(terms)
            break
        except StoppedError:
            assert store.terms() == []

    assert (looks > 1, len(store.terms()), store.verify()) == (True, 150, [])


def test_a_write_is_stopped_while_it_waits_its_turn(example):
    def waiting():
        with after(20):
            example.add_synonym("big", "vast")

    with example.batch(), ThreadPoolExecutor(1) as pool, pytest.raises(StoppedError):
        pool.submit(waiting).result()

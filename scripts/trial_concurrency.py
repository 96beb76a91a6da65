"""Six writers and four readers on one store, each a process, with both servers among them.

Every edit adds three new terms as one clique, so a reader who sees one or two saw half an edit.
"""

import argparse
import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from local_server import AUTHORIZATION, served

from benchmarks.suggest import Editor
from nearword import Store, StoreError

NEARWORD = Path(sys.executable).with_name("nearword")
Add = Callable[[list[str]], object]


def _until(deadline: float) -> Iterator[int]:
    for turn in count():
        yield turn
        if time.time() > deadline:
            return


def writer(name: str, path: Path, address: str, deadline: float) -> list[str]:
    """Returns the terms whose edits were acknowledged."""
    with (
        Store.open(path) as store,
        httpx.Client(base_url=address, headers=AUTHORIZATION, timeout=60, trust_env=False) as http,
    ):

        def as_batch(terms: list[str]) -> None:
            with store.batch():
                for at, term in enumerate(terms):
                    store.add_clique([term, terms[at - 1], "hub"])

        def in_a_child(terms: list[str]) -> None:
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
                pool.submit(store.add_clique, terms).result()

        ways: dict[str, Add] = {
            "fork": in_a_child,
            "request": lambda terms: store.accept(
                store.request(partial(store.add_clique, terms)).id
            ),
            "python": store.add_clique,
            "batch": as_batch,
            "command": lambda terms: subprocess.check_output(
                [NEARWORD, "--db", path, "add", *terms]
            ),
            "http": lambda terms: http.post(
                "/api/add_clique", json={"terms": terms}
            ).raise_for_status(),
        }
        done = []
        for turn in _until(deadline):
            terms = [f"{name} {turn} {part}" for part in "abc"]
            ways[name](terms)
            done += terms
            time.sleep(0.01)
    return done


def reader(name: str, path: Path, address: str, deadline: float) -> int:
    """Returns how many looks it took."""
    with (
        Store.open(path) as store,
        httpx.Client(base_url=address, headers=AUTHORIZATION, timeout=60, trust_env=False) as http,
        Editor(path, "hub") as editor,
    ):
        for turn in _until(deadline):
            if name == "python":
                assert len(store.neighbors("hub", 100_000)) % 3 == 0
            elif name == "http":
                asked = http.get("/api/terms", params={"prefix": "python", "limit": 99_999})
                assert len(asked.raise_for_status().json()) % 3 == 0
            elif name == "lsp":
                assert editor.ask(editor.code_action_at(1))
            else:
                store.backup(copy := path.with_name(f"backup {turn}.db"))
                with Store.open(copy) as backup:
                    assert len(backup.terms()) % 3 == 1 and backup.verify() == []
                copy.unlink()
    return turn + 1


def sharing(folder: Path, seconds: float) -> dict[str, int]:
    path, context = folder / "shared.db", multiprocessing.get_context("spawn")
    with Store.create(path, dimensions=64, nonzeros=8) as store:
        store.add_clique(["hub", "spoke a", "spoke b", "spoke c"])
    with served(path) as address, ProcessPoolExecutor(10, context) as pool:
        shared = path, address, time.time() + seconds
        ways = "python", "batch", "command", "http", "fork", "request"
        writers = {n: pool.submit(writer, n, *shared) for n in ways}
        readers = {n: pool.submit(reader, n, *shared) for n in ("python", "http", "lsp", "backup")}
        added = {name: job.result() for name, job in writers.items()}
        looks = {f"reads by {name}": job.result() for name, job in readers.items()}
    with Store.open(path) as store:
        for name, terms in added.items():
            assert store.terms(name) == sorted(terms), f"{name} lost an edit"
        assert store.verify() == []
    return {f"edits by {name}": len(terms) // 3 for name, terms in added.items()} | looks


def _follower(path: Path, edits: bool, stop: Path) -> Counter[str]:
    """Each backup links `hub` to words of one letter, so a mixture of two shows at once."""
    seen = Counter[str]()
    with Store.open(path) as store:
        path.with_name(f"{os.getpid()}.ready").touch()
        for turn in takewhile(lambda _: not stop.exists(), count()):
            try:
                if edits:
                    store.add_synonym(f"new {os.getpid()} {turn}", "other")
                near = store.neighbors("hub", 99, "vectors" if turn % 2 else "exact")
            except StoreError as error:
                assert "replaced" in str(error), error
                seen["refused"] += 1
                continue
            (letter,) = {each.term[0] for each in near if each.similarity > 0.9}
            seen[f"saw {letter}"] += 1
            time.sleep(0.002)
    return seen


def replacing(folder: Path, turns: int) -> Counter[str]:
    """Restore one backup after another, or move it over the store, amid readers and writers."""
    path, stop, rng = folder / "replaced.db", folder / "stop", random.Random(0)
    backups = [folder / f"{letter}.db" for letter in "abc"]
    for size, backup in enumerate(backups, 1):
        with Store.create(backup, dimensions=500 * size) as store:
            store.add_clique(["hub", *(f"{backup.stem}{number}" for number in range(9 * size))])
    shutil.copy(backups[0], path)
    with (
        ProcessPoolExecutor(4, multiprocessing.get_context("spawn")) as pool,
        Store.open(path) as store,
    ):
        jobs = [pool.submit(_follower, path, number % 2 == 1, stop) for number in range(4)]
        try:
            while len(list(folder.glob("*.ready"))) < 4 and not any(job.done() for job in jobs):
                time.sleep(0.05)
            for _ in range(turns):
                backup = rng.choice(backups)
                if rng.random() < 0.5:
                    store.restore(backup)
                else:
                    Path(shutil.copy(backup, folder / "moved.db")).replace(path)
                time.sleep(rng.uniform(0, 0.1))
                assert store.neighbors("hub", 1)[0].term[0] == backup.stem
                assert (differences := store.verify()) == [], differences
        finally:
            stop.touch()
        return sum((job.result() for job in jobs), Counter())


def _import(path: Path, lines: int) -> None:
    text = "".join(f"w{number}, w{number + 1}, x{number // 7}\n" for number in range(lines))
    with Store.open(path) as store:
        store.import_file(BytesIO(text.encode()), "solr")


def reads_during_an_import(folder: Path, lines: int) -> dict[str, float]:
    with (
        Store.create(folder / "importing.db") as store,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        store.add_synonym("big", "large")
        job, waits = pool.submit(_import, store.path, lines), []
        while not job.done():
            start = time.perf_counter()
            assert store.neighbors("big")[0].term == "large"
            waits.append(time.perf_counter() - start)
            time.sleep(0.002)
        job.result()
    return {"reads": len(waits), "slowest, ms": round(1000 * max(waits), 1)}


def growth(folder: Path, edits: int) -> list[int]:
    """The kilobytes in use, history aside, after each fifth of the adds and removes."""
    sizes = []  # The names come round again, since each removal stays as a correction.
    with Store.create(folder / "growing.db") as store:
        for turn in range(edits // 4):
            a, b, new = f"t{turn % 50}", f"t{50 + turn % 47}", f"new {turn % 40}"
            store.add_synonym(a, b)
            store.add_synonym(a, new)
            store.remove_synonym(a, b)
            store.remove_term(new)
            if (turn + 1) % (edits // 20) == 0:
                ((history,),) = store.sql(
                    "SELECT sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name)"
                    " WHERE tbl_name IN ('nw_journal', 'nw_revisions', 'nw_past_mentions')"
                )
                sizes.append((store.info().bytes - history) // 1000)
        assert store.verify() == []
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--edits", type=int, default=100_000)
    parser.add_argument("--replacements", type=int, default=200)
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        print("Sharing:", sharing(Path(name), args.seconds))
        print("Amid restores and moves:", dict(replacing(Path(name), args.replacements)))
        print("During an import:", reads_during_an_import(Path(name), 200_000))
        print("Kilobytes, history aside:", growth(Path(name), args.edits))


if __name__ == "__main__":
    main()

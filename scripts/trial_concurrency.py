"""Four writers and four readers on one store, each a process, with both servers among them.

Every edit adds three new terms as one clique, so a reader who sees one or two saw half an edit.
"""

import argparse
import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from local_server import AUTHORIZATION, served

from benchmarks.writing import Editor
from nearword import Store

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

        ways: dict[str, Add] = {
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
    with served(path) as address, ProcessPoolExecutor(8, context) as pool:
        shared = path, address, time.time() + seconds
        writers = {
            n: pool.submit(writer, n, *shared) for n in ("python", "batch", "command", "http")
        }
        readers = {n: pool.submit(reader, n, *shared) for n in ("python", "http", "lsp", "backup")}
        added = {name: job.result() for name, job in writers.items()}
        looks = {f"reads by {name}": job.result() for name, job in readers.items()}
    with Store.open(path) as store:
        for name, terms in added.items():
            assert store.terms(name) == sorted(terms), f"{name} lost an edit"
        assert store.verify() == []
    return {f"edits by {name}": len(terms) // 3 for name, terms in added.items()} | looks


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
    sizes = []
    with Store.create(folder / "growing.db") as store:
        for turn in range(edits // 4):
            a, b, new = f"t{turn % 50}", f"t{50 + turn % 47}", f"new {turn}"
            store.add_synonym(a, b)
            store.add_synonym(a, new)
            store.remove_synonym(a, b)
            store.remove_term(new)
            if (turn + 1) % (edits // 20) == 0:
                ((history,),) = store.sql(
                    "SELECT sum(pgsize) FROM dbstat WHERE name IN ('nw_journal', 'nw_revisions')"
                )
                sizes.append((store.info().bytes - history) // 1000)
        assert store.verify() == []
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--edits", type=int, default=100_000)
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        print("Sharing:", sharing(Path(name), args.seconds))
        print("During an import:", reads_during_an_import(Path(name), 200_000))
        print("Kilobytes, history aside:", growth(Path(name), args.edits))


if __name__ == "__main__":
    main()

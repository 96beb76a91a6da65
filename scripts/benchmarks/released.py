"""This version beside an earlier one. Each runs in a process of its own, and they take turns."""

import json
import os
import random
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.measure import Result, faster, tenfold_file, within

WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base, which both versions read alike.

# Each line asks for a method of the store, or for a new store. The answer is seconds, and a result.
_WORKER = """
import json, sys, time
from nearword import Store
for line in sys.stdin:
    name, arguments = json.loads(line)
    start = time.perf_counter()
    if name == "new":
        store = Store.create(arguments[0], *arguments[2:])
        start = time.perf_counter()
        found = store.import_file(arguments[1])
    else:
        found = getattr(store, name)(*arguments)
    print(json.dumps([time.perf_counter() - start, found if name == "sql" else None]), flush=True)
"""


class Versions:
    """The two processes: ours, then the earlier one."""

    def __init__(self, args: Namespace, stack: ExitStack) -> None:
        self._scratch, self._made = args.scratch, 0
        earlier = os.environ | {"PYTHONPATH": str(args.released)}
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._workers = [
            stack.enter_context(
                subprocess.Popen([sys.executable, "-P", "-c", _WORKER], env=env, **pipes)
            )
            for env in (None, earlier)
        ]

    def ask(self, version: int, name: str, *arguments: object) -> tuple[float, Any]:
        worker = self._workers[version]
        print(json.dumps([name, arguments], default=str), file=worker.stdin, flush=True)
        return tuple(json.loads(worker.stdout.readline()))

    def path(self, suffix: str) -> Path:
        self._made += 1
        return self._scratch / f"released-{self._made}{suffix}"

    def new(self, file: Path, *sizes: int) -> tuple[float, float]:
        """Import a file into a new store, on which the later calls work."""
        ours, theirs = (
            self.ask(version, "new", self.path(".db"), file, *sizes)[0] for version in (0, 1)
        )
        return ours, theirs

    def medians(
        self, name: str, calls: Sequence[Sequence[object]], turn: int = 50
    ) -> tuple[float, float]:
        """A turn is long enough for a process to have the processor's caches to itself."""
        spent: tuple[list[float], list[float]] = [], []
        for start in range(0, len(calls), turn):
            for version in (0, 1):
                spent[version].extend(
                    self.ask(version, name, *c)[0] for c in calls[start : start + turn]
                )
        return median(spent[0]), median(spent[1])

    def words(self, rng: random.Random, count: int) -> list[str]:
        plain = "SELECT term FROM terms WHERE term NOT GLOB '*[^a-z]*' AND length(term) > 3"
        return [term for (term,) in rng.sample(sorted(self.ask(1, "sql", plain)[1]), count)]


def run(args: Namespace) -> Iterator[Result]:
    if not args.released:
        yield Result("Beside an earlier version", "skipped: give --released")
        return
    rng = random.Random(args.seed)
    for part in (_french, _english, _tenfold):
        with ExitStack() as stack:
            yield from part(args, Versions(args, stack), rng)
        for file in args.scratch.glob("released-*"):
            file.unlink()


def _french(args: Namespace, both: Versions, rng: random.Random) -> Iterator[Result]:
    imports = [both.new(args.french) for _ in range(3)]
    words = both.words(rng, 4000)
    for name, (ours, theirs) in {
        "French import": tuple(map(median, zip(*imports, strict=True))),
        "`neighbors`": both.medians("neighbors", [[word] for word in words], 500),
        "`add_synonym`": both.medians(
            "add_synonym", [words[at : at + 2] for at in range(0, 1000, 2)]
        ),
    }.items():
        yield within(name, ours, "0.1.0", theirs, 1.1)


def _english(args: Namespace, both: Versions, rng: random.Random) -> Iterator[Result]:
    both.new(WORDNET, 512, 32)
    words = [[word] for word in both.words(rng, 40)]
    rows = [
        ("orthographic_neighbors", both.medians("orthographic_neighbors", words), 5),
        ("blended_neighbors", both.medians("blended_neighbors", words), 5),
        ("propose", both.medians("propose", [[]] * 3), 3),
        ("check", both.medians("check", [[]] * 3), 3),
    ]
    exports = [[both.ask(v, "export_file", both.path(".dat"))[0] for v in (0, 1)] for _ in range(3)]
    rows.append(("export_file", tuple(map(median, zip(*exports, strict=True))), 3))
    if args.data:
        books = sorted((args.data / "corpus").glob("*.txt"))
        both.medians("learn", [[books]])
        paragraphs = [
            each.split() for book in books for each in book.read_text("utf-8").split("\n\n")
        ]
        cues = [[" ".join(each[:12])] for each in rng.sample([p for p in paragraphs if p[12:]], 15)]
        rows.append(("similar_sentences", both.medians("similar_sentences", cues), 5))
    for name, (ours, theirs), by in rows:
        yield faster(f"`{name}`, WordNet 3.0", ours, "0.1.0", theirs, by)


def _tenfold(args: Namespace, both: Versions, rng: random.Random) -> Iterator[Result]:
    both.new(tenfold_file(args))
    renames = [[word, f"new {word}"] for word in both.words(rng, 100)]
    ours, theirs = both.medians("rename_term", renames)
    yield faster("`rename_term`, ten times the French", ours, "0.1.0", theirs, 3)

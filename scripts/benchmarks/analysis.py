"""Whole columns beside loops, the memory of the largest queries, and a book's words."""

import random
import re
import subprocess
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import orjson

from benchmarks.measure import Result, english, faster, french, median, seconds, within
from nearword import Store
from nearword.engine.english.grammar import FUNCTION_WORDS

ROWS = 50_000
# Resident memory at its peak, less what was there before and what the result still holds.
_PEAK = """
import json, sys, scipy.sparse
from nearword import Store
def megabytes(name):
    return int(open("/proc/self/status").read().split(name + ":")[1].split()[0]) / 1000
with Store.open(sys.argv[1]) as store:
    hubs = json.load(sys.stdin)
    store.neighbors(hubs[0])
    before = megabytes("VmRSS")
    result = eval(sys.argv[2])
    print(megabytes("VmHWM") - before - int(sys.argv[3]))
"""
_LARGEST = {  # Each with the megabytes of its result.
    "store.neighbors(hubs[:2000])": 0,
    "store.neighbors(hubs[:2000], without=hubs[2000:])": 0,
    "store.matrix(hubs[:2000])": 128,
    "store.senses('change')": 0,
    "store.senses('change', 'vectors')": 0,
    "store.neighbors_many(hubs)": 3,
}


def run(args: Namespace) -> Iterator[Result]:
    rng = random.Random(args.seed)
    with french(args) as store:
        yield from _columns(store, rng)
    with english(args) as store:
        yield _senses(store)
        yield from _memory(store)
        if args.data:
            yield from _book(store, args.data / "corpus" / "pride-and-prejudice.txt")


def _columns(store: Store, rng: random.Random) -> Iterator[Result]:
    terms = store.terms()
    column = rng.choices(terms, k=ROWS)
    pairs = list(zip(column, rng.choices(terms, k=ROWS), strict=True))
    store.similarities(pairs[:1])  # Importing SciPy is no part of the work.

    def loop() -> None:
        for term in terms:
            store.neighbors(term)

    ours, theirs = _in_turns(lambda: store.neighbors_many(terms), loop)
    yield faster(f"`neighbors_many`, all {len(terms):,} terms", ours, "a loop", theirs, 8)
    ours, theirs = _in_turns(
        lambda: store.similarities(pairs), lambda: [store.similarity(a, b) for a, b in pairs]
    )
    yield faster(f"`similarities`, {ROWS:,} pairs", ours, "a loop", theirs, 10)
    ours, theirs = _in_turns(
        lambda: store.vectors(column), lambda: np.array([store.vector(term) for term in column])
    )
    yield faster(f"`vectors`, {ROWS:,} terms", ours, "a loop", theirs, 10)


def _in_turns(*calls: Callable[[], object]) -> list[float]:
    """Each call's median of five."""
    return np.median([[seconds(call) for call in calls] for _ in range(5)], axis=0).tolist()


def _senses(store: Store) -> Result:
    count = len(store.senses("run", "vectors"))
    ours = median(lambda term: store.senses(term, "vectors"), ["run"] * 3)
    scan = median(lambda term: store.neighbors(term, method="vectors"), ["run"] * 9)
    return within("`senses` of run by vectors", ours, f"{count} scans", count * scan, 1)


def _memory(store: Store) -> Iterator[Result]:
    longest = """SELECT term FROM nw_profiles JOIN nw_terms ON id = term_id
        ORDER BY length(cells) DESC LIMIT 4000"""
    hubs = orjson.dumps([term for (term,) in store.sql(longest)])
    for call, own in _LARGEST.items():
        command = [sys.executable, "-c", _PEAK, store.path, call, str(own)]
        peak = float(subprocess.check_output(command, input=hubs))
        measure = f"`{call.removeprefix('store.')}`, memory beyond the result"
        yield Result(measure, f"{peak:.0f} MB", target="300 MB", met=peak <= 300)


def _book(store: Store, path: Path) -> Iterator[Result]:
    """Words that the book never writes in lower case are names, and no dictionary's business."""
    written = Counter(re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", path.read_text()))
    counts = {word: n for word, n in written.items() if word.islower()}
    words = [word for word in counts if word not in FUNCTION_WORDS]
    found = ~np.isnan(store.similarities(zip(words, words, strict=True)))
    as_written = np.array([word in store for word in words])
    for name, weights in (("distinct words", None), ("words", [counts[word] for word in words])):
        ours, plain = (np.average(each, weights=weights) for each in (found, as_written))
        measure = f"A novel's {name} that are found, names and function words aside"
        yield Result(measure, f"{ours:.1%}", f"as written: {plain:.1%}")

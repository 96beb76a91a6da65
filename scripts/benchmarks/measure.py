"""Clocks, results and stores that the benchmarks share."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from generate import generate

from nearword import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Result:
    """A row of the report. `met` is None for a figure that has no target."""

    measure: str
    ours: str
    against: str = ""
    outcome: str = ""
    target: str = ""
    met: bool | None = None


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def times(call: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    """The seconds that `call` takes on each input."""
    spent = []
    for value in inputs:
        start = time.perf_counter()
        call(value)
        spent.append(time.perf_counter() - start)
    return spent


def median(call: Callable[[T], object], inputs: Iterable[T]) -> float:
    return float(np.median(times(call, inputs)))


def shown(duration: float) -> str:
    return f"{duration:.3g} s" if duration >= 1 else f"{duration * 1000:.3g} ms"


def faster(measure: str, ours: float, peer: str, theirs: float, by: float | None) -> Result:
    """A row whose target is to be `by` times faster than the peer."""
    ratio = theirs / ours
    goal = ("", None) if by is None else (f"{by:g}× faster", ratio >= by)
    outcome = f"{ratio:.3g}× faster" if ratio >= 1 else f"{1 / ratio:.3g}× slower"
    return Result(measure, shown(ours), f"{peer}: {shown(theirs)}", outcome, *goal)


def within(measure: str, ours: float, yardstick: str, theirs: float, most: float | None) -> Result:
    """A row whose target is to take at most `most` times the yardstick."""
    ratio = ours / theirs
    goal = ("", None) if most is None else (f"within {most:.3g}×", ratio <= most)
    return Result(measure, shown(ours), f"{yardstick}: {shown(theirs)}", f"{ratio:.3g}×", *goal)


def french(args: Namespace) -> Store:
    """The store of `args.french`, made once a run in `args.scratch`. Leave it as you found it."""
    path: Path = args.scratch / "french.db"
    if not path.exists():
        with Store.create(path) as store:
            store.import_file(args.french)
    return Store.open(path)


def english(args: Namespace) -> Store:
    """A fresh copy of the built-in store, made once a run. Leave it as you found it."""
    return Store.english(args.scratch / "english.db")


def tenfold_file(args: Namespace) -> Path:
    """A generated thesaurus with the shape of `args.french` and ten times its terms."""
    path: Path = args.scratch / "tenfold.dat"
    if not path.exists():
        generate(args.french, 363_000, path)
    return path

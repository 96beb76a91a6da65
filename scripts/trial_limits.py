"""Pass each limit under a 2 GB memory cap: the refusal is quick, says why and changes nothing."""

import resource
import time
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from nearword import LimitError, Store
from nearword.models import limits


def _import(store: Store, lines: Iterable[str]) -> None:
    store.import_file(BytesIO("\n".join(lines).encode()), "solr")


def _triples(count: int, tag: str = "t") -> list[tuple[str, str]]:
    """Moon and Moser's graph: all pairs but those within a triple. It has 3**count cliques."""
    pairs = combinations(range(3 * count), 2)
    return [(f"{tag}{a}", f"{tag}{b}") for a, b in pairs if a // 3 != b // 3]


def _one_edit_at_a_time(store: Store) -> Iterator[None]:
    for a, b in sorted(_triples(12), key=lambda pair: int(pair[1][1:])):
        yield
        store.add_synonym(a, b)


def _merging_hubs(store: Store) -> Iterator[None]:
    size = limits.LINKS_ON_A_TERM * 2 // 3
    _import(store, (f"{hub}, {word}" for hub in "ab" for word in _group(size, hub)))
    yield
    store.merge_terms("a", "b")


def _group(size: int, tag: str = "w") -> list[str]:
    return [f"{tag}{number}" for number in range(size)]


# Each case is named for its limit. One that yields does so before each step that could be refused.
CASES: dict[str, Callable[[Store], object]] = {
    "term length": lambda store: store.add_synonym("a", "b" * 10**6),
    "note length": lambda store: store.add_synonym("a", "b", note="c" * 10**6),
    "group size": lambda store: store.add_clique(_group(100_000)),
    "links on a term": lambda store: _import(store, (f"hub, {w}" for w in _group(30_000))),
    "pairs from one edit or import": lambda store: _import(
        store, (", ".join(_group(1000, f"g{line}w")) for line in range(100))
    ),
    "cliques on a term": lambda store: _import(store, map(", ".join, _triples(40))),
    "cliques on a term, one edit at a time": _one_edit_at_a_time,
    "cliques from one edit or import": lambda store: _import(
        store, (", ".join(pair) for part in range(100) for pair in _triples(9, f"p{part}t"))
    ),
    "pairs within new cliques": lambda store: _import(
        store, (", ".join([*pair, *_group(100)]) for pair in _triples(9))
    ),
    "group size, in a request": lambda store: store.request(
        lambda: store.add_clique(_group(100_000))
    ),
    "links on a term, by a merge": _merging_hubs,
    "group size, in a rule": lambda store: store.add_rule(_group(10_000, "a"), _group(10_000, "b")),
    "bytes of rows": lambda store: store.sql(
        "WITH t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT zeroblob(n) FROM t"
    ),
    "k is": lambda store: store.neighbors("big", k=10**9),
    "terms were given": lambda store: store.matrix(["big"] * 10**6),
}


def refusal(store: Store, case: str) -> tuple[float, str]:
    """How long the refused step took, and its message."""
    store.add_synonym("big", "large")
    start, before = time.perf_counter(), store.history(1)
    try:
        steps = CASES[case](store)
        for _ in steps if isinstance(steps, Iterator) else ():
            start, before = time.perf_counter(), store.history(1)
    except LimitError as error:
        spent = time.perf_counter() - start
        assert case.split(",")[0] in str(error), error
        assert store.history(1) == before and store.verify() == []
        return spent, str(error)
    raise AssertionError(f"{case}: not refused")


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    with TemporaryDirectory() as folder:
        for number, case in enumerate(CASES):
            with Store.create(Path(folder, f"{number}.db")) as store:
                print("{:5.2f} s  {}".format(*refusal(store, case)), flush=True)


if __name__ == "__main__":
    main()

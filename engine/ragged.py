"""Rows of unequal length laid end to end in one array, and pairs of ids packed in one number."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

NO_INTS: Ints = np.zeros(0, np.int64)
_TRUE = np.ones(1, bool)


def starts(sizes: Ints) -> Ints:
    ends: Ints = sizes.cumsum()
    return ends - sizes


def spans(first: Ints, sizes: Ints) -> Ints:
    """The ranges `first[i] .. first[i] + sizes[i]`, end to end."""
    places = (first - starts(sizes)).repeat(sizes)
    places += np.arange(len(places))
    return places


def cross(left: Ints, left_sizes: Ints, right: Ints, right_sizes: Ints) -> tuple[Ints, Ints]:
    """Every pair of a place in a row's left range and a place in its right range, row by row."""
    fan = right_sizes.repeat(left_sizes)
    return spans(left, left_sizes).repeat(fan), spans(right.repeat(left_sizes), fan)


def blocks(costs: Ints, most: int) -> Iterator[slice]:
    """Consecutive runs of rows that cost at most `most` together. A dearer row runs alone."""
    total = costs.cumsum()
    start = 0
    while start < len(costs):
        spent = total[start] - costs[start]
        stop = max(int(total.searchsorted(spent + most, "right")), start + 1)
        yield slice(start, stop)
        start = stop


def pack(a: NDArray[Any], b: NDArray[Any]) -> Ints:
    """One number for each pair of ids. The numbers sort as the pairs do."""
    pairs: Ints = a.astype(np.int64) << 32 | b
    return pairs


def unpack(pairs: Ints) -> tuple[Ints, Ints]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def firsts(ordered: Ints) -> Mask:
    """True at the first of each run of equal values."""
    mask = np.empty(len(ordered), bool)
    mask[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=mask[1:])
    return mask


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """The distinct values of a sorted array, and how often each comes."""
    edges = np.concatenate([firsts(ordered), _TRUE]).nonzero()[0]
    return ordered[edges[:-1]], edges[1:] - edges[:-1]


def distinct(*parts: NDArray[Any]) -> Ints:
    """The sorted union of the parts."""
    ordered = np.concatenate(parts, dtype=np.int64)
    ordered.sort()
    return ordered[firsts(ordered)]


def find(ordered: Ints, values: NDArray[Any]) -> tuple[Ints, Mask]:
    """Where each value stands in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(values), np.int64), np.zeros(len(values), bool)
    places = np.minimum(ordered.searchsorted(values), len(ordered) - 1)
    return places, ordered[places] == values


def among(values: NDArray[Any], ordered: Ints) -> Mask:
    return find(ordered, values)[1]


def look_up(ordered: Ints, answers: NDArray[Any], values: NDArray[Any]) -> Ints:
    """The answer that goes with each value, or 0 for a value that `ordered` lacks."""
    places, found = find(ordered, values)
    result = np.zeros(len(values), np.int64)
    result[found] = answers[places[found]]
    return result


def highest(scores: NDArray[Any], k: int) -> Ints:
    """Where the `k` highest scores stand, best first; of equal ones, the earlier. NaN is last."""
    minus = -scores
    if not 0 < k < len(scores):
        return minus.argsort(kind="stable")[:k]
    top: Ints = (~(minus > np.partition(minus, k - 1)[k - 1])).nonzero()[0]
    return top.take(minus[top].argsort(kind="stable")[:k])

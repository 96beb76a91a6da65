"""The nearest of many int8 vectors to a few queries, in one pass over the vectors."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import NO_INTS, Floats, Ints, Mask
from nearword.engine.space import algebra
from nearword.engine.space.algebra import Matrix
from nearword.engine.space.projection import quantize

Int8s = NDArray[np.int8]
Allowed = Callable[[Ints], Mask]
Found = tuple[Ints, Floats]  # Terms and their scores, in no order.

_AT_ONCE = 1 << 21  # Numbers in any temporary array.


class Block(NamedTuple):
    """Some terms' vectors."""

    ids: Ints
    vectors: Int8s
    scales: Floats  # One over each length; 0 for a vector of zeros, which is then near nothing.

    def part(self, start: int, stop: int) -> "Block":
        return Block(self.ids[start:stop], self.vectors[start:stop], self.scales[start:stop])


def scales_of(vectors: Int8s) -> Floats:
    import numkong

    lengths: Floats = np.sqrt(np.asarray(numkong.dot(vectors, vectors)).reshape(-1))
    return np.divide(1, lengths, out=lengths, where=lengths > 0)


def nearest(
    blocks: Iterable[Block],
    queries: Matrix,
    count: int,
    floor: float,
    allowed: Allowed | None = None,
) -> list[Found]:
    """For each query, the `count` terms whose unit vectors have the greatest products with it.

    Only products above `floor` count, and terms that tie for the last place are all given.
    Queries in int8 pick the candidates, which are then scored exactly.
    """
    import numkong

    coarse = quantize(queries)
    steps = np.abs(queries).max(axis=1) / 127
    # Rounding errors point every way, so six deviations bound what they add to any product.
    errors = algebra.lengths(queries - coarse * steps[:, None])
    margins = errors * min(1, 6 / np.sqrt(queries.shape[1])) + 1e-9
    found: list[Found] = [(NO_INTS, np.zeros(0))] * len(queries)
    floors = np.full(len(queries), float(floor))
    rows = max(1, _AT_ONCE // len(queries))
    for block in blocks:
        for start in range(0, len(block.ids), rows):
            ids, vectors, scales = block.part(start, start + rows)
            products = np.asarray(numkong.cdist(vectors, coarse, metric="dot")).T
            if allowed:
                scales = scales.copy()
                scales[scales > 0] *= allowed(ids[scales > 0])
            for at, query in enumerate(queries):
                rough = products[at] * scales
                rough *= steps[at]
                least = max(floors[at], least_of_best(rough, count) - margins[at])
                picked = (rough > least - margins[at]).nonzero()[0]
                picked = picked[scales[picked] > 0]
                if len(picked):
                    scores = algebra.rounded(_products(vectors, picked, query) * scales[picked])
                    found[at] = _best(found[at], (ids[picked], scores), count, floor)
                    floors[at] = max(floor, least_of_best(found[at][1], count))
    return found


def _products(vectors: Int8s, picked: Ints, query: Floats) -> Floats:
    parts = np.array_split(picked, 1 + len(picked) * len(query) // _AT_ONCE)
    return np.concatenate([vectors[part] @ query for part in parts])


def least_of_best(scores: Floats, count: int) -> float:
    return float(np.partition(scores, -count)[-count]) if len(scores) >= count else -np.inf


def _best(old: Found, new: Found, count: int, floor: float) -> Found:
    ids, scores = np.concatenate([old[0], new[0]]), np.concatenate([old[1], new[1]])
    keep = (scores > floor) & (scores >= least_of_best(scores, count))
    return ids[keep], scores[keep]

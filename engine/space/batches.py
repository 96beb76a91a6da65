"""Exact similarities for many terms at once, as products of sparse matrices."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import NO_INTS, Floats, Ints, Mask, blocks, firsts, runs, starts
from nearword.engine.space import algebra
from nearword.engine.space.profiles import ANTONYM, Profiles
from nearword.engine.space.rows import sparse

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_PRODUCTS_AT_ONCE = 1 << 19
_SCORE_BITS = 20  # Of a 32-bit sort key. The others hold the row.
_ROWS_AT_ONCE = 1 << 32 - _SCORE_BITS


class Neighbors(NamedTuple):
    """Each query's neighbours side by side, best first."""

    queries: Ints
    terms: Ints
    scores: Floats
    relations: NDArray[np.int8]
    offensive: Mask

    def take(self, which: NDArray[Any]) -> "Neighbors":
        return Neighbors(*(column[which] for column in self))


def joined(pieces: Iterable[Neighbors]) -> Neighbors:
    none = NO_INTS, NO_INTS, np.zeros(0), np.zeros(0, np.int8), np.zeros(0, bool)
    return Neighbors(*map(np.concatenate, zip(none, *pieces, strict=True)))


def first_few(queries: Ints, count: int) -> Mask:
    """True at the first `count` places of each run of one query."""
    sizes = runs(queries)[1]
    return np.arange(len(queries)) < (starts(sizes) + count).repeat(sizes)


def paired(rows: "csr_array", lengths: Floats, a: Ints, b: Ints) -> Floats:
    """The cosine of the rows `a[i]` and `b[i]`, for each i."""
    sizes, sums = np.diff(rows.indptr), np.empty(len(a))
    for part in blocks(sizes[a] + sizes[b], _PRODUCTS_AT_ONCE):
        sums[part] = rows[a[part]].multiply(rows[b[part]]).sum(axis=1)
    return algebra.rounded(sums / (lengths[a] * lengths[b]))


def nearest(
    asked: Profiles, axes: Ints, strengths: "csr_array", lengths: Floats, ranks: Ints, k: int
) -> Iterator[Neighbors]:
    """The k nearest to each term asked, itself and its antonyms aside, some terms at a time.

    `strengths` has the row of each of `axes`, the coordinates of the profiles asked. `lengths` and
    `ranks` are indexed by id. The lower rank wins a tie, and a term of rank 0 is ruled out.
    """
    cells, places = asked.cells, np.empty(len(lengths), np.int32)
    places[axes] = np.arange(len(axes))
    places = places.take(cells["term"])
    queries = sparse(asked.values() * cells["weight"], places, asked.sizes, len(axes))
    codes = sparse(cells["relation"].copy(), cells["term"].copy(), asked.sizes, len(lengths))
    first = starts(asked.sizes)
    counts = k + 1 + np.add.reduceat(codes.data == ANTONYM, first, dtype=np.int64)
    costs = np.add.reduceat(np.diff(strengths.indptr).take(places), first, dtype=np.int64)
    scales = np.divide(1, lengths, out=np.zeros(len(lengths), np.float32), where=ranks > 0)
    for part in blocks(costs + _PRODUCTS_AT_ONCE // _ROWS_AT_ONCE, _PRODUCTS_AT_ONCE):
        rows, terms, sums = _leaders(queries[part] @ strengths, scales, counts[part])
        if not len(rows):
            continue
        owners = asked.ids[part][rows]
        scores = algebra.rounded(sums / (lengths[terms] * lengths[owners]))
        relations = codes[part][rows, terms]
        order = _in_order(rows, scores, ranks[terms])
        order = order[((terms != owners) & (relations != ANTONYM) & (scores > 0))[order]]
        found = Neighbors(owners, terms, scores, relations, np.zeros(len(rows), bool))
        yield found.take(order[first_few(rows[order], k)])


def _leaders(
    products: "csr_array", scales: NDArray[Any], counts: Ints
) -> tuple[Ints, Ints, Floats]:
    """Row, column and value of the `counts` highest of each row, once its columns are scaled.

    Only positive values count. Those that tie or come close are given too. Positive floats sort as
    their bits do, so one sort of small whole numbers serves all rows.
    """
    sizes = np.diff(products.indptr).astype(np.int64)
    rough = products.data.astype(np.float32)
    rough *= scales.take(products.indices)
    keys = np.maximum(rough.view(np.int32), 0).view(np.uint32)
    keys >>= 31 - _SCORE_BITS
    bases = np.arange(len(sizes), dtype=np.uint32) << _SCORE_BITS
    keys |= bases.repeat(sizes)
    last = np.sort(keys)[starts(sizes) + np.maximum(sizes - counts, 0)]
    # One step lower, since rounding may have put equal values on the two sides of a step.
    places = (keys >= (np.maximum(last, bases + 2) - 1).repeat(sizes)).nonzero()[0]
    rows = (keys[places] >> _SCORE_BITS).astype(np.int64)
    return rows, products.indices[places].astype(np.int64), products.data[places]


def _in_order(rows: Ints, scores: Floats, ranks: Ints) -> Ints:
    """The order by row, then by falling score, then by rank. Scores have twelve places."""
    keys = rows << 40 | np.rint((1 - scores) * 1e12).astype(np.int64)
    order: Ints = keys.argsort()
    tied: Ints = firsts(keys[order]).cumsum() << 32 | ranks[order]
    return order[tied.argsort(kind="stable")]

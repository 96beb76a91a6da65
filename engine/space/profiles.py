"""Profiles: term vectors before projection, as sparse rows of whole numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, pack, spans, starts
from nearword.models.entries import RELATIONS, Relation

# The columns of a cell in term i's row: the term j, `n_ij - 2 * a_ij`, `w_j`, and what j is to i.
TERM, COUNT, WEIGHT, RELATION = range(4)
CELL_TYPE = np.dtype("<i4")
CELL_BYTES = 4 * CELL_TYPE.itemsize

RELATION_OF_CODE: tuple[Relation | None, ...] = (None, *RELATIONS[:-1])
CODE_OF_RELATION = {relation: code for code, relation in enumerate(RELATION_OF_CODE)}
ANTONYM = CODE_OF_RELATION["antonym"]  # Every greater code is a link.


def weights(clique_counts: Ints) -> Ints:
    """`max(1, 18 - floor(log2(df)))`: idf against a fixed reference size, in whole steps."""
    return np.maximum(1, 19 - np.frexp(clique_counts)[1].astype(np.int64))


class Profiles(NamedTuple):
    """The rows of the terms `ids`, ascending. Each row's cells ascend by term, and none is zero."""

    ids: Ints
    sizes: Ints
    cells: NDArray[np.int32]  # (sum of sizes, 4)

    @classmethod
    def from_blobs(cls, ids: Ints, blobs: Sequence[bytes]) -> "Profiles":
        sizes = np.array([len(blob) // CELL_BYTES for blob in blobs], np.int64)
        return cls(ids, sizes, np.frombuffer(b"".join(blobs), CELL_TYPE).reshape(-1, 4))

    def blobs(self) -> list[bytes]:
        whole = self.cells.astype(CELL_TYPE, copy=False).tobytes()
        ends = (self.sizes.cumsum() * CELL_BYTES).tolist()
        return [whole[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def owners(self) -> Ints:
        """For each cell, the term whose row holds it."""
        return self.ids.repeat(self.sizes)

    def pairs(self) -> Ints:
        return pack(self.owners(), self.cells[:, TERM])

    def values(self) -> Floats:
        """`P_i[j]` for each cell."""
        return np.multiply(self.cells[:, COUNT], self.cells[:, WEIGHT], dtype=np.float64)

    def norms(self) -> Floats:
        squares = np.add.reduceat(np.square(self.values()), starts(self.sizes))
        return np.sqrt(squares, dtype=np.float64)

    def take(self, rows: Ints) -> "Profiles":
        """The rows at these positions."""
        sizes = self.sizes[rows]
        places = spans(starts(self.sizes)[rows], sizes)
        return Profiles(self.ids[rows], sizes, self.cells.take(places, axis=0))

    def joined(self, other: "Profiles") -> "Profiles":
        """These rows and those of other terms, in order."""
        if not len(other.ids):
            return self
        both = Profiles(
            np.concatenate([self.ids, other.ids]),
            np.concatenate([self.sizes, other.sizes]),
            np.concatenate([self.cells, other.cells]),
        )
        return both.take(both.ids.argsort())


def gather(
    rows: Profiles, amounts: Sequence[NDArray[Any]], slots: Ints
) -> tuple[Ints, list[NDArray[Any]]]:
    """Add up each array of amounts, one for each cell, by the cell's term.

    Terms whose first sum is zero are left out. `slots`, scratch space that every id can index,
    saves a sort.
    """
    terms = rows.cells[:, TERM].astype(np.int64)
    slots[terms] = np.arange(len(terms))
    bins = slots[terms]
    sums = [np.bincount(bins, each) for each in amounts]
    used = (sums[0] != 0).nonzero()[0]
    return terms[used], [each[used] for each in sums]


def products(rows: Profiles, weighted: Floats, slots: Ints) -> tuple[Ints, Floats]:
    """The terms k within two hops of a query q, and each `q · P_k`.

    `rows` are those of the terms j where q isn't zero, and `weighted` holds `q[j] * w_j`. Counts
    are symmetric, so j's row also says which profiles have a j coordinate, and how large.
    """
    ids, (sums,) = gather(rows, [weighted.repeat(rows.sizes) * rows.cells[:, COUNT]], slots)
    return ids, sums

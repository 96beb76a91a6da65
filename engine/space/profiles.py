"""Profiles: term vectors before projection, as sparse rows of whole numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, pack, spans, starts
from nearword.models.entries import RELATIONS, Relation

# A cell of term i's row. `P_i[j]` is its strength times its weight.
CELL = np.dtype(
    [
        ("term", "<i4"),  # j
        ("strength", "<i4"),  # What entries give the pair, plus its cliques if it is `counted`.
        ("cliques", "<i4"),  # n_ij
        ("weight", "i1"),  # w_j
        ("relation", "i1"),  # The code of what j is to i.
        ("direction", "i1"),  # 1 if a rule leads only from i to j, -1 if only from j to i, else 0.
        ("counted", "?"),
    ]
)
_CELL_BYTES = CELL.itemsize
Cells = NDArray[np.void]
ONE = 64  # The strength of one shared clique.

# Code 0 is a term's own cell, and -1 an association. Every code above an antonym's is a link.
RELATION_OF_CODE: tuple[Relation | None, ...] = (None, *RELATIONS)
CODE_OF_RELATION = {relation: code for code, relation in enumerate(RELATION_OF_CODE)}
ANTONYM = CODE_OF_RELATION["antonym"]
ASSOCIATION = CODE_OF_RELATION["association"] = -1


def weights(clique_counts: Ints) -> Ints:
    """`max(1, 18 - floor(log2(df)))`: idf against a fixed reference size, in whole steps."""
    return np.maximum(1, 19 - np.frexp(clique_counts)[1].astype(np.int64))


class Profiles(NamedTuple):
    """The rows of the terms `ids`, ascending. Each row's cells ascend by term, and none is zero."""

    ids: Ints
    sizes: Ints
    cells: Cells  # The rows, end to end.

    @classmethod
    def from_blobs(cls, ids: Ints, blobs: Sequence[bytes]) -> "Profiles":
        sizes = np.array([len(blob) // _CELL_BYTES for blob in blobs], np.int64)
        return cls(ids, sizes, np.frombuffer(b"".join(blobs), CELL))

    def blobs(self) -> list[bytes]:
        whole = self.cells.tobytes()
        ends = (self.sizes.cumsum() * CELL.itemsize).tolist()
        return [whole[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def owners(self) -> Ints:
        """For each cell, the term whose row holds it."""
        return self.ids.repeat(self.sizes)

    def pairs(self) -> Ints:
        return pack(self.owners(), self.cells["term"])

    def values(self) -> Floats:
        """`P_i[j]` for each cell."""
        values: Floats = np.multiply(self.cells["strength"], self.cells["weight"], dtype=float)
        return values

    def norms(self) -> Floats:
        squares = np.add.reduceat(np.square(self.values()), starts(self.sizes))
        return np.sqrt(squares, dtype=np.float64)

    def links(self) -> Ints:
        """How many links each term has."""
        return np.add.reduceat(self.cells["relation"] > ANTONYM, starts(self.sizes), dtype=np.int64)

    def take(self, rows: Ints) -> "Profiles":
        """The rows at these positions."""
        sizes = self.sizes[rows]
        places = spans(starts(self.sizes)[rows], sizes)
        return Profiles(self.ids[rows], sizes, self.cells.take(places))

    def joined(self, other: "Profiles") -> "Profiles":
        """These rows and those of other terms, in order."""
        if not len(other.ids):
            return self
        both = Profiles(
            np.concatenate([self.ids, other.ids]),
            np.concatenate([self.sizes, other.sizes]),
            np.frombuffer(self.cells.tobytes() + other.cells.tobytes(), CELL),
        )
        return both.take(both.ids.argsort())


def gather(
    rows: Profiles, amounts: Sequence[NDArray[Any]], slots: Ints
) -> tuple[Ints, list[NDArray[Any]]]:
    """Add up each array of amounts, one for each cell, by the cell's term.

    Terms whose first sum is zero are left out. `slots`, scratch space that every id can index,
    saves a sort.
    """
    terms = rows.cells["term"].astype(np.int64)
    slots[terms] = np.arange(len(terms))
    bins = slots[terms]
    sums = [np.bincount(bins, each) for each in amounts]
    used = (sums[0] != 0).nonzero()[0]
    return terms[used], [each[used] for each in sums]


def sums_by_id(rows: Profiles, factors: Floats, size: int) -> Floats:
    """For each id below `size`, its strengths in the rows, each times its row's factor, added."""
    amounts = factors.repeat(rows.sizes)
    amounts *= rows.cells["strength"]
    return np.bincount(rows.cells["term"], amounts, size)  # type: ignore[return-value]

"""Positions as vectors a measured distance apart (Cohen et al., sections 3.2 and 4)."""

from collections.abc import Callable

import numpy as np

from nearword.engine.ragged import Floats, Ints, firsts, pack, spans, unpack
from nearword.engine.spelling.architectures import Architecture, Vectors

# Each takes evenly spaced marks from 0 to 1 and gives their angles from the first demarcator.
SPACINGS: dict[str, Callable[[Floats], Floats]] = {
    "angle": lambda marks: marks * (np.pi / 2),
    # Figure 2, left: marks on the vertical axis, carried across to the circle.
    "momentum": np.arcsin,
    # Figure 2, right: marks on a tangent, normalised. The paper gives no length; ours is two radii.
    "tangent": lambda marks: np.arctan(2 * marks),
    # The same with the line that joins the two ends.
    "chord": lambda marks: np.arctan2(marks, 1 - marks),
    # Ours. Long steps mid-word lift a transposition clear of the complex architecture's noise.
    "wide": lambda marks: np.arctan2(marks**2, (1 - marks) ** 2),
}


def ends(space: Architecture, level: str) -> tuple[Vectors, Vectors]:
    """D(alpha) and D(omega), which are orthogonal. Each `level` has two of its own."""
    start = space.elemental(f"\0{level} alpha")
    return start, space.orthogonal(space.elemental(f"\0{level} omega"), start)


def demarcators(space: Architecture, count: int, level: str, spacing: str = "angle") -> Vectors:
    """`count` vectors from D(alpha) to D(omega)."""
    start, end = ends(space, level)
    turns = SPACINGS[spacing](np.linspace(0, 1, count)) / (np.pi / 2)
    return np.array([space.between(start, end, turn) for turn in turns.tolist()])


def positions(sizes: Ints, spacing: str = "angle") -> Vectors:
    """Each place of each sequence, as its demarcator's shares of D(alpha) and D(omega): (2, n)."""
    marks = spans(np.ones_like(sizes), sizes) / (sizes + 1).repeat(sizes)
    angles = SPACINGS[spacing](marks).astype(np.float32)
    return np.array([np.cos(angles), np.sin(angles)])


class Sequences:
    """Sequences of symbols, compared as if their elemental vectors were exactly orthogonal.

    Evenly spaced real demarcators lie in one plane, so a sequence's vector has just two coordinates
    for each symbol: the sums of the cosines and of the sines of its positions. Cosines taken there
    carry no noise and need no vectors of full length, which makes them the way to a shortlist.
    """

    def __init__(self, symbols: Ints, sizes: Ints) -> None:
        """`symbols` holds the sequences end to end."""
        self.count = len(sizes)
        pairs = pack(symbols, np.arange(self.count).repeat(sizes))
        order = pairs.argsort(kind="stable")
        starts = firsts(pairs[order]).nonzero()[0]
        # By symbol, so that a query reads only the sequences that share one with it.
        self._symbols, self._rows = (each.astype(np.int32) for each in unpack(pairs[order[starts]]))
        self._plane = np.add.reduceat(positions(sizes).take(order, axis=1), starts, axis=1)
        lengths = np.sqrt(np.bincount(self._rows, (self._plane**2).sum(axis=0), self.count))
        self._plane /= lengths[self._rows]

    def cosines(self, symbols: Ints) -> Vectors:
        """The cosine of each sequence with one more."""
        query = Sequences(symbols, np.array([len(symbols)]))
        first, last = (
            self._symbols.searchsorted(query._symbols, side) for side in ("left", "right")
        )
        cosines = np.zeros(self.count, np.float32)
        for own, theirs in zip(map(slice, first, last), query._plane.T, strict=True):
            products = np.einsum("i,ij->j", theirs, self._plane[:, own])  # `@` may start threads.
            np.add.at(cosines, self._rows[own], products)
        return cosines

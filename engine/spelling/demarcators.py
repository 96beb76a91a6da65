"""Positions as vectors a measured distance apart (Cohen et al., sections 3.2 and 4)."""

from collections.abc import Callable

import numpy as np

from nearword.engine.ragged import Floats, Ints, firsts, pack, spans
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


def demarcators(space: Architecture, count: int, level: str, spacing: str = "angle") -> Vectors:
    """`count` vectors from D(alpha) towards D(omega). Each `level` has two ends of its own."""
    start = space.elemental(f"\0{level} alpha")
    end = space.orthogonal(space.elemental(f"\0{level} omega"), start)
    turns = SPACINGS[spacing](np.linspace(0, 1, count)) / (np.pi / 2)
    return np.array([space.between(start, end, turn) for turn in turns.tolist()])


class Sequences:
    """Sequences of symbols, compared as if their elemental vectors were exactly orthogonal.

    Evenly spaced real demarcators lie in one plane, so a sequence's vector has just two coordinates
    for each symbol: the sums of the cosines and of the sines of its positions. Cosines taken there
    carry no noise and need no vectors of full length, which makes them the way to a shortlist.
    """

    def __init__(self, symbols: Ints, sizes: Ints) -> None:
        """`symbols` holds the sequences end to end."""
        self.count = len(sizes)
        places = spans(np.ones_like(sizes), sizes)
        angles = (places / (sizes + 1).repeat(sizes) * (np.pi / 2)).astype(np.float32)
        pairs = pack(np.arange(self.count).repeat(sizes), symbols)
        order = pairs.argsort(kind="stable")
        starts = firsts(pairs[order]).nonzero()[0]
        pairs = pairs[order[starts]]
        self.rows, self.symbols = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
        self.plane = np.array([np.add.reduceat(f(angles)[order], starts) for f in (np.cos, np.sin)])
        self.lengths = np.sqrt(np.bincount(self.rows, (self.plane**2).sum(axis=0), self.count))

    def cosines(self, symbols: Ints) -> Floats:
        """The cosine of each sequence with one more."""
        query = Sequences(symbols, np.array([len(symbols)]))
        shared = np.isin(self.symbols, query.symbols, kind="table").nonzero()[0]
        theirs = query.plane[:, query.symbols.searchsorted(self.symbols[shared])]
        products = (self.plane[:, shared] * theirs).sum(axis=0)
        dots = np.bincount(self.rows[shared], products, self.count)
        return np.asarray(dots / np.maximum(self.lengths * query.lengths, 1e-12))

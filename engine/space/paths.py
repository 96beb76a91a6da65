"""Shortest chains of links (Delpech and Ploux, section 2.6.3)."""

from collections.abc import Callable

import numpy as np

from nearword.engine.ragged import Ints

Steps = Callable[[Ints], Ints]  # The terms that any of some terms is linked to.

_TERMS_AT_ONCE = 1_000


def shortest_path(start: int, end: int, steps: Steps, pick: Callable[[Ints], int]) -> list[int]:
    """A shortest path, ends included; empty if there is none. `pick` chooses among equal steps.

    The search goes outward from both ends, always widening the smaller front.
    """
    rings = [np.array([start])], [np.array([end])]  # Each side's terms, by their distance.
    while not len(met := np.intersect1d(rings[0][-1], rings[1][-1], assume_unique=True)):
        side = rings[len(rings[1][-1]) < len(rings[0][-1])]
        parts = np.array_split(side[-1], 1 + len(side[-1]) // _TERMS_AT_ONCE)
        reached = np.concatenate([np.unique(steps(part)) for part in parts])
        side.append(np.setdiff1d(reached, np.concatenate(side[-2:])))
        if not len(side[-1]):
            return []
    path = [pick(met)]
    for side in rings:
        for ring in reversed(side[:-1]):
            path.append(pick(np.intersect1d(steps(np.array(path[-1:])), ring)))
        path.reverse()
    return path[::-1]

"""Agglomerative clustering (Delpech and Ploux, section 3.2), by the nearest-neighbour chain."""

from typing import Literal

import numpy as np

from nearword.engine.space.algebra import Matrix

Linkage = Literal["average", "single"]


def cluster(similarities: Matrix, threshold: float, linkage: Linkage) -> list[list[int]]:
    """Merge clusters while two are more similar than `threshold`. Returns rows, largest first.

    Two clusters are as similar as their pairs on `average`, or as their `single` closest pair: the
    paper's nearest-neighbour clustering.
    """
    between = similarities.copy()
    np.fill_diagonal(between, -np.inf)
    open_ = {row: [row] for row in range(len(between))}
    closed: list[list[int]] = []
    chain: list[int] = []
    while open_:
        if not chain:
            chain.append(next(iter(open_)))
        tip = chain[-1]
        row = between[tip]
        nearest = int(row.argmax())
        if row[nearest] <= threshold:  # No merge can bring another cluster any closer.
            closed.append(sorted(open_.pop(chain.pop())))
        elif len(chain) > 1 and row[chain[-2]] >= row[nearest]:
            other = chain[-2]
            del chain[-2:]
            if linkage == "single":
                merged = np.maximum(row, between[other])
            else:
                share = len(open_[tip]) / (len(open_[tip]) + len(open_[other]))
                merged = share * row + (1 - share) * between[other]
            merged[other] = -np.inf
            between[other] = between[:, other] = merged
            open_[other] += open_.pop(tip)
        else:
            chain.append(nearest)
            continue
        between[:, tip] = -np.inf
    return sorted(closed, key=lambda rows: (-len(rows), rows[0]))

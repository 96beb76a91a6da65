"""Grouping a word's linked terms into senses, and subtracting some (Delpech and Ploux, 3.2)."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats
from nearword.engine.space.algebra import Matrix
from nearword.engine.space.clustering import Linkage, cluster
from nearword.models.entries import PARTS_OF_SPEECH
from nearword.models.parts import pos_bits

COHORT_SIMILARITY = 0.25
THRESHOLDS = {"average": 0.1, "single": 0.4}  # Single links chain, so they need to be stronger.
_FAINT_SIMILARITY = 0.02  # A term that is no closer than this to a sense has nothing to do with it.


def grouped(
    count: int,
    stated: Sequence[list[int]],
    similarities: Callable[[], Matrix],
    threshold: float,
    linkage: Linkage,
) -> list[list[int]]:
    """Of `count` rows: those of each stated sense, then clusters of the others, largest first.

    A row that no sense states joins the one that it is closest to, if it is close enough.
    """
    groups = [list(rows) for rows in stated]
    if not (loose := sorted({*range(count)}.difference(*stated))):
        return groups
    between = similarities()
    if not stated:
        return cluster(between, threshold, linkage)
    apart: list[int] = []
    closeness = np.array([between[np.ix_(loose, rows)].mean(axis=1) for rows in stated]).T
    for row, to_senses in zip(loose, closeness, strict=True):
        (groups[to_senses.argmax()] if to_senses.max() > threshold else apart).append(row)
    clusters = cluster(between[np.ix_(apart, apart)], threshold, linkage)
    return groups + [[apart[at] for at in rows] for rows in clusters]


def part_of_speech(head: int, members: NDArray[np.uint8]) -> str | None:
    """That of the head word's which its cluster has most. Both come as bits, as in `pos_bits`."""
    unsaid = pos_bits(None)
    votes = {name: 0.0 for name in PARTS_OF_SPEECH if head & pos_bits(name)}
    for parts in members.tolist():
        if parts & unsaid != unsaid:
            shared = [name for name in votes if parts & pos_bits(name)]
            for name in shared:
                votes[name] += 1 / len(shared)
    if len(votes) == 1 or any(votes.values()):
        return max(votes, key=votes.__getitem__)
    return None


def named_by(
    terms: set[int], members: Sequence[set[int]], synonyms: Sequence[set[int]]
) -> set[int]:
    """The places of the senses that `terms` name by being in them.

    Senses overlap, so terms that make up a whole sense name it alone, and otherwise a term names
    the senses where it is a synonym, if there are any.
    """
    whole = [at for at, own in enumerate(members) if own <= terms]
    found = {at for at in whole if not any(members[at] < members[other] for other in whole)}
    for term in terms.difference(*(members[at] for at in found)):
        holding = {at for at, own in enumerate(members) if term in own}
        found |= {at for at in holding if term in synonyms[at]} or holding
    return found


def near_to(closeness: Floats) -> set[int]:
    """The senses that an outside term names: those whose cohorts it is in, or else the closest."""
    least = min(COHORT_SIMILARITY, closeness.max())
    return {*((closeness >= least) & (closeness > _FAINT_SIMILARITY)).nonzero()[0].tolist()}


def most_telling(centrality: Floats, links: NDArray[np.uint16]) -> int:
    """Which of a cluster's terms names it best. A rare word is central for lack of other links."""
    return int((centrality * np.log(1.0 + links)).argmax())

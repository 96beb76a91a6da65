"""Links that seem to be missing, by resource allocation, and terms that are cut off.

A pair's score is the sum, over the neighbours that it shares, of one over their number of links.
"""

from typing import NamedTuple

import numpy as np

from nearword.engine.ragged import (
    NO_INTS,
    Floats,
    Ints,
    Mask,
    among,
    blocks,
    find,
    firsts,
    highest,
    pack,
    runs,
    spans,
    starts,
    unpack,
)
from nearword.engine.space.algebra import rounded
from nearword.engine.space.profiles import RELATION_OF_CODE, Profiles, gather
from nearword.models.stopping import check_stop

_PATHS_AT_ONCE = 200_000
_TIES = 1_000  # Pairs kept past the k-th for being as good, since similarity decides among them.
# By code, the relations that suggest synonymy. Terms that share a broader one are just siblings.
LEVEL = np.array(
    [name in ("synonym", "similar", "see_also", "related") for name in RELATION_OF_CODE]
)


class Scored(NamedTuple):
    pairs: Ints  # Packed.
    scores: Floats
    shared: Ints  # How many neighbours.

    def best(self, k: int) -> "Scored":
        """The best k and their ties, best first."""
        top = highest(self.scores, k + _TIES)
        top = top[self.scores[top] >= self.scores[top[:k]].min(initial=np.inf)]
        return Scored(*(column[top] for column in self))


def for_term(term: int, neighbors: Profiles, barred: Ints, slots: Ints) -> Scored:
    """The pairs of a term with all that its level `neighbors` lead to, but the sorted `barred`."""
    level = LEVEL[neighbors.cells["relation"]]
    degrees = np.add.reduceat(level, starts(neighbors.sizes), dtype=np.int64)
    shares = level / np.maximum(degrees, 1).repeat(neighbors.sizes)
    ids, (scores, shared) = gather(neighbors, [shares, level], slots)
    new = ~among(ids, barred)
    pairs = pack(np.full(int(new.sum()), term), ids[new])
    return Scored(pairs, rounded(scores[new]), shared[new].astype(np.int64))


def for_all(links: Ints, barred: Ints, allowed: Mask, k: int) -> Scored:
    """The best k pairs of `allowed` terms and their ties, each with its lesser id first.

    `links` holds the level links in both directions, and `barred` the pairs not to propose, sorted.
    A term can score no more than it would with a twin. So terms are taken in the order of that
    ceiling, each with those before it, until no later one can reach the best k.
    """
    terms, through = unpack(links)
    degrees = np.bincount(terms, minlength=len(allowed))
    useful = allowed[terms] & (degrees[through] > 1)
    terms, through = terms[useful], through[useful]
    ceilings = rounded(np.bincount(terms, 1 / degrees[through], len(allowed)).astype(float))
    order = highest(ceilings, len(ceilings))
    ranks = order.argsort()

    # Each neighbour's list of terms, by rank: a term's partners there are those before it.
    through, ranked = unpack(np.sort(pack(through, ranks[terms])))
    first = starts(np.bincount(through, minlength=len(allowed)))[through]
    earlier = np.arange(len(through)) - first
    by_rank, counts = ranked.argsort(), np.bincount(ranked)
    ends = counts.cumsum()
    found = Scored(NO_INTS, np.zeros(0), NO_INTS)
    for block in blocks(np.bincount(ranked, earlier).astype(np.int64), _PATHS_AT_ONCE):
        check_stop()
        if len(found.pairs) >= k:
            room = ceilings[order[block.start]] - found.scores[k - 1]
            if room < 0 or (room == 0 and len(found.pairs) == k + _TIES):
                break
        steps = by_rank[ends[block.start] - counts[block.start] : ends[block.stop - 1]]
        sizes = earlier[steps]
        a, b = order[ranked[steps]].repeat(sizes), order[ranked[spans(first[steps], sizes)]]
        paths = pack(np.minimum(a, b), np.maximum(a, b))
        new = _summed(paths, (1 / degrees[through[steps]]).repeat(sizes))
        keep = (new.scores >= found.scores[k - 1 :].max(initial=0)).nonzero()[0]
        keep = keep[~among(new.pairs[keep], barred)]
        both = (np.concatenate([x, y[keep]]) for x, y in zip(found, new, strict=True))
        found = Scored._make(both).best(k)
    return found


def _summed(paths: Ints, shares: Floats) -> Scored:
    order = paths.argsort()
    paths = paths[order]
    first = firsts(paths).nonzero()[0]
    sums = np.add.reduceat(shares[order], first) if len(first) else shares
    return Scored(paths[first], rounded(sums), np.diff(first, append=len(paths)))


def cosines(left: Profiles, right: Profiles) -> Floats:
    """The cosine of each row of `left` with the same row of `right`."""
    rows = np.arange(len(left.ids))
    a, b = (pack(rows.repeat(side.sizes), side.cells["term"]) for side in (left, right))
    places, common = find(b, a)
    products = (left.values() * right.values()[places])[common]
    sums = np.bincount(unpack(a[common])[0], products, len(rows))
    return rounded(sums / (left.norms() * right.norms()))


def components(links: Ints, size: int) -> Ints:
    """For each id below `size`, the least one that the packed `links` connect it to."""
    labels = np.arange(size)
    a, b = unpack(links)
    while len(a):
        np.minimum.at(labels, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(roots := labels[labels], labels):
            labels = roots
        a, b = labels[a], labels[b]
        a, b = a[a != b], b[a != b]
    return labels


def islands(ids: Ints, links: Ints, most: int, total: int) -> tuple[Ints, Ints]:
    """The components of up to `most` terms that stand out: their terms end to end, and their sizes.

    Of all `total` terms, `ids` are those with fewer than `most` links, and `links` their packed
    ones. Where a third of all terms are on islands, as in a list of groups, only lone terms count.
    """
    others = unpack(links)[1]
    all_labels = components(links, int(max(ids.max(initial=0), others.max(initial=0))) + 1)
    labels = all_labels[ids]
    sizes = np.bincount(labels, minlength=len(all_labels))
    sizes[all_labels[others[~among(others, ids)]]] = 0
    sizes[sizes > most] = 0
    if sizes.sum() == total and sizes.max() > 1:
        sizes[sizes.argmax()] = 0  # In a tiny dictionary, the largest is the mainland.
    if 3 * sizes[sizes > 1].sum() > total:
        sizes[sizes > 1] = 0
    small = sizes[labels] > 0
    owners, members = unpack(np.sort(pack(labels[small], ids[small])))
    return members, runs(owners)[1]

"""The local update (Delpech and Ploux, section 2.6.3). A full build is an update of nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from nearword.engine.ragged import (
    NO_INTS,
    Ints,
    Mask,
    among,
    blocks,
    cross,
    distinct,
    find,
    look_up,
    pack,
    runs,
    starts,
    unpack,
)
from nearword.engine.space.profiles import ANTONYM, COUNT, RELATION, TERM, WEIGHT, Profiles, weights
from nearword.engine.update.cliques import Budget, Clique, OverflowingError, maximal_cliques
from nearword.models import limits

# Returns the current rows of those of the given ids, ascending, that have one.
ReadProfiles = Callable[[Ints], Profiles]


@dataclass(slots=True)
class Update:
    """All that changes in the derived data."""

    pairs: Ints  # Packed pairs, in both directions, whose relation changes...
    relations: Ints  # ...and the new codes: 0 where the pair goes.
    cliques_added: list[Clique]
    cliques_removed: list[Clique]
    rows: Profiles  # The rows to write.
    moved: Mask  # Along `rows`: whether the vector changes, and not just a relation.
    removed: Ints  # The terms whose rows go.


def update(
    read: ReadProfiles, terms: Ints, removed: Ints, pairs: Ints, relations: Ints, limited: bool
) -> Update:
    """Work out what follows when `terms` exist, `removed` don't, and `pairs` are all their links.

    `pairs` (packed, ascending, both directions) lists every link and antonym pair within `terms`.
    Pairs that reach outside stay as they are. Raises `OverflowingError` if `limited`.
    """
    touched = distinct(terms, removed)
    old = read(touched)
    inside = (old.cells[:, RELATION] > 0) & among(old.cells[:, TERM], touched)
    old_pairs, old_relations = old.pairs()[inside], old.cells[inside, RELATION]
    changed = distinct(pairs, old_pairs)
    before = look_up(old_pairs, old_relations, changed)
    after = look_up(pairs, relations, changed)
    differs = before != after
    changed, before, after = changed[differs], before[differs], after[differs]

    flipped = changed[(before > ANTONYM) != (after > ANTONYM)]
    born = terms[~among(terms, old.ids)]
    old, cliques_added, cliques_removed = _cliques(read, old, flipped, born, removed, limited)

    opposed = 2 * ((before == ANTONYM).astype(np.int64) - (after == ANTONYM))
    steps = _sum(
        [
            (changed, opposed),
            _co_occurrences(cliques_added, 1),
            _co_occurrences(cliques_removed, -1),
        ]
    )
    rows, moved = _rows(read, old, steps, changed, after)
    if limited:
        _check_rows(rows)
    return Update(changed, after, cliques_added, cliques_removed, rows, moved, removed)


def _cliques(
    read: ReadProfiles, old: Profiles, flipped: Ints, born: Ints, removed: Ints, limited: bool
) -> tuple[Profiles, list[Clique], list[Clique]]:
    """The cliques that come and go, and `old` with the rows of all their members.

    Such a clique holds an end of a flipped link, and lies among that link's ends and their common
    neighbours. So one search of that region before, and one after, finds them all.
    """
    roots = distinct(flipped >> 32, born, removed)
    links = _links_of(old, roots)
    was = _adjacency(roots[among(roots, old.ids)], links)
    root_set = set(roots.tolist())
    outside = {term: rest for term, around in was.items() if (rest := around - root_set)}
    a, b = unpack(flipped[among(flipped >> 32, np.fromiter(outside, np.int64))])
    common: set[int] = set()
    for one, other in zip(a.tolist(), b.tolist(), strict=True):
        if one < other and other in outside:
            common |= outside[one] & outside[other]

    region = np.array(sorted(common), np.int64)
    old = old.joined(read(region[~among(region, old.ids)]))
    shared = _adjacency(region, _links_of(old, region))
    cliques_removed = set(maximal_cliques(was | shared, was))
    links = distinct(links[~among(links, flipped)], flipped[~among(flipped, links)])
    now = _adjacency(roots[~among(roots, removed)], links)
    budget = Budget.for_terms(len(roots)) if limited else None
    if limited:
        _check_degrees(now)
    cliques_added = maximal_cliques(now | shared, now, budget)
    return (
        old,
        sorted(c for c in cliques_added if c not in cliques_removed),
        sorted(cliques_removed.difference(cliques_added)),
    )


def _links_of(rows: Profiles, terms: Ints) -> Ints:
    return rows.pairs()[(rows.cells[:, RELATION] > ANTONYM) & among(rows.owners(), terms)]


def _adjacency(terms: Ints, links: Ints) -> dict[int, set[int]]:
    ends = links.searchsorted(terms + 1 << 32).tolist()
    others = links & 0xFFFFFFFF
    # One object for each id: a large graph takes less memory, and sets compare by identity first.
    ids = distinct(others)
    shared = ids.astype(object)[ids.searchsorted(others)].tolist()
    spans = zip(terms.tolist(), [0, *ends], ends, strict=False)
    return {term: set(shared[start:end]) for term, start, end in spans}


def _co_occurrences(cliques: list[Clique], sign: int) -> tuple[Ints, Ints]:
    """Each ordered pair of terms that share a clique, and `sign` times the number they share."""
    sizes = np.fromiter(map(len, cliques), np.int64, len(cliques))
    members, first = np.fromiter(chain.from_iterable(cliques), np.int64), starts(sizes)
    parts = [(NO_INTS, NO_INTS)]
    for block in blocks(sizes * sizes, 1 << 21):
        a, b = cross(first[block], sizes[block], first[block], sizes[block])
        pairs, counts = runs(np.sort(pack(members[a], members[b])))
        parts.append((pairs, sign * counts))
    return parts[-1] if len(parts) <= 2 else _sum(parts)


def _sum(parts: list[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    """Add up sparse vectors, each given as distinct places and amounts. Zeros stay."""
    places = distinct(*(part[0] for part in parts))
    total = np.zeros(len(places), np.int64)
    for where, amounts in parts:
        total[places.searchsorted(where)] += amounts
    return places, total


def _rows(
    read: ReadProfiles, old: Profiles, steps: tuple[Ints, Ints], changed: Ints, relations: Ints
) -> tuple[Profiles, Mask]:
    """The rows that differ once `steps` are added to the counts, and which of their vectors do."""
    owners, others = unpack(steps[0])
    own = owners == others
    own_cells = old.cells[old.owners() == old.cells[:, TERM]]
    terms, cliques = _sum([(old.ids, own_cells[:, COUNT]), (owners[own], steps[1][own])])
    weight = weights(cliques)
    del owners, others

    # A weight that crosses a step reaches every row that has a cell for its term.
    crossed = own_cells[:, WEIGHT] != weight[terms.searchsorted(old.ids)]
    reached = distinct(old.cells[crossed.repeat(old.sizes), TERM])
    old = old.joined(read(reached[~among(reached, old.ids)]))

    old_pairs = old.pairs()
    pairs = distinct(old_pairs, steps[0])
    was = pairs.searchsorted(old_pairs)
    cells = np.zeros((len(pairs), 4), np.int32)
    cells[was] = old.cells
    cells[:, TERM] = pairs & 0xFFFFFFFF
    cells[pairs.searchsorted(steps[0]), COUNT] += steps[1]
    places, found = find(terms, cells[:, TERM])
    cells[found, WEIGHT] = weight[places[found]]
    cells[pairs.searchsorted(changed), RELATION] = relations

    kept = cells[:, COUNT] != 0
    differs, moves = kept.copy(), kept.copy()
    differs[was] = (cells[was] != old.cells).any(axis=1)
    moves[was] = cells[was, COUNT] * cells[was, WEIGHT] != old.values()
    owners = pairs >> 32
    kept &= among(owners, runs(owners[differs])[0])
    rows = Profiles(*runs(owners[kept]), cells.compress(kept, axis=0))
    return rows, among(rows.ids, runs(owners[moves])[0])


def _check_degrees(adjacency: dict[int, set[int]]) -> None:
    if hubs := [term for term, around in adjacency.items() if len(around) > limits.LINKS_ON_A_TERM]:
        raise OverflowingError("links on a term", limits.LINKS_ON_A_TERM, hubs)


def _check_rows(rows: Profiles) -> None:
    crowded = rows.owners()[rows.cells[:, COUNT] > limits.CLIQUES_ON_A_TERM]
    if len(crowded):
        terms = distinct(crowded).tolist()
        raise OverflowingError("cliques on a term", limits.CLIQUES_ON_A_TERM, terms)

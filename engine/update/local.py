"""The local update (Delpech and Ploux, section 2.6.3). A full build is an update of nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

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
    pack,
    runs,
    starts,
    unpack,
)
from nearword.engine.space.profiles import ANTONYM, CELL, ONE, Cells, Profiles, weights
from nearword.engine.update.cliques import Budget, Clique, OverflowingError, maximal_cliques
from nearword.models import limits

_WHOLE = np.dtype((np.void, CELL.itemsize))  # NumPy copies a record field by field, but not this.

# Returns the current rows of those of the given ids, ascending, that have one.
ReadProfiles = Callable[[Ints], Profiles]


@dataclass(slots=True)
class Update:
    """All that changes in links, cliques and profiles."""

    pairs: Ints  # Packed pairs, in both directions, of which the entries say something new...
    stated: Cells  # ...and what they say now. The relation is 0 where the pair goes.
    cliques_added: list[Clique]
    cliques_removed: list[Clique]
    rows: Profiles  # The rows to write.
    moved: Mask  # Along `rows`: whether the vector changes, and not just a relation.
    removed: Ints  # The terms whose rows go.


class Scope(NamedTuple):
    """The terms that an update looks at, as ascending ids."""

    terms: Ints  # Those that exist, and whose mutual pairs may change.
    removed: Ints
    hubs: Ints  # Those of both whose other pairs may change too.
    ends: Ints  # The terms at the far ends of those pairs, before and after.


def update(read: ReadProfiles, scope: Scope, pairs: Ints, stated: Cells, limited: bool) -> Update:
    """Work out what follows when `pairs` are all the pairs in the scope. Others stay as they are.

    `pairs` is packed, ascending and in both directions. `stated` has a cell for each, with only
    what entries say: no term, weight or cliques. Raises `OverflowingError` if `limited`.
    """
    terms, removed, hubs, ends = scope
    touched = distinct(terms, removed)
    old = read(distinct(touched, ends) if len(ends) else touched)
    inside = among(old.cells["term"], touched)
    if len(ends):
        inside &= among(old.ids, touched).repeat(old.sizes)
        inside |= among(old.ids, hubs).repeat(old.sizes) | among(old.cells["term"], hubs)
    inside &= old.cells["relation"] != 0
    old_pairs = old.pairs()[inside]
    changed = distinct(pairs, old_pairs)
    before = _spread(changed, old_pairs, _as_stated(old.cells.compress(inside)))
    after = _spread(changed, pairs, stated)
    differs = _differ(before, after)
    changed, after = changed[differs], after.compress(differs)
    flipped = changed[(before["relation"][differs] > ANTONYM) != (after["relation"] > ANTONYM)]
    del before

    born = terms[~among(terms, old.ids)]
    old, added, gone = _cliques(read, old, flipped, born, removed, limited)
    steps = _sum([_co_occurrences(added, 1), _co_occurrences(gone, -1)])
    rows, moved = _rows(read, old, steps, changed, after)
    if limited:
        _check_rows(rows)
    return Update(changed, after, added, gone, rows, moved, removed)


def _as_stated(cells: Cells) -> Cells:
    """Clear, in place, all that follows from cliques."""
    cells["strength"] -= ONE * cells["cliques"] * cells["counted"]
    cells["term"] = cells["cliques"] = cells["weight"] = 0
    return cells


def _spread(pairs: Ints, some: Ints, cells: Cells) -> Cells:
    """A cell for each of `pairs`: the one given for `some` of them, and an empty one elsewhere."""
    spread = np.zeros(len(pairs), CELL)
    spread.view(_WHOLE)[pairs.searchsorted(some)] = cells.view(_WHOLE)
    return spread


def _differ(cells: Cells, others: Cells) -> Mask:
    halves = cells.view(np.int64) != others.view(np.int64)
    return halves[::2] | halves[1::2]  # type: ignore[no-any-return]


def _cliques(
    read: ReadProfiles, old: Profiles, flipped: Ints, born: Ints, removed: Ints, limited: bool
) -> tuple[Profiles, list[Clique], list[Clique]]:
    """The cliques that come and go, and `old` with the rows of all their members.

    Such a clique holds an end of a flipped link, and lies among that link's ends and their common
    neighbours. So one search of that region before, and one after, finds them all.
    """
    roots = distinct(unpack(flipped)[0], born, removed)
    links = _links_of(old, roots)
    was = _adjacency(roots[among(roots, old.ids)], links)
    root_set = set(roots.tolist())
    outside = {term: rest for term, around in was.items() if (rest := around - root_set)}
    a, b = unpack(flipped[among(unpack(flipped)[0], np.fromiter(outside, np.int64))])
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
    return rows.pairs()[(rows.cells["relation"] > ANTONYM) & among(rows.owners(), terms)]


def _adjacency(terms: Ints, links: Ints) -> dict[int, set[int]]:
    ends = links.searchsorted(pack(terms + 1, np.zeros_like(terms))).tolist()
    others = unpack(links)[1]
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
    read: ReadProfiles, old: Profiles, steps: tuple[Ints, Ints], changed: Ints, stated: Cells
) -> tuple[Profiles, Mask]:
    """The rows that differ once `steps` are added to the cliques, and which of their vectors do."""
    owners, others = unpack(steps[0])
    own = owners == others
    own_cells = old.cells.compress(old.owners() == old.cells["term"])
    terms, cliques = _sum([(old.ids, own_cells["cliques"]), (owners[own], steps[1][own])])
    weight = weights(cliques)
    del owners, others

    # A weight that crosses a step reaches every row that has a cell for its term.
    crossed = own_cells["weight"] != weight[terms.searchsorted(old.ids)]
    reached = distinct(old.cells["term"][crossed.repeat(old.sizes)])
    old = old.joined(read(reached[~among(reached, old.ids)]))

    old_pairs = old.pairs()
    pairs = distinct(old_pairs, steps[0], changed)
    owners, others = unpack(pairs)
    before = _spread(pairs, old_pairs, old.cells)
    cells = _as_stated(before.copy())
    cells.view(_WHOLE)[pairs.searchsorted(changed)] = stated.view(_WHOLE)
    cells["term"], cells["cliques"], cells["weight"] = others, before["cliques"], before["weight"]
    cells["cliques"][pairs.searchsorted(steps[0])] += steps[1]
    places, found = find(terms, others)
    cells["weight"][found] = weight[places[found]]
    _set_strengths(cells, owners, others)

    kept = cells["strength"] != 0
    moves = (cells["strength"] != before["strength"]) | (cells["weight"] != before["weight"])
    kept &= among(owners, runs(owners[_differ(cells, before)])[0])
    rows = Profiles(*runs(owners[kept]), cells.compress(kept))
    return rows, among(rows.ids, runs(owners[moves])[0])


def _set_strengths(cells: Cells, owners: Ints, others: Ints) -> None:
    """Add the cliques that count. A term's own cell counts its cliques if all its links do."""
    own = (owners == others).nonzero()[0]
    weighed = owners[(cells["relation"] > ANTONYM) & ~cells["counted"]]
    plain = ~among(owners[own], weighed)
    cells["counted"][own], cells["strength"][own] = plain, ONE * ~plain
    cells["strength"] += ONE * cells["cliques"] * cells["counted"]


def _check_degrees(adjacency: dict[int, set[int]]) -> None:
    if hubs := [term for term, around in adjacency.items() if len(around) > limits.LINKS_ON_A_TERM]:
        raise OverflowingError("links on a term", limits.LINKS_ON_A_TERM, hubs)


def _check_rows(rows: Profiles) -> None:
    crowded = rows.owners()[rows.cells["cliques"] > limits.CLIQUES_ON_A_TERM]
    if len(crowded):
        terms = distinct(crowded).tolist()
        raise OverflowingError("cliques on a term", limits.CLIQUES_ON_A_TERM, terms)

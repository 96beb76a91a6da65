"""Maximal cliques, by Bron and Kerbosch's search with a pivot."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from nearword.models import limits

Clique = tuple[int, ...]
Adjacency = Mapping[int, set[int]]

_STEPS_PER_CLIQUE = 20  # Dead ends yield nothing, so they are counted apart.


class OverflowingError(Exception):
    """A limit was passed at these terms. The store turns it into a `LimitError` that names them."""

    def __init__(self, limit: str, most: int, terms: Iterable[int]) -> None:
        self.limit, self.most, self.terms = limit, most, list(terms)


@dataclass(slots=True)
class Budget:
    """What one search may find: a crafted graph has exponentially many cliques."""

    cliques: int
    pairs: int

    @classmethod
    def for_terms(cls, count: int) -> "Budget":
        return cls(
            limits.CLIQUES_AT_ONCE + limits.CLIQUES_PER_TERM * count,
            limits.CLIQUE_PAIRS_AT_ONCE + limits.CLIQUE_PAIRS_PER_TERM * count,
        )


def maximal_cliques(
    adjacency: Adjacency, roots: Iterable[int], budget: Budget | None = None
) -> list[Clique]:
    """The maximal cliques that hold a root and lie within the keys of `adjacency`, each sorted.

    The sets may name vertices that aren't keys. Those join no clique, but one that they would
    extend is not maximal. Raises `OverflowingError` past the budget.
    """
    found: list[Clique] = []
    pairs = 0
    waiting = set(adjacency)
    # Small neighbourhoods first: by a hub's turn, most of its neighbours are done with.
    for root in sorted(roots, key=lambda vertex: len(adjacency[vertex])):
        waiting.remove(root)
        candidates = adjacency[root] & waiting
        if not candidates and adjacency[root]:
            continue
        most = len(found) + limits.CLIQUES_ON_A_TERM
        steps = _search(adjacency, root, candidates, adjacency[root] - candidates)
        for step, clique in enumerate(steps):
            if clique:
                found.append(tuple(sorted(clique)))
                pairs += len(clique) * (len(clique) - 1) // 2
            if budget is None:
                continue
            if len(found) > most or step > _STEPS_PER_CLIQUE * limits.CLIQUES_ON_A_TERM:
                around = (root, *adjacency[root])
                raise OverflowingError("cliques on a term", limits.CLIQUES_ON_A_TERM, around)
            if len(found) > budget.cliques:
                raise OverflowingError("cliques from one edit or import", budget.cliques, clique)
            if pairs > budget.pairs:
                raise OverflowingError("pairs within new cliques", budget.pairs, clique)
    return found


def _search(
    adjacency: Adjacency, root: int, candidates: set[int], excluded: set[int]
) -> Iterator[Clique]:
    """Yield each maximal clique, unsorted, and `()` at each dead end."""
    # Within one large group, this spares every root but the first a search of it.
    if any(candidates <= adjacency.get(done, set()) for done in islice(excluded, 1)):
        return
    stack: list[tuple[Clique, set[int], set[int]]] = [((root,), candidates, excluded)]
    while stack:
        clique, candidates, excluded = stack.pop()
        # A candidate linked to all the others joins outright. Of the rest, the best is the pivot.
        covering, others, most, pivot, certain = excluded, len(candidates) - 1, -1, excluded, []
        for vertex in candidates:
            around = adjacency[vertex]
            if covering:
                covering = covering & around
            if (reach := len(candidates & around)) == others:
                certain.append(vertex)
            elif reach > most:
                most, pivot = reach, around
        clique += tuple(certain)
        if covering or most < 0:
            yield () if covering else clique
            continue
        for vertex in certain:
            candidates.remove(vertex)
            excluded &= adjacency[vertex]
        for vertex in candidates - pivot:
            around = adjacency[vertex]
            stack.append(((*clique, vertex), candidates & around, excluded & around))
            candidates.remove(vertex)
            excluded.add(vertex)

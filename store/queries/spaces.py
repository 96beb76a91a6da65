"""The two forms of the semantic space, behind one interface so that the algebra is written once."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from nearword.engine.ragged import Floats, Ints, starts
from nearword.engine.space import algebra, scan
from nearword.engine.space.algebra import Vector
from nearword.engine.space.profiles import Profiles, sums_by_id
from nearword.engine.space.rows import Rows, rows_of, sums_by_term
from nearword.engine.space.scan import Allowed, Found
from nearword.engine.space.seeds import seed_vectors
from nearword.models.checks import checked_choice
from nearword.store.queries.bulk import parts
from nearword.store.queries.held_vectors import all_vectors
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.norms import Norms
from nearword.store.repository import pages
from nearword.store.sqlite import vectors

COHORT_BY_VECTORS = 500  # Terms. With few dimensions, noise alone would put thousands in a cohort.
_PROFILES_AT_ONCE = 1_000
# Past so many cells, and one more for so many ids, it is quicker to keep a sum for every id.
_FEW_CELLS, _IDS_PER_CELL = 2_000, 16
_SHORT_QUERY = 100  # Coordinates.
_SLACK = 0.6  # The share of a cohort's floor that the small coordinates may add.

Search = Callable[[int], Found]  # Gives at least the best so many of those that score above 0.


class Space(Protocol):
    """The vectors of a few terms, in coordinates that are enough for any sum of them."""

    rows: Rows  # One for each term given.

    def axis(self, term: int) -> Vector:
        """The unit vector of one of the terms' own coordinate."""

    def search(self, query: Vector, length: float, allowed: Allowed | None) -> Search:
        """For the allowed terms' cosines with `query`, which has this length."""

    def cohorts(self, groups: Sequence[Ints], floor: float) -> list[Found]:
        """For each group of rows, the terms whose mean similarity to it is above `floor`."""


class Exact:
    """Coordinates are terms: those where any of the profiles isn't zero."""

    def __init__(self, lexicon: Lexicon, norms: Norms, profiles: Profiles) -> None:
        self._lexicon, self._norms = lexicon, norms
        self.rows, self._axes, self._weights = rows_of(profiles, self._norms.lengths[profiles.ids])

    def axis(self, term: int) -> Vector:
        return (self._axes == term).astype(np.float64)  # type: ignore[no-any-return]

    def search(self, query: Vector, length: float, allowed: Allowed | None) -> Search:
        def cosines(ids: Ints, sums: Floats) -> Found:
            if allowed:
                keep = (sums > 0).nonzero()[0]
                keep = keep[allowed(ids[keep])]
                ids, sums = ids[keep], sums[keep]
            divisors = self._norms.lengths[ids]
            divisors *= length
            sums /= divisors
            return ids, sums

        products = self._products(query)
        if isinstance(products, tuple):
            found = cosines(*products)
            return lambda count: found

        def leaders(count: int) -> Found:
            """The query's own terms show a cosine that the best reach, and so a least product."""
            reached = scan.least_of_best(cosines(self._axes, products[self._axes])[1], count)
            least = (reached - 1e-9) * length * _shortest(self._lexicon) if reached > 1e-9 else 0
            ids = (products > least).nonzero()[0]
            return cosines(ids, products[ids])

        return leaders

    def cohorts(self, groups: Sequence[Ints], floor: float) -> list[Found]:
        return [self._above(self.rows.centroid(rows), floor) for rows in groups]

    def _above(self, query: Vector, floor: float) -> Found:
        """A long query's many small coordinates add at most their length to any product.

        So its few large ones find the candidates, whose own profiles then give their products.
        """
        lengths, slack = self._norms.lengths, 0.0
        large = query
        if np.count_nonzero(query) > _SHORT_QUERY:
            large, slack = algebra.without_smallest(query, floor * _SLACK)
        products = self._products(large)
        if isinstance(products, tuple):
            ids, sums = products
        else:
            ids = (products != 0).nonzero()[0]
            sums = products[ids]
        near = sums > (floor - slack - 1e-9) * lengths[ids]
        ids, sums = ids[near], sums[near]
        if slack and len(ids):
            whole = np.zeros(len(lengths))
            whole[self._axes] = query
            read = map(self._lexicon.profiles, parts(ids, _PROFILES_AT_ONCE))
            sums = np.concatenate(
                [
                    np.add.reduceat(each.values() * whole[each.cells["term"]], starts(each.sizes))
                    for each in read
                ]
            )
        scores = algebra.rounded(sums / lengths[ids])
        return ids[scores > floor], scores[scores > floor]

    def _products(self, query: Vector) -> tuple[Ints, Floats] | Floats:
        """Terms and their products with `query`; or, if they are many, the product of every id."""
        axes, weighted = self._axes, query * self._weights
        if len(self.rows.lengths) > 1:
            used = query.nonzero()[0]
            axes, weighted = axes[used], weighted[used]
        size, rows = len(self._norms.lengths), self._lexicon.profiles(axes[:_PROFILES_AT_ONCE])
        if len(axes) <= _PROFILES_AT_ONCE and len(rows.cells) < _FEW_CELLS + size // _IDS_PER_CELL:
            return sums_by_term(rows, weighted, self._norms.slots)
        totals = sums_by_id(rows, weighted[:_PROFILES_AT_ONCE], size)
        for start in range(_PROFILES_AT_ONCE, len(axes), _PROFILES_AT_ONCE):
            part = slice(start, start + _PROFILES_AT_ONCE)
            totals += sums_by_id(self._lexicon.profiles(axes[part]), weighted[part], size)
        return totals


def _shortest(lexicon: Lexicon) -> float:
    """The least length of any profile. The connection keeps it until the norms change."""
    stamp = pages.norms.stamp(lexicon.db)
    if lexicon.kept.get(__name__, (None,))[0] != stamp:
        lengths = lexicon.norms().lengths
        lexicon.kept[__name__] = stamp, float(lengths[lengths > 0].min())
    return float(lexicon.kept[__name__][1])


class Projected:
    """Coordinates are the d dimensions of the stored vectors, and a search passes over them all."""

    def __init__(self, lexicon: Lexicon, norms: Norms, profiles: Profiles) -> None:
        self._lexicon = lexicon
        self.rows = Rows.of(vectors.read(lexicon.db, profiles.ids).astype(np.float64))

    def axis(self, term: int) -> Vector:
        settings, hashes = self._lexicon.settings, self._lexicon.hashes(np.array([term]))
        seed = seed_vectors(hashes, settings.dimensions, settings.nonzeros)
        return algebra.unit(seed.astype(np.float64))[0]  # type: ignore[no-any-return]

    def search(self, query: Vector, length: float, allowed: Allowed | None) -> Search:
        def nearest(count: int) -> Found:
            with all_vectors(self._lexicon) as blocks:
                return scan.nearest(blocks, query[None] / length, count, 0, allowed)[0]

        return nearest

    def cohorts(self, groups: Sequence[Ints], floor: float) -> list[Found]:
        centres = np.array([self.rows.centroid(rows) for rows in groups])
        with all_vectors(self._lexicon) as blocks:
            return scan.nearest(blocks, centres, COHORT_BY_VECTORS, floor)


_SPACES: dict[str, Callable[[Lexicon, Norms, Profiles], Space]] = {
    "exact": Exact,
    "vectors": Projected,
}


def space_of(lexicon: Lexicon, norms: Norms, profiles: Profiles, method: str) -> Space:
    checked_choice(method, _SPACES, "method")
    return _SPACES[method](lexicon, norms, profiles)

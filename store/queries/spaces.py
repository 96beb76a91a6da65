"""The two forms of the semantic space, behind one interface so that the algebra is written once."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from nearword.engine.ragged import Floats, Ints, Mask, distinct
from nearword.engine.space import algebra
from nearword.engine.space.algebra import Matrix, Vector
from nearword.engine.space.profiles import Profiles, products
from nearword.engine.space.projection import quantize
from nearword.engine.space.seeds import seed_vectors
from nearword.models.checks import checked_choice
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite import vectors

Allowed = Callable[[Ints], Mask]


class Space(Protocol):
    """The vectors of a few terms, in coordinates that are enough for any sum of them."""

    vectors: Matrix  # A row for each term given, of any length.

    def axis(self, term: int) -> Vector:
        """The unit vector of one of the terms' own coordinate."""

    def scan(
        self, query: Vector, scale: float, count: int, allowed: Allowed | None = None
    ) -> tuple[Ints, Floats]:
        """Terms whose unit vectors have a positive product with `query / scale`, and the products.

        They come in no order, and include the `count` best of those allowed.
        """


class Exact:
    """Coordinates are terms: those where any of the profiles isn't zero."""

    def __init__(self, lexicon: Lexicon, rows: Profiles) -> None:
        self._lexicon, self._norms = lexicon, lexicon.norms()
        cells = rows.cells
        if len(rows.ids) == 1:
            self._axes, self._weights = cells["term"].astype(np.int64), cells["weight"]
            self.vectors = rows.values()[None]
            return
        self._axes = distinct(cells["term"])
        places = self._axes.searchsorted(cells["term"])
        self._weights = np.empty(len(self._axes), np.int32)
        self._weights[places] = cells["weight"]
        self.vectors = np.zeros((len(rows.ids), len(self._axes)))
        self.vectors[np.arange(len(rows.ids)).repeat(rows.sizes), places] = rows.values()

    def axis(self, term: int) -> Vector:
        return (self._axes == term).astype(np.float64)  # type: ignore[no-any-return]

    def scan(
        self, query: Vector, scale: float, count: int, allowed: Allowed | None = None
    ) -> tuple[Ints, Floats]:
        used = query.nonzero()[0]
        rows = self._lexicon.profiles(self._axes[used])
        ids, sums = products(rows, (query * self._weights)[used], self._norms.slots)
        scores = algebra.rounded(sums / (self._norms.lengths[ids] * scale))
        keep = (scores > 0).nonzero()[0]
        if allowed:
            keep = keep[allowed(ids[keep])]
        return ids[keep], scores[keep]


class Projected:
    """Coordinates are the d dimensions of the stored vectors, and a scan is sqlite-vec's KNN."""

    _MARGIN = 32  # The KNN takes its query in int8 and breaks ties its own way, so ask for more.

    def __init__(self, lexicon: Lexicon, rows: Profiles) -> None:
        self._lexicon = lexicon
        self.vectors = vectors.read(lexicon.db, rows.ids).astype(np.float64)

    def axis(self, term: int) -> Vector:
        settings, hashes = self._lexicon.settings, self._lexicon.hashes(np.array([term]))
        seed = seed_vectors(hashes, settings.dimensions, settings.nonzeros)
        return algebra.unit(seed.astype(np.float64))[0]  # type: ignore[no-any-return]

    def scan(
        self, query: Vector, scale: float, count: int, allowed: Allowed | None = None
    ) -> tuple[Ints, Floats]:
        db, among = self._lexicon.db, None
        if allowed:
            among = self._lexicon.all_ids()
            among = among[allowed(among)]
        ids = vectors.nearest(db, quantize(query[None])[0], count + self._MARGIN, among)
        if not (len(ids) and scale):
            ids = ids[:0]
            return ids, np.zeros(0)
        found = algebra.unit(vectors.read(db, ids).astype(np.float64))
        scores = algebra.rounded(found @ query / scale)
        return ids[scores > 0], scores[scores > 0]


_SPACES: dict[str, Callable[[Lexicon, Profiles], Space]] = {"exact": Exact, "vectors": Projected}


def space_of(lexicon: Lexicon, rows: Profiles, method: str) -> Space:
    checked_choice(method, _SPACES, "method")
    return _SPACES[method](lexicon, rows)

"""The methods that take whole columns of terms, and give arrays."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from nearword.models.results import NeighborColumns
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import bulk, lookup


class Columns(Methods):
    @query
    def vector(self, term: str) -> NDArray[np.float32]:
        """A term's projection, at unit length.

        Raises:
            UnknownTermError: No term fits. `vectors` gives NaN instead.

        >>> store.vector("sofa").shape
        (512,)
        """
        with self._database.reading() as lexicon:
            return bulk.unit_vectors(lexicon, lookup.term_ids(lexicon, [term]))[0]  # type: ignore[no-any-return]

    @query
    def vectors(self, terms: Iterable[str]) -> NDArray[np.float32]:
        """`vector` for many terms at once.

        Args:
            terms: A list, an array or a pandas column, of any length.

        Returns:
            A row for each, (terms, dimensions). That of an unknown or missing term is NaN.

        >>> store.vectors(["sofa", "cars"]).shape
        (2, 512)
        """
        with self._database.reading() as lexicon:
            return bulk.vectors(lexicon, terms)

    @query
    def similarities(self, pairs: Iterable[Sequence[str]]) -> NDArray[np.float64]:
        """The exact `similarity` of many pairs at once.

        Args:
            pairs: Pairs of terms, or a `DataFrame` of two columns, of any length.

        Returns:
            A cosine for each pair; NaN if either term is unknown or missing.

        >>> store.similarities([("sofa", "sofas"), ("sofa", "xyzzy")])
        array([ 1., nan])
        """
        with self._database.reading() as lexicon:
            return bulk.similarities(lexicon, pairs)

    @query
    def neighbors_many(
        self,
        terms: Iterable[str],
        k: int = 20,
        among: Iterable[str] | None = None,
        *,
        offensive: bool = False,
    ) -> NeighborColumns:
        """The exact `neighbors` of many terms at once.

        Args:
            terms: A list, an array or a pandas column, of any length.
            k: How many neighbours of each, at most.
            among: Only these terms may be neighbours.
            offensive: Also give offensive terms, marked.

        Returns:
            The arrays `query`, `term`, `similarity`, `relation` and `offensive`, in a dictionary
            that `pandas.DataFrame` takes. Queries keep their order; an unknown one has no rows.

        >>> store.neighbors_many(["sofas", "xyzzy"], k=1)["term"].tolist()
        ['couch']
        """
        from nearword.store.queries.bulk_neighbors import neighbors_many

        with self._database.reading() as lexicon:
            return neighbors_many(lexicon, terms, k, among, offensive)

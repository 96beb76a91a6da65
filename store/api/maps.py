"""The method that lays out a term's neighbourhood."""

from collections.abc import Iterable

from nearword.models.maps import Map
from nearword.models.results import Method
from nearword.store.api.base import Methods
from nearword.store.api.operations import query


class Maps(Methods):
    @query
    def map(
        self,
        term: str,
        k: int = 60,
        method: Method = "exact",
        without: str | Iterable[str] = (),
        *,
        width: int = 960,
    ) -> Map:
        """Up to k terms around this one, in a region for each of its main senses.

        Similar terms and similar senses lie side by side. The map grows downward rather than past
        `width` pixels.
        """
        from nearword.store.queries.maps import map_of

        with self._database.reading() as lexicon:
            return map_of(lexicon, term, k, method, without, width)

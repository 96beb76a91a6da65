"""The method that lays out a term's neighbourhood."""

from collections.abc import Iterable

from nearword.models.maps import Map
from nearword.models.results import Method
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries.senses import Options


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
        offensive: bool = False,
    ) -> Map:
        """A picture of a term's senses: a region for each of the first, with some of its terms.

        Args:
            term: A word or phrase.
            k: How many terms to show, at most.
            method: Compare the `exact` profiles, or their projected `vectors`.
            without: Senses to leave out, as in `senses`.
            width: In pixels. The map grows downward rather than past it.
            offensive: Also show offensive senses and terms, marked.

        Returns:
            The places of all labels and regions. Similar terms and senses lie side by side.

        Raises:
            UnknownTermError: No term fits `term` or `without`.

        >>> store.map("bank").regions[0].sense
        1
        """
        from nearword.store.queries.maps import map_of

        options = Options(method, offensive=offensive)
        with self._database.reading() as lexicon:
            return map_of(lexicon, term, k, without, width, options)

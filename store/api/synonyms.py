"""The methods that answer as a thesaurus does."""

from itertools import starmap

from nearword.models.results import (
    Method,
    Neighbor,
)
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import neighbors


class Synonyms(Methods):
    @query
    def opposites(self, term: str, k: int = 20, method: Method = "exact") -> list[Neighbor]:
        """The declared antonyms, then the terms with the most negative similarity."""
        with self._database.reading() as lexicon:
            return list(starmap(Neighbor, neighbors.opposites(lexicon, term, k, method)))

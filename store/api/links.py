"""The method that lists a term's pairs."""

from nearword.models.links import Link
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import links, lookup


class Links(Methods):
    @query
    def links(self, term: str, *, offensive: bool = False) -> list[Link]:
        """Every pair that stands on a term: all that there is to remove, label or change.

        Args:
            term: A word or phrase.
            offensive: Also give offensive terms, marked.

        Returns:
            Its synonyms, antonyms, related terms and associations, in alphabetical order.

        Raises:
            UnknownTermError: There is no such term.

        >>> [(link.term, link.relation) for link in store.links("small")]
        [('big', 'antonym'), ('little', 'synonym')]
        """
        with self._database.reading() as lexicon:
            return links.links(lexicon, lookup.term_id(lexicon, term), offensive)

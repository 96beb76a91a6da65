"""The methods that answer as a thesaurus does."""

from collections.abc import Iterable

from nearword.models.entries import PartOfSpeech
from nearword.models.results import Method
from nearword.models.synonyms import Opposite, Synonym
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries.opposites import opposites
from nearword.store.queries.synonyms import synonyms


class Synonyms(Methods):
    @query
    def synonyms(
        self, term: str, k: int = 20, pos: PartOfSpeech | None = None, offensive: bool = False
    ) -> list[Synonym]:
        """The terms that a person would give for a word, best first.

        Args:
            term: A word or phrase, in any form: `cities` finds `city`.
            k: The most results.
            pos: Only the senses of this part of speech.
            offensive: Give offensive terms and senses too, marked.

        Returns:
            Each term once, with the word's sense that it fits best. Only terms that the dictionary
            pairs with the word are given, and your own synonyms come first.

        Raises:
            UnknownTermError: The store has no such term.

        Example:
            >>> [each.term for each in store.synonyms("big", k=2)]
            ['large', 'great']
        """
        with self._database.reading() as lexicon:
            return synonyms(lexicon, term, k, pos, offensive)

    @query
    def opposites(
        self,
        term: str,
        k: int = 20,
        method: Method = "exact",
        without: str | Iterable[str] = (),
        offensive: bool = False,
    ) -> list[Opposite]:
        """A word's antonyms, then the synonyms of each in its opposed sense.

        Args:
            term: A word or phrase, in any form.
            k: The most results.
            method: How each `similarity` is measured. It doesn't change the order.
            without: Leave out the word's senses that hold these terms.
            offensive: Give offensive terms and senses too, marked.

        Returns:
            Each with the `reason` that it is there. Most words have no opposite.

        Raises:
            UnknownTermError: The store has no such term.

        Example:
            >>> [(each.term, each.reason) for each in store.opposites("sad", k=2)]
            [('glad', 'antonym'), ('happy', 'synonym of glad')]
        """
        with self._database.reading() as lexicon:
            return opposites(lexicon, term, k, method, without, offensive)

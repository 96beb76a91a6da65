"""The methods that find and list terms."""

from collections.abc import Iterable

from nearword.models.entries import PartOfSpeech
from nearword.models.errors import InputError
from nearword.models.results import Match, Order
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import listing, lookup


class Terms(Methods):
    def __contains__(self, term: str) -> bool:
        """Whether this very term is in the store. `lookup` also tries looser matches."""
        with self._database.reading() as lexicon:
            try:
                return lexicon.id_of(lookup.key_of(term)) is not None
            except InputError:
                return False

    @query
    def lookup(self, term: str) -> Match:
        """The term that queries take a text for.

        Args:
            term: A word or phrase as people type it: inflected, without its accents, in capitals.

        Returns:
            The term and how it was found, with the other terms that the text is a form of, and
            those that differ from it in capitals only.

        Raises:
            UnknownTermError: No term fits, or several fit with other accents.

        >>> store.lookup("cities").term, store.lookup("running").bases
        ('city', ('run',))
        """
        with self._database.reading() as lexicon:
            return lookup.find(lexicon, term)

    @query
    def complete_term(self, text: str, k: int = 10, *, offensive: bool = False) -> list[Match]:
        """The terms to offer under a search box.

        Args:
            text: What has been typed so far. If empty, the commonest terms are given.
            k: How many terms, at most.
            offensive: Also offer offensive terms that only start with the text.

        Returns:
            The terms that the whole text stands for, as in `lookup`. Then, found `by` "prefix",
            those that start with it, accents aside, commonest first.

        >>> [match.term for match in store.complete_term("mice", 2)]
        ['mouse', 'micelle']
        """
        with self._database.reading() as lexicon:
            return listing.complete_term(lexicon, text, k, offensive)

    @query
    def terms(
        self,
        prefix: str = "",
        limit: int | None = None,
        *,
        offset: int = 0,
        pattern: str | None = None,
        pos: PartOfSpeech | None = None,
        order: Order = "alphabet",
        offensive: bool = False,
    ) -> list[str]:
        """The dictionary's terms, or a page of them.

        Args:
            prefix: Only terms that start so, whatever their capitals.
            limit: How many terms, at most.
            offset: How many to skip first.
            pattern: Only terms that match this, with `*`, `?` and `[abc]`.
            pos: Only terms with this part of speech.
            order: By `alphabet`, or by `usage`, the commonest first.
            offensive: Also list the terms that are offensive in all their senses.

        >>> store.terms("happi", 2)
        ['happily', 'happiness']
        """
        with self._database.reading() as lexicon:
            only = listing.Selection(prefix, pattern, pos, offensive)
            return listing.terms(lexicon, only, order, offset, limit)

    @query
    def count_terms(
        self,
        prefix: str = "",
        *,
        pattern: str | None = None,
        pos: PartOfSpeech | None = None,
        offensive: bool = False,
    ) -> int:
        """How many terms `terms` gives with these filters, over all its pages.

        >>> store.count_terms("happi")
        2
        """
        with self._database.reading() as lexicon:
            return listing.count_terms(lexicon, listing.Selection(prefix, pattern, pos, offensive))

    @query
    def offensive_among(self, terms: Iterable[str]) -> list[str]:
        """Those of `terms` that are offensive in all their senses, to mark them in a plain list.

        >>> store.offensive_among(["happy", "asshole"])
        ['asshole']
        """
        with self._database.reading() as lexicon:
            return listing.offensive_among(lexicon, terms)

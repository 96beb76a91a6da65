"""The methods that look for what a dictionary lacks or has wrong."""

from nearword.models.errors import InputError
from nearword.models.results import Finding, Proposal
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import review


class Review(Methods):
    @query
    def propose(
        self, term: str | None = None, k: int = 10, *, offensive: bool = False
    ) -> list[Proposal]:
        """Pairs of this dictionary's terms that share many synonyms, and aren't linked.

        A pair that was removed or rejected is never proposed. For a list of separate groups,
        `propose_from` finds more.

        Args:
            term: The term to find synonyms for. The default is the whole dictionary.
            k: How many pairs.
            offensive: Also propose offensive terms.

        Returns:
            The best first, each with `term`, `synonym`, `score`, `similarity` and `shared`.

        Raises:
            UnknownTermError: There is no such term.

        Example:
            for found in store.propose("brave"): print(found.synonym, found.score)
        """
        with self._database.reading() as lexicon:
            return review.propose(lexicon, term, k, offensive)

    def propose_from(
        self, other: "Review", term: str | None = None, k: int = 10, *, offensive: bool = False
    ) -> list[Proposal]:
        """Synonyms that another store has for this one's terms, in the sense of their group.

        If this store has learned text, such as a query log, its frequent words that are no terms
        get synonyms too. A pair that was removed or rejected is never proposed.

        Args:
            other: An open store of the same language.
            term: One word to find synonyms for. The default is all.
            k: How many pairs.
            offensive: Also propose offensive terms.

        Returns:
            The best first, with a `score` of up to 1. `similarity` is that in `other`, and `shared`
            counts this store's terms that speak for the pair.

        Raises:
            InputError: The stores have different languages.
            UnknownTermError: Neither store has `term`.

        Example:
            rules.propose_from(Store.english(), k=20)
        """
        from nearword.store.queries.borrowing import propose_from

        if not isinstance(other, Review):
            raise InputError(f"other is an open Store, such as Store.english(), not {other!r}.")
        with self._database.reading() as own, other._database.reading() as theirs:
            return propose_from(own, theirs, term, k, offensive)

    @query
    def check(self) -> list[Finding]:
        """Suspect data: contradictions, terms without a link, and small islands.

        An island is up to five terms that are cut off from the rest of a connected dictionary. The
        lines of a rules file are no islands: `nearword.lint` checks those.

        Returns:
            Findings with a `kind`, their `terms` and a `message`.

        Example:
            for found in store.check(): print(found.message)
        """
        with self._database.reading() as lexicon:
            return review.check(lexicon)

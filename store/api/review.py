"""The methods that look for what a dictionary lacks or has wrong."""

from nearword.models.results import (
    Finding,
    Proposal,
)
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import review


class Review(Methods):
    @query
    def propose(self, term: str | None = None, k: int = 10) -> list[Proposal]:
        """Likely missing synonyms of a term, or of any. Never a pair that was removed."""
        with self._database.reading() as lexicon:
            return review.propose(lexicon, term, k)

    @query
    def check(self) -> list[Finding]:
        """Suspect data: contradictions, lone terms and small islands."""
        with self._database.reading() as lexicon:
            return review.check(lexicon)

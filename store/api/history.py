"""The methods that look back on the edits."""

from nearword.models.results import Change, Drift, Revision
from nearword.store.api.base import Methods
from nearword.store.api.operations import edit, query
from nearword.store.editing import drift, history


class History(Methods):
    @query
    def history(self, limit: int | None = None, *, after: int = 0) -> list[Revision]:
        """The revisions past `after`, latest first."""
        with self._database.reading() as lexicon:
            return history.history(lexicon.db, limit, after)

    @edit
    def undo(self, revision: int | None = None) -> Change:
        """Reverse a revision, as a new one; by default the latest edit that isn't undone yet."""
        with self._changing() as (transaction, batch):
            history.undo(transaction, revision)
        return batch.change

    @query
    def drift(
        self,
        term: str,
        start: drift.Moment | None = None,
        end: drift.Moment | None = None,
        k: int = 20,
    ) -> Drift:
        """The exact neighbours at two revisions or times: by default, as imported and now."""
        with self._database.reading() as lexicon:
            return drift.drift(lexicon, term, start, end, k)

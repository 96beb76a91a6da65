"""The methods that look back on the edits, or ahead to an import."""

from typing import BinaryIO, Unpack

from nearword.engine.history.diffs import compare, whole_graph
from nearword.models.authors import Signature
from nearword.models.files import Progress, no_progress
from nearword.models.history import MEGABYTES, Diff, ImportPreview, Moment, Revision, checked_limit
from nearword.models.results import Change, Drift
from nearword.store.api.base import PathLike
from nearword.store.api.files import Files, ReadOptions, read
from nearword.store.api.operations import edit, query
from nearword.store.editing import diffs, drift, history


class History(Files):
    @query
    def history(
        self,
        limit: int | None = None,
        *,
        after: int = 0,
        before: int | None = None,
        author: str | None = None,
        term: str | None = None,
    ) -> list[Revision]:
        """The revisions past `after` and short of `before`, latest first.

        `author` keeps one person's. `term` keeps those that changed an entry or a correction of
        that term, even under another name, and even if it is gone.

        >>> [(r.revision, r.author) for r in store.history(term="grown")]
        [(3, 'Ada'), (2, 'Ada')]
        """
        with self._database.reading() as lexicon:
            return history.history(lexicon, limit, after, before, author, term)

    @edit
    def undo(self, revision: int | None = None, **signature: Unpack[Signature]) -> Change:
        """Reverse a revision, as a new one; by default your own latest edit that still stands.

        Undoing an undo redoes its edit. `BlockedUndoError` names the later revisions that changed
        the same entries, which have to be undone first.

        >>> _ = store.remove_synonym("big", "large")
        >>> store.undo().summary
        'Restored the synonyms big and large'
        """
        with self._changing(**signature) as (transaction, batch):
            history.undo(transaction, revision)
        return batch.change

    @query
    def diff(
        self,
        start: Moment,
        end: Moment | None = None,
        *,
        limit: int | None = None,
        megabytes: int | None = MEGABYTES,
    ) -> Diff:
        """The pairs and terms that came and went between two revisions or times, or since one.

        Revision 0 is the empty store, and a date stands for its start, in local time. `limit`
        shortens each list. In a batch, the present includes its edits. `LimitError` if the change
        is so large that comparing it would take more memory than `megabytes`.

        >>> store.diff(1, 2).added
        (Pair(a='big', b='grown', relation='synonym', one_way=False),)
        """
        with self._database.reading() as lexicon:
            return diffs.diff(lexicon, start, end, limit, megabytes)

    @query
    def drift(
        self,
        term: str,
        start: Moment | None = None,
        end: Moment | None = None,
        k: int = 20,
        *,
        megabytes: int | None = MEGABYTES,
    ) -> Drift:
        """A term's k exact neighbours at two revisions or times: by default, as imported and now.

        `LimitError` if rebuilding a past state would take more memory than `megabytes`.

        >>> [(s.term, s.rank_before, s.rank_after) for s in store.drift("big", 1, k=1).shifts]
        [('huge', 1, 1)]
        """
        with self._database.reading() as lexicon:
            return drift.drift(lexicon, term, start, end, k, megabytes)

    def preview_import(
        self,
        path: PathLike | BinaryIO,
        format: str | None = None,
        *,
        source: str | None = None,
        limit: int | None = None,
        progress: Progress = no_progress,
        **options: Unpack[ReadOptions],
    ) -> ImportPreview:
        """What `import_file` would do with these arguments. Nothing is changed.

        Beside the report and the diff, it lists where your corrections overrule the file, and the
        corrections that a JSON Lines file brings. `limit` shortens each list.

        >>> [each.message for each in store.preview_import("words.txt").overruled]
        ['The file still has the term hte, which you removed.']
        """
        limit, dictionary = (
            checked_limit(limit),
            read(path, format, self.language, progress, options),
        )
        with self._database.writing(dry_run=True) as transaction:
            first_new_id = transaction.draft.next_id()
            report = self._bring(dictionary, path, source, progress)
            progress("Comparing pairs", 0, None)
            return diffs.of_import(transaction.lexicon, report, first_new_id, limit)


def diff_files(
    old: PathLike | BinaryIO, new: PathLike | BinaryIO, *, limit: int | None = None
) -> Diff:
    """The pairs and terms that came and went between two dictionaries, each in any format.

    It needs no store. `limit` shortens each list. `FormatError` if a file can't be read.

    >>> nearword.diff_files("2026.txt", "2027.csv").removed
    (Pair(a='oak', b='tree', relation='broader', one_way=False),)
    """
    before, after = (whole_graph(read(file, None, None, no_progress, {})) for file in (old, new))
    return compare(before, after, checked_limit(limit))

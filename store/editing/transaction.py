"""One write transaction: its edits, all that derives from them, and its revision."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime

import numpy as np
import orjson

from nearword.engine.update.cliques import Clique
from nearword.engine.update.draft import Draft
from nearword.engine.update.graph import taboo_among
from nearword.engine.update.plan import Delta, plan
from nearword.models.authors import author_or_default
from nearword.models.checks import checked_text
from nearword.models.errors import ConflictError, InputError
from nearword.models.files import Progress, no_progress
from nearword.models.results import Change
from nearword.store.editing import persist
from nearword.store.editing.indexes import indexes
from nearword.store.editing.past import index_journal
from nearword.store.queries.lexicon import Lexicon, Name, spell_cliques
from nearword.store.repository import journal, terms

_LARGE = 5_000  # Changes.
_NAMED = 200  # Recomputed terms that the history keeps, for those who watch the store.


class Transaction:
    """Edits change `draft` and `record` themselves. `flush` brings the tables up to date."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.db = lexicon, lexicon.db
        self.draft = Draft(lexicon)
        self.revision = lexicon.revision() + 1
        self.undoes: int | None = None
        self.author: str | None = None
        self.notable = False  # Whether it is a revision even if it journals nothing.
        self.large = False  # Whether the log is worth shrinking afterwards.
        self.failed = False  # Whether a step stopped half done.
        self.wants_change = False
        self.change = Change()  # Filled by `finish`, if wanted.
        self._steps: list[tuple[str, str]] = []
        self._earlier_languages: list[str | None] = []  # Since the last flush.
        self._reasons: list[str] = []
        self.deltas: list[Delta] = []

    def record(self, action: str, summary: str) -> None:
        """Name a step that changed something."""
        if self.undoes and self._steps:
            self.failed = True
            raise InputError("An undo is a revision of its own, and can't be part of a batch.")
        self._steps.append((action, summary))

    def sign(self, author: str | None = None, reason: str | None = None) -> None:
        """Name the revision's author, and add to its reasons."""
        if author is not None:
            if (author := author_or_default(author)) != (self.author or author):
                raise InputError(f"A batch has one author: {self.author}, not {author} too.")
            self.author = author
        if reason and checked_text(reason, "A reason") not in self._reasons:
            self._reasons.append(reason)

    @property
    def reason(self) -> str | None:
        return "; ".join(self._reasons) or None

    def journal(self, kind: str, subject: str, earlier: str | None) -> None:
        """Note what a subject outside the draft was before this revision, for `undo`."""
        journal.note(self.db, self.revision, [(kind, subject, earlier)])
        if kind == "language":
            self._earlier_languages.append(earlier)

    @contextmanager
    def step(self) -> Iterator[None]:
        """Wrap writes: if they stop half way, nothing commits, even if the error is caught."""
        self._refuse_if_failed()
        try:
            yield
        except BaseException:
            self.failed = True
            raise

    def flush(self, progress: Progress = no_progress) -> Delta | None:
        """Write the draft and all that derives from it, and start a new one."""
        if self._earlier_languages:
            self._follow_language()
        if not (draft := self.draft):
            return None
        self.large |= draft.changes > _LARGE
        with self.step(), self.db.large_cache() if self.large else nullcontext():
            delta = plan(self.lexicon, draft, progress)
            progress("Writing tables", 0, None)
            persist.write_draft(self.db, draft, self.revision)
            self.draft = draft = Draft(self.lexicon)
            persist.write_tables(self.lexicon, delta)
            persist.write_vectors(self.lexicon, delta, progress)
            named = zip(delta.ids.tolist(), delta.graph.keys, strict=True)
            added = [term for term in named if term[0] >= delta.first_new_id]
            removed = [(id, key) for id, (key, _) in delta.removed.items()]
            if added or removed:
                for index in indexes():
                    index.terms_changed(self.lexicon, added, removed)
        if self.wants_change:
            self.deltas.append(delta)
        return delta

    def finish(self, *, dry_run: bool) -> None:
        self._refuse_if_failed()
        self.flush()
        if not (self.undoes or self.notable or journal.has_rows(self.db, self.revision)):
            return
        action, summary = self._steps[0]
        if len(self._steps) > 1:
            action = "import" if any(step == "import" for step, _ in self._steps) else "batch"
            summary = f"{len(self._steps):,} edits: " + "; ".join(s for _, s in self._steps[:3])
            summary += "; ..." * (len(self._steps) > 3)
        if self.wants_change:
            self.change = self._describe(None if dry_run else self.revision, summary)
        journal.add_revision(
            self.db,
            self.revision,
            timestamp(datetime.now(UTC)),
            action,
            summary,
            self.undoes,
            orjson.dumps(self.change.recomputed[:_NAMED]).decode(),
            author_or_default(self.author),
            self.reason,
        )
        index_journal(self.db, self.revision)

    def _follow_language(self) -> None:
        """Which words are taboo depends on the language."""
        keys = [key for _, key in terms.keys_between(self.db)]
        for language in (*self._earlier_languages, self.lexicon.language()):
            self.draft.touch(keys[place] for place in taboo_among(keys, language))
        self._earlier_languages.clear()

    def _refuse_if_failed(self) -> None:
        # On some errors, such as a full disk, SQLite rolls the transaction back by itself.
        if self.failed or not self.db.in_transaction:
            raise ConflictError("A step of this batch failed half way, so none of it is kept.")

    def _describe(self, revision: int | None, summary: str) -> Change:
        names: dict[int, Name] = {}
        cliques: Counter[Clique] = Counter()
        moved: set[int] = set()
        added: set[int] = set()
        removed: set[int] = set()
        for delta in self.deltas:
            names |= delta.names()
            cliques.update(delta.update.cliques_added)
            cliques.subtract(delta.update.cliques_removed)
            moved.update(delta.update.rows.ids[delta.update.moved].tolist())
            added.update(delta.ids[delta.ids >= delta.first_new_id].tolist())
            removed.update(delta.removed)
        unnamed = moved.union(*cliques) - names.keys()
        names |= self.lexicon.name_map(np.fromiter(unnamed, np.int64))

        def spelled(ids: set[int]) -> tuple[str, ...]:
            return tuple(term for _, term in sorted(map(names.__getitem__, ids)))

        return Change(
            revision,
            spelled(moved - removed),
            spell_cliques([clique for clique, net in cliques.items() if net > 0], names),
            spell_cliques([clique for clique, net in cliques.items() if net < 0], names),
            spelled(added - removed),
            spelled(removed - added),
            summary,
        )


def timestamp(time: datetime) -> str:
    """UTC, in a form that sorts as text and that SQLite's date functions read."""
    return time.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")

"""One write transaction: its edits, all that derives from them, and its revision."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime

import numpy as np

from nearword.engine.update.cliques import Clique
from nearword.models.bulk import collector_paused
from nearword.models.errors import ConflictError, InputError
from nearword.models.files import Progress, no_progress
from nearword.models.results import Change
from nearword.store.editing import persist
from nearword.store.editing.derive import Derived, derive
from nearword.store.editing.draft import Draft
from nearword.store.editing.indexes import indexes
from nearword.store.queries.lexicon import Lexicon, Name, spell_cliques
from nearword.store.sqlite.connection import json_text

_LARGE = 5_000  # Entries.
_NAMED = 200  # Recomputed terms that the history keeps, for those who watch the store.


class Transaction:
    """Edits change `draft` and `record` themselves. `flush` brings the tables up to date."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.db = lexicon, lexicon.db
        self.draft = Draft(self.db)
        self.revision = lexicon.revision() + 1
        self.undoes: int | None = None
        self.large = False  # Whether the log is worth shrinking afterwards.
        self.failed = False  # Whether a step stopped half done.
        self.wants_change = False
        self.change = Change()  # Filled by `finish`, if wanted.
        self._steps: list[tuple[str, str]] = []
        self.deltas: list[Derived] = []

    def record(self, action: str, summary: str) -> None:
        """Name a step that changed something."""
        if self.undoes and self._steps:
            self.failed = True
            raise InputError("An undo is a revision of its own, and can't be part of a batch.")
        self._steps.append((action, summary))

    def repeats(self, summary: str) -> bool:
        """Whether this very edit was made before, which is why its subject is gone."""
        sql = "SELECT 1 FROM history WHERE summary = ? COLLATE NOCASE AND NOT undone LIMIT 1"
        return any(summary == made for _, made in self._steps) or bool(self.db.value(sql, summary))

    def journal(self, kind: str, subject: str, earlier: str | None) -> None:
        """Note what a subject outside the draft was before this revision, for `undo`."""
        sql = "INSERT OR IGNORE INTO nw_journal VALUES (?, ?, ?, ?)"
        self.db.execute(sql, (self.revision, kind, subject, earlier))

    @contextmanager
    def step(self) -> Iterator[None]:
        """Wrap writes: if they stop half way, nothing commits, even if the error is caught."""
        self._refuse_if_failed()
        try:
            yield
        except BaseException:
            self.failed = True
            raise

    def flush(self, progress: Progress = no_progress) -> Derived | None:
        draft = self.draft
        if not (draft.entries or draft.suppressions):
            return None
        self.large |= len(draft.entries) > _LARGE
        with (
            self.step(),
            collector_paused(),
            self.db.large_cache() if self.large else nullcontext(),
        ):
            derived = derive(self.lexicon, draft, progress)
            progress("Writing tables", 0, None)
            draft.write(self.revision)
            self.draft = draft = Draft(self.db)
            persist.write_tables(self.lexicon, derived)
            persist.write_vectors(self.lexicon, derived, progress)
            terms = zip(derived.ids.tolist(), derived.graph.keys, strict=True)
            added = [term for term in terms if term[0] >= derived.first_new_id]
            removed = [(id, key) for id, (key, _) in derived.removed.items()]
            if added or removed:
                for index in indexes():
                    index.terms_changed(self.lexicon, added, removed)
        if self.wants_change:
            self.deltas.append(derived)
        return derived

    def finish(self, *, dry_run: bool) -> None:
        self._refuse_if_failed()
        self.flush()
        journalled = "SELECT 1 FROM nw_journal WHERE revision_id = ? LIMIT 1"
        if not (self.undoes or self.db.value(journalled, self.revision)):
            return
        action, summary = self._steps[0]
        if len(self._steps) > 1:
            action = "import" if any(step == "import" for step, _ in self._steps) else "batch"
            summary = f"{len(self._steps):,} edits: " + "; ".join(s for _, s in self._steps[:3])
            summary += "; ..." * (len(self._steps) > 3)
        if self.wants_change:
            self.change = self._describe(None if dry_run else self.revision, summary)
        now, recomputed = timestamp(datetime.now(UTC)), json_text(self.change.recomputed[:_NAMED])
        self.db.execute(
            "INSERT INTO nw_revisions VALUES (?1, ?2, ?3, ?4, ?5,"
            " (SELECT coalesce(origin, id) FROM nw_revisions WHERE id = ?5), ?6)",
            (self.revision, now, action, summary, self.undoes, recomputed),
        )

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
        for derived in self.deltas:
            names |= derived.names()
            cliques.update(derived.update.cliques_added)
            cliques.subtract(derived.update.cliques_removed)
            moved.update(derived.update.rows.ids[derived.update.moved].tolist())
            added.update(derived.ids[derived.ids >= derived.first_new_id].tolist())
            removed.update(derived.removed)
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

"""The semantic space as it was at a revision, rebuilt in memory, so that no writer has to wait."""

from collections.abc import Callable, Collection

import numpy as np

from nearword.engine.ragged import Ints, among
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.draft import Draft
from nearword.engine.update.plan import Delta, plan, plan_afresh
from nearword.engine.update.reader import Versions
from nearword.models.errors import LimitError
from nearword.models.files import no_progress
from nearword.models.stopping import check_stop
from nearword.models.terms import exact_key, term_key
from nearword.store.editing.past import PastEntries, restore
from nearword.store.queries.lexicon import Lexicon, Name
from nearword.store.queries.norms import MOST_FREQUENT, Norms
from nearword.store.repository import revisions

MEMORY = 300_000_000  # Bytes, by the estimates below.
# What a rebuild takes for each entry, each term in one, each character of one, and each cell read.
_ENTRY, _MENTION, _CHARACTER, _CELL = 1_000, 400, 30, 60
_BLOCK = 1_000  # Entries that are read between two looks at the total.


class PastSpace(Lexicon):
    """Today's rows, under those that undoing the later revisions would write.

    If less came before the revision than after it, all the rows are built from nothing.
    """

    def __init__(self, present: Lexicon, revision: int) -> None:
        super().__init__(present.db, present.settings)
        db, reader = self.db, _Metered(present, revision)
        later = revisions.count_rows(db, revision, revisions.LAST, MEMORY // _ENTRY)
        earlier = later if revisions.earliest(db) else revisions.count_rows(db, 0, revision, later)
        reader.spend(earlier * _ENTRY)
        self._whole = earlier < later
        delta = reader.built() if self._whole else reader.taken_back()
        self._rows = rows = delta.update.rows
        self._names = delta.names()
        self._ids = dict(zip(delta.graph.identities, delta.ids.tolist(), strict=True))
        self._keys = {key for key, _ in self._names.values()}
        norms = self._norms if self._whole else super().norms()
        norms.reserve(int(delta.ids.max(initial=0)) + 1)
        norms.lengths[rows.ids], norms.links[rows.ids] = rows.norms(), rows.links()
        norms.parts[delta.ids] = delta.graph.parts
        norms.frequencies[delta.ids] = np.minimum(delta.graph.frequencies, MOST_FREQUENT)

    def norms(self) -> Norms:
        return self._norms

    def id_of(self, text: str) -> int | None:
        if self._whole or term_key(text) in self._keys:
            return self._ids.get(exact_key(text)) or self._ids.get(term_key(text))
        return super().id_of(text)

    def profiles(self, ids: Ints) -> Profiles:
        changed = among(ids, self._rows.ids)
        own = self._rows.take(self._rows.ids.searchsorted(np.sort(ids[changed])))
        rows = super().profiles(np.sort(ids[~changed])).joined(own)
        return rows.take(rows.ids.searchsorted(ids))

    def names(self, ids: Ints) -> list[Name]:
        stored = iter(super().names(ids[[id not in self._names for id in ids.tolist()]]))
        return [self._names.get(id) or next(stored) for id in ids.tolist()]


class _Metered(Lexicon):
    """A reader that refuses to go on once all that it has read would take too much memory."""

    def __init__(self, present: Lexicon, revision: int) -> None:
        super().__init__(present.db, present.settings)
        self._present, self._revision, self._spent = present, revision, 0

    def built(self) -> Delta:
        past, rows = (
            PastEntries(self._present, self._revision),
            revisions.replaced(self.db, 0, self._revision),
        )
        ids = sorted(int(subject) for kind, subject, _ in rows if kind == "entry")
        found = self._read(past.entries, ids)
        entries = [entry for _, entry in found.values() if entry]
        keys = {key for entry in entries if entry.kind != "paradigm" for key in entry.keys}
        return plan_afresh(past, entries, keys, no_progress)

    def taken_back(self) -> Delta:
        draft, rows = Draft(self), revisions.replaced(self.db, self._revision, revisions.LAST)
        self.spend(_CHARACTER * sum(len(row[2] or "") for row in rows if row[0] == "entry"))
        restore(draft, rows)
        return plan(self, draft)

    def entries(self, ids: Collection[int]) -> dict[int, Versions]:
        self.spend(_ENTRY * len(ids))
        return self._read(self._present.entries, list(ids))

    def profiles(self, ids: Ints) -> Profiles:
        rows = super().profiles(ids)
        self.spend(_CELL * len(rows.cells))
        return rows

    def spend(self, size: int) -> None:
        check_stop()
        self._spent += size
        if self._spent >= MEMORY:
            raise LimitError(
                f"So much has changed since revision {self._revision} that rebuilding it would "
                f"pass the limit of {MEMORY // 10**6} MB. Start from a later one, or use `diff`."
            )

    def _read(
        self, read: Callable[[list[int]], dict[int, Versions]], ids: list[int]
    ) -> dict[int, Versions]:
        found: dict[int, Versions] = {}
        for start in range(0, len(ids), _BLOCK):
            found |= (block := read(ids[start : start + _BLOCK]))
            entries = (entry for entry, _ in block.values() if entry)
            self.spend(_MENTION * sum(len(entry.terms) + len(entry.targets) for entry in entries))
        return found

"""The semantic space as it was at a revision, rebuilt in memory, so that no writer has to wait."""

from collections.abc import Collection, Iterator

import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.corrections import RENAMES
from nearword.engine.update.draft import Draft
from nearword.engine.update.plan import Delta, plan, plan_afresh
from nearword.engine.update.reader import StoredTerm
from nearword.models.files import no_progress
from nearword.models.terms import exact_key, term_key
from nearword.store.editing.allowance import CELL, Allowance
from nearword.store.editing.past import PastEntries, correction_of, restore
from nearword.store.queries.lexicon import Lexicon, Name
from nearword.store.queries.norms import MOST_FREQUENT, Norms
from nearword.store.repository import profiles, revisions

_STEP = 1_000  # Rows of the journal that are taken back at once.
_FEW = 80_000  # Rows. A dictionary with fewer is built in the time of a few such steps.


class PastSpace(Lexicon):
    """Today's terms and rows, under those that undoing the later revisions would write.

    Where that is quicker, all of them are built from nothing.
    """

    def __init__(self, present: Lexicon, revision: int, megabytes: int | None) -> None:
        super().__init__(present.db, present.settings)
        self._present, self._revision, self._allowance = present, revision, Allowance(megabytes)
        self._rows: dict[int, bytes] = {}
        self._names: dict[int, Name] = {}
        self._terms: dict[str, list[StoredTerm]] = {}
        self._next_id = present.next_term_id()
        db = self.db
        later = revisions.count_rows(db, revision, revisions.LAST, revisions.LAST)
        earlier = revisions.count_rows(db, 0, revision, max(2 * later, _FEW))
        quicker = earlier < 2 * later or (earlier < _FEW and later > 2 * _STEP)
        self._whole = quicker and not revisions.earliest(db)
        self._allowance.spend_on_rows(earlier if self._whole else later, at_once=self._whole)
        if self._whole:
            self._build()
        else:
            super().norms()
            self._take_back()

    def norms(self) -> Norms:
        return self._norms

    def id_of(self, text: str) -> int | None:
        ids = {term.variant: term.id for term in self.terms_of([term_key(text)])}
        return ids.get(exact_key(text)) or ids.get("")

    def terms_of(self, keys: Collection[str]) -> list[StoredTerm]:
        stored = [] if self._whole else super().terms_of(set(keys) - self._terms.keys())
        return stored + [term for key in keys for term in self._terms.get(key, ())]

    def next_term_id(self) -> int:
        return self._next_id

    def profiles(self, ids: Ints) -> Profiles:
        wanted = ids.tolist()
        stored = iter(profiles.read(self.db, ids[[id not in self._rows for id in wanted]]).blobs())
        rows = Profiles.from_blobs(ids, [self._rows.get(id) or next(stored) for id in wanted])
        self._allowance.spend(CELL * len(rows.cells))
        return rows

    def names(self, ids: Ints) -> list[Name]:
        stored = iter(super().names(ids[[id not in self._names for id in ids.tolist()]]))
        return [self._names.get(id) or next(stored) for id in ids.tolist()]

    def _build(self) -> None:
        past = PastEntries(self._present, self._revision, self._allowance)
        rows = revisions.replaced(self.db, 0, self._revision)
        ids = sorted(int(subject) for kind, subject, _ in rows if kind == "entry")
        entries = [entry for _, entry in past.entries(ids).values() if entry]
        keys = {key for entry in entries if entry.kind != "paradigm" for key in entry.keys}
        self._apply(plan_afresh(past, entries, keys, no_progress))
        self._allowance = Allowance(None)

    def _take_back(self) -> None:
        """In steps, each of which reads its own entries and forgets them."""
        rows = revisions.replaced(self.db, self._revision, revisions.LAST)
        held = self._allowance.spent + sum(len(earlier or "") for _, _, earlier in rows)
        done: set[tuple[str, str]] = set()
        for step in _steps(rows):
            self._allowance.spent = held + sum(map(len, self._rows.values()))
            draft = Draft(PastEntries(self._present, self._revision, self._allowance, only=done))
            restore(draft, step, self._allowance)
            self._apply(plan(self, draft))
            done.update(row[:2] for row in step)
        self._allowance = Allowance(None)

    def _apply(self, delta: Delta) -> None:
        rows, graph, ids, norms = delta.update.rows, delta.graph, delta.ids, self._norms
        self._rows.update(zip(rows.ids.tolist(), map(bytes, rows.blobs()), strict=True))
        self._names |= delta.names()
        self._terms |= {key: [] for key, _ in delta.names().values()}
        terms = zip(graph.keys, graph.identities, ids.tolist(), graph.spellings, strict=True)
        for key, identity, id, spelling in terms:
            self._terms[key].append(StoredTerm(key, identity * (identity != key), id, spelling))
        self._next_id = max(self._next_id, int(ids.max(initial=0)) + 1)
        norms.reserve(self._next_id)
        norms.lengths[rows.ids], norms.links[rows.ids] = rows.norms(), rows.links()
        norms.parts[ids] = graph.parts
        norms.frequencies[ids] = np.minimum(graph.frequencies, MOST_FREQUENT)


def _steps(rows: list[revisions.Row]) -> Iterator[list[revisions.Row]]:
    """Renames go together, since half of them could give one name two meanings."""
    renames, others = [], []
    for kind, subject, earlier in rows:
        if kind == "suppression" and correction_of(subject).kind in RENAMES:
            renames.append((kind, subject, earlier))
        elif kind in revisions.DRAFTED:
            others.append((kind, subject, earlier))
    yield renames + others[:_STEP]
    for start in range(_STEP, len(others), _STEP):
        yield others[start : start + _STEP]

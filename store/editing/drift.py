"""How a term's neighbours changed. The past is rebuilt in memory, so no writer has to wait."""

from collections.abc import Sequence

import numpy as np

from nearword.engine.ragged import Ints, among, distinct
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.plan import plan
from nearword.models.checks import checked_k
from nearword.models.history import Moment
from nearword.models.results import Drift, Shift
from nearword.models.terms import term_key
from nearword.store.editing.history import revision_at
from nearword.store.editing.past import taken_back
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon, Name
from nearword.store.queries.lookup import key_of, term_id
from nearword.store.queries.neighbors import neighbors
from nearword.store.queries.norms import Norms
from nearword.store.repository import revisions

_WATCHED = 3  # Terms whose neighbours a preview shows, unless it is told which.


class Past(Lexicon):
    """The store as of a revision: today's rows, under those that undoing the rest would write."""

    def __init__(self, present: Lexicon, revision: int) -> None:
        super().__init__(present.db, present.settings)
        derived = plan(present, taken_back(present, revision))
        self._rows, self._names = derived.update.rows, derived.names()
        self._ids = {
            key: None if id in derived.removed else id for id, (key, _) in self._names.items()
        }
        norms = super().norms()
        norms.reserve(int(derived.ids.max(initial=0)) + 1)
        norms.lengths[self._rows.ids] = self._rows.norms()

    def norms(self) -> Norms:
        return self._norms

    def id_of(self, key: str) -> int | None:
        return self._ids[key] if key in self._ids else super().id_of(key)

    def profiles(self, ids: Ints) -> Profiles:
        changed = among(ids, self._rows.ids)
        own = self._rows.take(self._rows.ids.searchsorted(ids[changed]))
        rows = super().profiles(np.sort(ids[~changed])).joined(own)
        return rows.take(rows.ids.searchsorted(ids))

    def names(self, ids: Ints) -> list[Name]:
        stored = iter(super().names(ids[[id not in self._names for id in ids.tolist()]]))
        return [self._names.get(id) or next(stored) for id in ids.tolist()]


def drift(lexicon: Lexicon, text: str, start: Moment | None, end: Moment | None, k: int) -> Drift:
    k, now = checked_k(k), lexicon.revision()
    first = revisions.first_import(lexicon.db) if start is None else revision_at(lexicon, start)
    last = now if end is None else revision_at(lexicon, end)
    states = [lexicon if at == now else Past(lexicon, at) for at in (first, last)]
    key = key_of(text)
    if not any(state.id_of(key) for state in states):
        key = lexicon.names(np.array([term_id(lexicon, text)]))[0][0]
    return Drift(text, first, last, _shifts(states, key, k))


def of_transaction(transaction: Transaction, texts: Sequence[str], k: int) -> tuple[Drift, ...]:
    """What a transaction's edits so far have done to these terms, or to a few that they moved."""
    lexicon, now = transaction.lexicon, transaction.revision
    transaction.flush()
    if not transaction.deltas:
        return ()
    states = Past(lexicon, now - 1), lexicon
    if not texts:
        moved = distinct(*(d.update.rows.ids[d.update.moved] for d in transaction.deltas))
        gone = {id for derived in transaction.deltas for id in derived.removed}
        names = lexicon.names(moved[[id not in gone for id in moved.tolist()]])
        texts = [name for _, name in sorted(names)[:_WATCHED]]
    return tuple(Drift(text, now - 1, now, _shifts(states, key_of(text), k)) for text in texts)


def _shifts(states: Sequence[Lexicon], key: str, k: int) -> tuple[Shift, ...]:
    """The later ranking in its order, then those who left it."""
    before, after = (neighbors(state, key, k) if state.id_of(key) else [] for state in states)
    old, new = (
        {term_key(term): (score, rank) for rank, (term, score, _) in enumerate(rows, 1)}
        for rows in (before, after)
    )
    terms = {term_key(term): term for term, _, _ in after}
    terms |= {term_key(term): term for term, _, _ in before if term_key(term) not in new}
    result = []
    for key, term in terms.items():
        (was, stood), (is_, stands) = (side.get(key, (None, None)) for side in (old, new))
        result.append(Shift(term, was, is_, stood, stands))
    return tuple(result)

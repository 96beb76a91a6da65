"""How a term's neighbours changed."""

from collections.abc import Sequence

import numpy as np

from nearword.engine.ragged import distinct
from nearword.models.checks import checked_k, checked_term
from nearword.models.errors import LimitError
from nearword.models.history import MEGABYTES, Moment
from nearword.models.results import Drift, Neighbor, Shift
from nearword.models.terms import term_key
from nearword.store.editing.history import revision_at
from nearword.store.editing.past_space import PastSpace
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id
from nearword.store.queries.neighbors import neighbors
from nearword.store.repository import revisions

_WATCHED = 3  # Terms whose neighbours a preview shows, unless it is told which.


def drift(
    lexicon: Lexicon,
    text: str,
    start: Moment | None,
    end: Moment | None,
    k: int,
    megabytes: int | None,
) -> Drift:
    k, now, term = checked_k(k), lexicon.revision(), checked_term(text)
    first = revisions.baseline(lexicon.db) if start is None else revision_at(lexicon, start)
    last = now if end is None else revision_at(lexicon, end)

    def at(revision: int) -> list[Neighbor] | None:
        """One state is in memory at a time."""
        changed = revisions.any_after(lexicon.db, revision)
        return _neighbors(PastSpace(lexicon, revision, megabytes) if changed else lexicon, term, k)

    before, after = at(first), at(last)
    if before is None and after is None:  # Then the text is taken loosely, as a term of today.
        (term,) = lexicon.spellings(np.array([term_id(lexicon, text)]))
        before, after = at(first), at(last)
    return Drift(text, first, last, _shifts(before or [], after or []))


def of_transaction(transaction: Transaction, texts: Sequence[str], k: int) -> tuple[Drift, ...]:
    """What a transaction's edits so far have done to these terms, or to a few that they moved.

    There are none if the edits are so large that taking them back would be slow.
    """
    lexicon, now = transaction.lexicon, transaction.revision
    transaction.flush()
    if not transaction.deltas or transaction.large:
        return ()
    try:
        states = PastSpace(lexicon, now - 1, MEGABYTES), lexicon
    except LimitError:
        return ()
    if not texts:
        moved = distinct(*(d.update.rows.ids[d.update.moved] for d in transaction.deltas))
        gone = {id for delta in transaction.deltas for id in delta.removed}
        names = lexicon.names(moved[[id not in gone for id in moved.tolist()]])
        texts = [name for _, name in sorted(names)[:_WATCHED]]
    return tuple(
        Drift(
            text,
            now - 1,
            now,
            _shifts(*(_neighbors(s, checked_term(text), k) or [] for s in states)),
        )
        for text in texts
    )


def _neighbors(state: Lexicon, term: str, k: int) -> list[Neighbor] | None:
    return neighbors(state, term, k) if state.id_of(term) else None


def _shifts(before: list[Neighbor], after: list[Neighbor]) -> tuple[Shift, ...]:
    """The later ranking in its order, then those who left it."""
    old, new = (
        {each.term: (each.similarity, rank) for rank, each in enumerate(ranking, 1)}
        for ranking in (before, after)
    )
    left = {term_key(term): term for term in old if term not in new}
    for term in new:
        if term not in old and term_key(term) in left:  # Only its capitals changed.
            old[term] = old.pop(left.pop(term_key(term)))
    shifts = []
    for term in new | old:
        (was, stood), (is_, stands) = (side.get(term, (None, None)) for side in (old, new))
        shifts.append(Shift(term, was, is_, stood, stands))
    return tuple(shifts)

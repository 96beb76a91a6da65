"""Revisions: listing them, finding one by its time, and reversing one."""

from datetime import date, datetime, time
from typing import Any

import orjson

from nearword.models.authors import author_or_default
from nearword.models.checks import checked_whole
from nearword.models.errors import ConflictError, InputError, NotFoundError
from nearword.models.history import BlockedUndoError, Moment, Revision, checked_limit
from nearword.store.editing import past, source_names, texts
from nearword.store.editing.allowance import Allowance
from nearword.store.editing.transaction import Transaction, timestamp
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of
from nearword.store.repository import requests, revisions
from nearword.store.sqlite.connection import Connection

# How an undo's summary starts, for each start of an edit's.
_REVERSED = {"Added": "Took back", "Removed": "Restored", "Dropped": "Restored"}


def history(
    lexicon: Lexicon,
    limit: int | None,
    after: int,
    before: int | None,
    author: str | None,
    term: str | None,
) -> list[Revision]:
    rows = revisions.between(
        lexicon.db,
        _bounded(after, "after"),
        revisions.LAST if before is None else _bounded(before, "before"),
        checked_limit(limit) or -1,
        None if author is None else author_or_default(author),
        None if term is None else past.revisions_of(lexicon, key_of(term)),
    )
    return _described(lexicon.db, rows)


def parsed_moment(text: str) -> int | datetime | None:
    try:
        return int(text) if text.isdecimal() else datetime.fromisoformat(text)
    except ValueError:
        return None


def revision_at(lexicon: Lexicon, moment: Moment) -> int:
    if (revision := _revision_at(lexicon, moment)) < (purge := revisions.earliest(lexicon.db)):
        raise NotFoundError(f"A purge has forgotten all before revision {purge}. Start from there.")
    return revision


def _revision_at(lexicon: Lexicon, moment: Moment) -> int:
    now = lexicon.revision()
    if isinstance(moment, str):
        if (parsed := parsed_moment(moment)) is None:
            raise InputError(
                f"{moment!r} is no revision, and no time like 2027-01-31 or 2027-01-31T14:00."
            )
        moment = parsed
    if not isinstance(moment, date):
        if not 0 <= (moment := checked_whole(moment, "A revision")) <= now:
            raise NotFoundError(f"No revision {moment}. `history` lists them.")
        return moment
    when = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    if not 1970 < when.year < 9999:
        return 0 if when.year <= 1970 else now
    return revisions.at_time(lexicon.db, timestamp(when))


def undo(transaction: Transaction, revision: int | None) -> None:
    db = transaction.db
    if revision is None:
        revision = _last_edit(db, author_or_default(transaction.author))
    target = _numbered(db, checked_whole(revision, "A revision"))
    if target.action == "purge":
        raise ConflictError("A purge can't be undone. Only a backup has what it forgot.")
    if target.undone:
        raise ConflictError(f"Revision {revision} is already undone.")
    rows = revisions.replaced(db, revision - 1, revision)
    if later := revisions.standing_on(db, revision):
        raise BlockedUndoError(revision, later)
    with transaction.step():
        for kind, subject, earlier in rows:
            if kind == texts.JOURNAL_KIND:
                texts.restore(transaction, subject, earlier)
            elif kind in source_names.ACCESSORS:
                source_names.put(transaction, kind, subject, earlier)
        past.restore(transaction.draft, rows, Allowance(None))
    transaction.undoes = target.revision
    transaction.record("undo", _reversed(db, target))


def _last_edit(db: Connection, author: str) -> int:
    """Revisions that are older than authors count as those of whoever keeps the store."""
    revision = revisions.last_edit(db, author, unsigned=author == author_or_default())
    if revision is None:
        raise NotFoundError(
            f"There is nothing to undo by {author}. For another's edit, name its revision."
        )
    if revision == revisions.baseline(db):
        raise NotFoundError(
            f"Your latest change is the first import. To undo even that, name it: {revision}."
        )
    return revision


def _numbered(db: Connection, revision: int) -> Revision:
    rows = (
        revisions.between(db, revision - 1, revision + 1) if 0 < revision < revisions.LAST else []
    )
    if not rows:
        raise NotFoundError(f"No revision {revision}. `history` lists them.")
    return _described(db, rows)[0]


def _reversed(db: Connection, target: Revision) -> str:
    """What an undo does, in the words of the edit that it goes back to."""
    edit, redoes = target, False
    while edit.undoes:
        edit, redoes = _numbered(db, edit.undoes), not redoes
    verb, _, rest = edit.summary.partition(" ")
    if not redoes and verb in _REVERSED:
        return f"{_REVERSED[verb]} {rest}"
    return f"{'Redid' if redoes else 'Undid'} revision {edit.revision} ({edit.summary})"


def _described(db: Connection, rows: list[Any]) -> list[Revision]:
    reviewers = requests.reviewers(db, rows[-1][0], rows[0][0]) if rows else {}
    return [
        Revision(
            id,
            datetime.fromisoformat(at),
            action,
            summary,
            undoes,
            undone_by is not None,
            tuple(orjson.loads(terms)),
            author,
            reason,
            undone_by,
            reviewers.get(id),
        )
        for id, at, action, summary, undoes, terms, author, reason, undone_by in rows
    ]


def _bounded(revision: int, name: str) -> int:
    return max(0, min(checked_whole(revision, name), revisions.LAST))

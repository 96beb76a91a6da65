"""Revisions: listing them, and reversing one."""

from datetime import datetime

import orjson

from nearword.models.errors import ConflictError, InputError, NotFoundError, listed
from nearword.models.results import Revision
from nearword.store import corpus_texts
from nearword.store.connection import Connection
from nearword.store.lookup import checked_k
from nearword.store.transaction import Transaction


def history(db: Connection, limit: int | None, after: int) -> list[Revision]:
    rows = db.rows(
        "SELECT history.*, recomputed FROM history JOIN nw_revisions ON id = revision"
        " WHERE revision > ? ORDER BY revision DESC LIMIT ?",
        min(after, latest(db)),
        -1 if limit is None else checked_k(limit, name="limit"),
    )
    return [
        Revision(
            id,
            datetime.fromisoformat(time),
            action,
            summary,
            undoes,
            bool(undone),
            (*orjson.loads(terms),),
        )
        for id, time, action, summary, undoes, undone, terms in rows
    ]


def latest(db: Connection) -> int:
    return int(db.value("SELECT coalesce(max(id), 0) FROM nw_revisions"))


def undo(transaction: Transaction, revision: int | None) -> None:
    db = transaction.db
    if revision is None:
        revision = _last_edit(db)
    if not isinstance(revision, int):
        raise InputError(f"A revision is a whole number, not {revision!r}.")
    if not 0 < revision <= latest(db):
        raise NotFoundError(f"No revision {revision}. `history` lists them.")
    summary, undone = db.value("SELECT summary, undone FROM history WHERE revision = ?", revision)
    if undone:
        raise ConflictError(f"Revision {revision} is already undone.")
    if later := _standing_on(db, revision):
        raise ConflictError(
            f"Revision {revision} can't be undone, since later ones changed the same entries. "
            f"Undo {listed(map(str, later))} first."
        )
    rows = db.rows("SELECT kind, subject, earlier FROM nw_journal WHERE revision_id = ?", revision)
    with transaction.step():
        transaction.draft.load(int(subject) for kind, subject, _ in rows if kind == "entry")
        for kind, subject, earlier in rows:
            if kind == corpus_texts.JOURNAL_KIND:
                corpus_texts.restore(transaction, subject, earlier)
            else:
                transaction.draft.restore(kind, subject, earlier)
    transaction.undoes = revision
    transaction.record("undo", f"undo {revision}: {summary}"[:300])


def _last_edit(db: Connection) -> int:
    revision = db.value(
        "SELECT revision FROM history WHERE undoes IS NULL AND NOT undone"
        " ORDER BY revision DESC LIMIT 1"
    )
    if revision is None:
        raise NotFoundError("There is nothing to undo.")
    if revision == db.value("SELECT id FROM nw_revisions WHERE action = 'import' LIMIT 1"):
        raise NotFoundError(
            f"The latest change is the first import. To undo even that, name it: {revision}."
        )
    return int(revision)


def _standing_on(db: Connection, revision: int) -> list[int]:
    """The later revisions that touched what this one did, latest first.

    A revision and the undos that follow from it share an origin, and cancel out in pairs.
    """
    return db.column(
        "SELECT max(id) FROM nw_revisions WHERE id > ?1 GROUP BY coalesce(origin, id)"
        " HAVING count(*) % 2 AND EXISTS ("
        "   SELECT 1 FROM nw_journal later CROSS JOIN nw_journal this USING (kind, subject)"
        "   WHERE later.revision_id = nw_revisions.id AND this.revision_id = ?1)"
        " ORDER BY 1 DESC",
        revision,
    )

"""Revisions: listing them, and reversing one."""

from datetime import datetime

import orjson

from nearword.models.checks import checked_k, checked_whole
from nearword.models.errors import ConflictError, NotFoundError, listed
from nearword.models.results import Revision
from nearword.store.editing import source_names, texts
from nearword.store.editing.transaction import Transaction
from nearword.store.sqlite.connection import Connection


def history(db: Connection, limit: int | None, after: int) -> list[Revision]:
    rows = db.rows(
        "SELECT revision, history.time, history.action, history.summary, history.undoes, undone,"
        " recomputed FROM history JOIN nw_revisions ON id = revision"
        " WHERE revision > ? ORDER BY revision DESC LIMIT ?",
        max(0, min(checked_whole(after, "after"), 1 << 62)),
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


def first_import(db: Connection) -> int:
    """Its revision, or 0."""
    return int(db.value("SELECT id FROM nw_revisions WHERE action = 'import' LIMIT 1") or 0)


def undo(transaction: Transaction, revision: int | None) -> None:
    db = transaction.db
    revision = _last_edit(db) if revision is None else checked_whole(revision, "A revision")
    if not 0 < revision < transaction.revision:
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
            if kind == texts.JOURNAL_KIND:
                texts.restore(transaction, subject, earlier)
            elif kind in source_names.ACCESSORS:
                source_names.put(transaction, kind, subject, earlier)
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
    if revision == first_import(db):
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

"""Writing a revision, and what each thing that it touched was before."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from sqlalchemy import ClauseElement, func, insert, literal, select

from nearword.models.tables import journal, revisions
from nearword.store.repository.statements import (
    Parameter,
    Statement,
    as_numbers,
    each_number,
)
from nearword.store.sqlite.connection import Connection


def latest(db: Connection) -> int:
    """The latest revision, or 0."""
    return int(_latest.value(db) or 0)


def add_revision(db: Connection, *fields: Any) -> None:
    """The fields are id, time, action, summary, undoes, recomputed, author and reason."""
    _add_revision.run(db, *fields)


def note(db: Connection, revision: int, rows: Iterable[tuple[str, str, str | None]]) -> None:
    """Keep each kind and subject's earlier state, unless the revision already has one."""
    _note.run_many(db, ((revision, *row) for row in rows))


def note_new_entries(db: Connection, revision: int, ids: Collection[int]) -> None:
    _note_new_entries.run(db, revision, as_numbers(np.fromiter(ids, np.int64, len(ids))))


def has_rows(db: Connection, revision: int) -> bool:
    return bool(_has_rows.value(db, revision))


@Statement
def _latest() -> ClauseElement:
    return select(func.max(revisions.c.id))


@Statement
def _add_revision(
    id: Parameter,
    time: Parameter,
    action: Parameter,
    summary: Parameter,
    undoes: Parameter,
    recomputed: Parameter,
    author: Parameter,
    reason: Parameter,
) -> ClauseElement:
    undone = revisions.alias("undone")
    origin = select(func.coalesce(undone.c.origin, undone.c.id)).where(undone.c.id == undoes)
    return insert(revisions).values(
        id=id,
        time=time,
        action=action,
        summary=summary,
        undoes=undoes,
        origin=origin.scalar_subquery(),
        recomputed=recomputed,
        author=author,
        reason=reason,
    )


@Statement
def _note(
    revision: Parameter, kind: Parameter, subject: Parameter, earlier: Parameter
) -> ClauseElement:
    row = insert(journal).values(revision_id=revision, kind=kind, subject=subject, earlier=earlier)
    return row.prefix_with("OR IGNORE")


@Statement
def _note_new_entries(revision: Parameter, ids: Parameter) -> ClauseElement:
    rows = select(revision, literal("entry"), each_number(ids).c.value)
    return (
        insert(journal)
        .prefix_with("OR IGNORE")
        .from_select(["revision_id", "kind", "subject"], rows)
    )


@Statement
def _has_rows(revision: Parameter) -> ClauseElement:
    return select(select(journal.c.kind).where(journal.c.revision_id == revision).exists())

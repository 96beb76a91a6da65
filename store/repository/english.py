"""What tells a store with the built-in dictionary of version 0.1 from any other."""

from sqlalchemy import ClauseElement, select

from nearword.models.tables import entries, revisions, sources
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection


def first_body(db: Connection, source: str) -> str | None:
    """Of the oldest of a source's entries."""
    return _first_body.value(db, source)  # type: ignore[no-any-return]


def has_revision(db: Connection, reason: str) -> bool:
    return bool(_has_revision.value(db, reason))


@Statement
def _first_body(source: Parameter) -> ClauseElement:
    bodies = select(entries.c.body).join_from(sources, entries).where(sources.c.name == source)
    return bodies.where(entries.c.body != "null").order_by(entries.c.id).limit(1)


@Statement
def _has_revision(reason: Parameter) -> ClauseElement:
    return select(select(revisions.c.id).where(revisions.c.reason == reason).exists())

"""Deleting what a store keeps only for its history."""

from sqlalchemy import ClauseElement, delete, select

from nearword.models.entries import USER
from nearword.models.tables import (
    entries,
    journal,
    learned,
    passages,
    past_mentions,
    places,
    requests,
    revisions,
    sources,
    texts,
)
from nearword.store.repository.statements import Statement
from nearword.store.sqlite.connection import Connection


def delete_history(db: Connection) -> int:
    """All revisions, and the requests that were decided. Returns how many revisions went."""
    _run(
        db,
        delete(journal),
        delete(past_mentions),
        delete(requests).where(requests.c.state != "open"),
    )
    return _run(db, delete(revisions))


def delete_dropped(db: Connection) -> int:
    """The names and places of dropped sources, and dropped text. Returns how many texts went."""
    filled = select(entries.c.id).where(entries.c.source_id == sources.c.id).exists()
    kept = select(learned.c.text_id)
    return _run(
        db,
        delete(sources).where(sources.c.name != USER, ~filled),
        delete(places).where(places.c.source.not_in(select(sources.c.name))),
        delete(passages).where(passages.c.text_id.not_in(kept)),
        delete(texts).where(texts.c.id.not_in(kept)),
    )


def _run(db: Connection, *statements: ClauseElement) -> int:
    """Returns how many rows the last one changed."""
    for each in statements:
        Statement.of(each).run(db)
    return db.changes()

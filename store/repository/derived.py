"""The derived tables as a whole: counting, emptying, copying and comparing them."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    Table,
    cast,
    delete,
    func,
    select,
)
from sqlalchemy.schema import CreateTable

from nearword.models import tables
from nearword.models.tables import aliases, cliques, links, memberships, norms, profiles, terms
from nearword.store.repository.statements import Statement
from nearword.store.sqlite.connection import Connection

_BY_KEY = tables.mentions, tables.listings, tables.paradigms
TABLES = (*_BY_KEY, terms, aliases, links, cliques, memberships, profiles, norms)


def count(db: Connection, of: Table) -> int:
    return int(Statement.of(select(func.count()).select_from(of)).value(db))


def create(db: Connection) -> None:
    """Make the tables in a scratch file, without their indexes."""
    for each in TABLES:
        Statement.of(CreateTable(each)).run(db)


def clear(db: Connection) -> None:
    for each in TABLES:
        Statement.of(delete(each)).run(db)


def content(db: Connection, of: Table) -> Iterator[tuple[Any, ...]]:
    """A table's rows in a fixed order, each led by the key of the term that it concerns."""
    return Statement.of(_content(of)).run(db)


def _content(of: Table) -> Select[Any]:
    def key(id: ColumnElement[Any]) -> ColumnElement[Any]:
        return select(terms.c.key).where(terms.c.id == id).scalar_subquery()

    if of is norms:
        return select(func.format("page %d", norms.c.page), norms.c.data).order_by(norms.c.page)
    if of is cliques:  # Their ids depend on the order of the edits.
        first = cast(func.substr(cliques.c.members, 2), Integer)
        return select(key(first), cliques.c.members).order_by(cliques.c.members)
    if of is memberships:
        rows = select(key(memberships.c.term_id), cliques.c.members).outerjoin_from(
            memberships, cliques
        )
        return rows.order_by(memberships.c.term_id, cliques.c.members)
    lead = key(of.c.term_id) if of in (aliases, links, profiles) else of.c.key.label("lead")
    return select(lead, of).order_by(*of.primary_key)

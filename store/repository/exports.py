"""The entries that an export of synonyms holds, without reading the many that it doesn't."""

from collections.abc import Collection, Iterator
from heapq import merge
from typing import Any

import orjson
from sqlalchemy import ClauseElement, ColumnElement, Select, func, select

from nearword.models.entries import Entry, Kind
from nearword.models.records import from_record
from nearword.models.tables import entries, sources
from nearword.store.repository.entries import REMOVED
from nearword.store.repository.statements import Parameter, Statement, as_items, each_item
from nearword.store.sqlite.connection import Connection

_UNLINKED: tuple[Kind, ...] = ("association", "paradigm")


def linking_bodies(db: Connection) -> Iterator[tuple[int, str, str]]:
    """The id, source and corrected body of all but associations and paradigms, oldest first.

    The user's version of a source's entry has that one's id, negated, and stands in its place.
    """
    versions, others = _versions.rows(db), _linking.run(db)
    return merge(versions, others, key=lambda row: abs(row[0])) if versions else others


def linking_entries(db: Connection, ids: Collection[int]) -> list[Entry]:
    """Those of these entries that are neither associations nor paradigms."""
    rows = _linking_by_id.run(db, as_items(ids))
    return [from_record(orjson.loads(body), source, id) for id, source, body in rows]


def antonyms(db: Connection) -> dict[int, tuple[list[str], list[str]]]:
    """The terms and targets of each antonym entry, by its id."""
    records = ((id, orjson.loads(body)) for id, body in _antonyms.run(db))
    return {id: (record["terms"], record["targets"]) for id, record in records}


def count_others(db: Connection) -> dict[Kind, int]:
    return dict(zip(_UNLINKED, _others.rows(db)[0], strict=True))


def _is(kind: Kind) -> ColumnElement[bool]:
    start = f'{{"kind":"{kind}"'
    return func.substr(entries.c.body, 1, len(start)) == start


def _linking_rows() -> Select[Any]:
    rows = select(entries.c.id, sources.c.name, entries.c.body).join_from(entries, sources)
    return rows.where(entries.c.body != REMOVED, *(~_is(kind) for kind in _UNLINKED))


@Statement
def _linking() -> ClauseElement:
    return _linking_rows().where(entries.c.id >= 0).order_by(entries.c.id)


@Statement
def _versions() -> ClauseElement:
    return _linking_rows().where(entries.c.id < 0).order_by(entries.c.id.desc())


@Statement
def _linking_by_id(ids: Parameter) -> ClauseElement:
    return _linking_rows().where(entries.c.id.in_(select(each_item(ids).c.value)))


@Statement
def _antonyms() -> ClauseElement:
    return select(entries.c.id, entries.c.body).where(_is("antonym"))


@Statement
def _others() -> ClauseElement:
    return select(*(func.count().filter(_is(kind)) for kind in _UNLINKED)).select_from(entries)

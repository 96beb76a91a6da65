"""Entries, as their sources gave them and as corrected."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import numpy as np
import orjson
from sqlalchemy import (
    ClauseElement,
    Table,
    delete,
    func,
    insert,
    or_,
    select,
    true,
)

from nearword.engine.update.reader import Versions
from nearword.models import tables
from nearword.models.entries import USER, Entry
from nearword.models.records import from_record
from nearword.models.tables import entries, sources
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    as_numbers,
    each_item,
    each_number,
    next_id,
)
from nearword.store.sqlite.connection import Connection

REMOVED = "null"  # The body of an entry that the user removed.


def versions(db: Connection, ids: Collection[int]) -> dict[int, Versions]:
    found = {}
    for id, source, body, given in _by_id.run(db, as_numbers(np.fromiter(ids, np.int64, len(ids)))):
        corrected = _entry(body, source, id)
        found[id] = Versions(_entry(given, source, id) if given else corrected, corrected)
    return found


def all_corrected(db: Connection) -> list[Entry]:
    """Oldest first, without those that the user removed."""
    return [from_record(orjson.loads(body), source, id) for id, source, body in _all.run(db)]


def all_given(db: Connection) -> Iterator[tuple[Entry, str, bool]]:
    """Each entry as its source gave it, its corrected body, and whether that differs."""
    for id, source, body, given in _all_versions.run(db):
        yield from_record(orjson.loads(given or body), source, id), body, given is not None


def bodies_of(db: Connection, source: str) -> list[tuple[int, str, str | None]]:
    """Each entry of a source: its id, its corrected body, and the given one where that differs."""
    return _bodies_of.rows(db, source)


def records(db: Connection, key: str) -> list[tuple[bool, dict[str, Any]]]:
    """The corrected entries that mention a key, as JSON objects, and whether each is the user's."""
    return [(bool(own), orjson.loads(body)) for own, body in _mentioning.run(db, key)]


def paradigms(db: Connection, keys: Collection[str]) -> list[Entry]:
    rows = _paradigms.run(db, as_items(keys))
    return [from_record(orjson.loads(body), id=id) for id, body in rows]


def removed_ids(db: Connection) -> list[int]:
    return _removed.column(db)


def have_strengths(db: Connection) -> bool:
    """Whether the weighting makes any difference."""
    return bool(_with_strengths.value(db))


def first_unused_id(db: Connection) -> int:
    return int(_next_id.value(db))


def write(db: Connection, rows: Iterable[tuple[int, str, str, str | None]]) -> None:
    """Add or replace entries: id, source, corrected body, and the given one where that differs."""
    source_ids = dict(_source_ids.rows(db))
    _write.run_many(db, ((id, source_ids[source], *bodies) for id, source, *bodies in rows))


def remove(db: Connection, ids: Iterable[int]) -> None:
    _remove.run_many(db, zip(ids))


def _entry(body: str, source: str, id: int) -> Entry | None:
    return None if body == REMOVED else from_record(orjson.loads(body), source, id)


@Statement
def _by_id(ids: Parameter) -> ClauseElement:
    wanted = each_number(ids)
    found = OrderedJoin(wanted, entries, entries.c.id == wanted.c.value).join(sources)
    return select(entries.c.id, sources.c.name, entries.c.body, entries.c.given).select_from(found)


@Statement
def _all() -> ClauseElement:
    rows = select(entries.c.id, sources.c.name, entries.c.body).join_from(entries, sources)
    return rows.where(entries.c.body != REMOVED).order_by(entries.c.id)


@Statement
def _all_versions() -> ClauseElement:
    rows = select(entries.c.id, sources.c.name, entries.c.body, entries.c.given)
    return rows.join_from(entries, sources).order_by(entries.c.id)


@Statement
def _bodies_of(source: Parameter) -> ClauseElement:
    rows = select(entries.c.id, entries.c.body, entries.c.given).join_from(sources, entries)
    return rows.where(sources.c.name == source)


def _filed(index: Table) -> OrderedJoin:
    ids = each_item(index.c.entry_ids)
    return OrderedJoin(OrderedJoin(index, ids, true()), entries, entries.c.id == ids.c.value)


@Statement
def _mentioning(key: Parameter) -> ClauseElement:
    user = select(sources.c.id).where(sources.c.name == USER).scalar_subquery()
    rows = select(entries.c.source_id == user, entries.c.body).select_from(_filed(tables.mentions))
    return rows.where(tables.mentions.c.key == key)


@Statement
def _paradigms(keys: Parameter) -> ClauseElement:
    rows = select(entries.c.id, entries.c.body).select_from(_filed(tables.paradigms))
    return rows.where(tables.paradigms.c.key.in_(select(each_item(keys).c.value)))


@Statement
def _removed() -> ClauseElement:
    return select(entries.c.id).where(entries.c.body == REMOVED)


@Statement
def _with_strengths() -> ClauseElement:
    marks = ('"strengths":[', '{"kind":"association"')
    found = or_(*(func.instr(entries.c.body, mark) > 0 for mark in marks))
    return select(select(entries.c.id).where(found).exists())


@Statement
def _next_id() -> ClauseElement:
    return next_id(entries)


@Statement
def _source_ids() -> ClauseElement:
    return select(sources.c.name, sources.c.id)


@Statement
def _write(id: Parameter, source: Parameter, body: Parameter, given: Parameter) -> ClauseElement:
    row = insert(entries).values(id=id, source_id=source, body=body, given=given)
    return row.prefix_with("OR REPLACE")


@Statement
def _remove(id: Parameter) -> ClauseElement:
    return delete(entries).where(entries.c.id == id)

"""The ids of the entries that are filed under each key."""

from collections.abc import Collection
from functools import partial

import orjson
from sqlalchemy import (
    ClauseElement,
    Table,
    delete,
    insert,
    select,
)

from nearword.engine.update.reader import Index
from nearword.models import tables
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    each_item,
)
from nearword.store.sqlite.connection import Connection

TABLES: dict[Index, Table] = {
    "mentions": tables.mentions,
    "listings": tables.listings,
    "paradigms": tables.paradigms,
}


def entry_ids(db: Connection, index: Index, keys: Collection[str]) -> dict[str, list[int]]:
    return {key: orjson.loads(ids) for key, ids in _READ[index].run(db, as_items(keys))}


def write(db: Connection, index: Index, entry_ids: dict[str, list[int]]) -> None:
    """Replace the ids under these keys. A key with none goes."""
    for ids in entry_ids.values():
        ids.sort()
    _WRITE[index].run(db, orjson.dumps(entry_ids, option=orjson.OPT_SORT_KEYS).decode())
    _REMOVE[index].run_many(db, [(key,) for key, ids in entry_ids.items() if not ids])


def _read(index: Table, keys: Parameter) -> ClauseElement:
    wanted = each_item(keys)
    return select(index).select_from(OrderedJoin(wanted, index, index.c.key == wanted.c.value))


def _write(index: Table, ids: Parameter) -> ClauseElement:
    rows = select(each_item(ids))
    return insert(index).prefix_with("OR REPLACE").from_select(["key", "entry_ids"], rows)


def _remove(index: Table, key: Parameter) -> ClauseElement:
    return delete(index).where(index.c.key == key)


_READ, _WRITE, _REMOVE = (
    {index: Statement(partial(build, table)) for index, table in TABLES.items()}
    for build in (_read, _write, _remove)
)

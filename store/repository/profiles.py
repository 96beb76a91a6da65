"""Each term's row of cells."""

from collections.abc import Iterable

from sqlalchemy import ClauseElement, delete, insert, select

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import Profiles
from nearword.models.tables import profiles
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_numbers,
    each_number,
)
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import damaged


def read(db: Connection, ids: Ints) -> Profiles:
    """The rows of these terms, in their order."""
    blobs = _one.column(db, ids.item()) if len(ids) == 1 else _read.column(db, as_numbers(ids))
    try:
        if len(blobs) == len(ids):
            return Profiles.from_blobs(ids, blobs)
    except (TypeError, ValueError):
        pass
    raise damaged(db.path, "a profile is missing or unreadable")


def write(db: Connection, rows: Profiles) -> None:
    _write.run_many(db, zip(rows.ids.tolist(), rows.blobs(), strict=True))


def remove(db: Connection, ids: Iterable[int]) -> None:
    _remove.run_many(db, zip(ids))


@Statement
def _one(id: Parameter) -> ClauseElement:
    return select(profiles.c.cells).where(profiles.c.term_id == id)


@Statement
def _read(ids: Parameter) -> ClauseElement:
    wanted = each_number(ids)
    found = OrderedJoin(wanted, profiles, profiles.c.term_id == wanted.c.value)
    return select(profiles.c.cells).select_from(found)


@Statement
def _write(id: Parameter, cells: Parameter) -> ClauseElement:
    return insert(profiles).prefix_with("OR REPLACE").values(term_id=id, cells=cells)


@Statement
def _remove(id: Parameter) -> ClauseElement:
    return delete(profiles).where(profiles.c.term_id == id)

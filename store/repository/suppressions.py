"""The user's corrections, under their stored names."""

from collections.abc import Collection, Mapping

from sqlalchemy import ClauseElement, delete, insert, select, tuple_, union_all

from nearword.engine.update.corrections import keys_named
from nearword.models.entries import Suppression
from nearword.models.tables import suppressions
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    each_item,
)
from nearword.store.sqlite.connection import Connection

_FIELDS = suppressions.c.kind, suppressions.c.a, suppressions.c.b


def naming(db: Connection, keys: Collection[str] | None) -> list[Suppression]:
    """Those that name one of the keys on either side, or all."""
    rows = _all.run(db) if keys is None else _naming.run(db, as_items(keys))
    return list(map(Suppression._make, rows))


def write(db: Connection, changes: Mapping[Suppression, bool]) -> None:
    """Add those that are true, and delete the others."""
    _add.run_many(db, ((*each, *keys_named(each)) for each, on in changes.items() if on))
    _remove.run_many(db, (each for each, on in changes.items() if not on))


@Statement
def _all() -> ClauseElement:
    return select(*_FIELDS)


@Statement
def _naming(keys: Parameter) -> ClauseElement:
    wanted = each_item(keys)
    sides = suppressions.c.a_key, suppressions.c.b_key
    joins = (OrderedJoin(wanted, suppressions, side == wanted.c.value) for side in sides)
    return union_all(*(select(*_FIELDS).select_from(join) for join in joins))


@Statement
def _add(
    kind: Parameter, a: Parameter, b: Parameter, a_key: Parameter, b_key: Parameter
) -> ClauseElement:
    return insert(suppressions).values(kind=kind, a=a, b=b, a_key=a_key, b_key=b_key)


@Statement
def _remove(kind: Parameter, a: Parameter, b: Parameter) -> ClauseElement:
    return delete(suppressions).where(tuple_(*_FIELDS) == tuple_(kind, a, b))

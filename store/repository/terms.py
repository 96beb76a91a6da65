"""Terms, and the other spellings that find them."""

from collections.abc import Collection, Iterable

import numpy as np
from sqlalchemy import ClauseElement, delete, func, insert, select, tuple_
from sqlalchemy.dialects.sqlite import insert as upsert

from nearword.engine.ragged import Ints
from nearword.engine.update.reader import Name, StoredTerm
from nearword.models.tables import aliases, terms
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
from nearword.store.sqlite.errors import damaged

Alias = tuple[int, str, str, str]  # Term id, key, `form` or `hidden`, part of speech.


def id_of(db: Connection, key: str, spelled: str) -> int | None:
    """The key's term that is spelled exactly so, else its usual one."""
    found = _of_key.rows(db, key)
    if len(found) < 2:
        return found[0][0] if found else None
    return min(found, key=lambda term: (term[1] != spelled, term[1] != "", -term[2], term[1]))[0]  # type: ignore[no-any-return]


def of_keys(db: Connection, keys: Collection[str]) -> list[StoredTerm]:
    return list(map(StoredTerm._make, _of_keys.run(db, as_items(keys))))


def names(db: Connection, ids: Ints) -> list[Name]:
    """In the order of the ids."""
    found = _names.rows(db, as_numbers(ids))
    if len(found) != len(ids):
        raise damaged(db.path, "a term is missing")
    return found


def usage(db: Connection, ids: Ints) -> list[tuple[str, str, int, int]]:
    """The key, spelling, frequency and number of senses of each that exists, in order."""
    return _usage.rows(db, as_numbers(ids))


def seeds(db: Connection, ids: Ints) -> Ints:
    return np.array(_seeds.column(db, as_numbers(ids)), np.int64)


def all_ids(db: Connection) -> Ints:
    return np.array(_all_ids.column(db), np.int64)


def keys_between(db: Connection, first: int = 0, stop: int = 1 << 62) -> list[tuple[int, str]]:
    """The ids from `first` up to `stop`, ascending, each with its key. By default, all."""
    return _keys_between.rows(db, first, stop)


def commonest_first(db: Connection) -> list[tuple[int, str]]:
    """All ids, each with its spelling."""
    return _commonest_first.rows(db)


def first_unused_id(db: Connection) -> int:
    return int(_next_id.value(db))


def write(db: Connection, rows: Iterable[tuple[int, str, str, str, str, int, int, int]]) -> None:
    """Add or update terms: id, key, identity, spelling, loose key, seed, senses and frequency."""
    _write.run_many(db, rows)


def remove(db: Connection, ids: Iterable[int]) -> None:
    _remove.run_many(db, zip(ids))


def set_aliases(db: Connection, ids: Ints, wanted: set[Alias]) -> None:
    """Give these terms the wanted aliases, and no others."""
    stored = set(_aliases_of.run(db, as_numbers(ids)))
    _remove_alias.run_many(db, stored - wanted)
    _add_alias.run_many(db, sorted(wanted - stored))


def by_id(ids: Parameter) -> OrderedJoin:
    """The terms with the ids of an array, in its order."""
    wanted = each_number(ids)
    return OrderedJoin(wanted, terms, terms.c.id == wanted.c.value)


@Statement
def _of_key(key: Parameter) -> ClauseElement:
    return select(terms.c.id, terms.c.variant, terms.c.frequency).where(terms.c.key == key)


@Statement
def _of_keys(keys: Parameter) -> ClauseElement:
    wanted = each_item(keys)
    found = OrderedJoin(wanted, terms, terms.c.key == wanted.c.value)
    return select(terms.c.key, terms.c.variant, terms.c.id, terms.c.term).select_from(found)


@Statement
def _names(ids: Parameter) -> ClauseElement:
    return select(terms.c.key, terms.c.term).select_from(by_id(ids))


@Statement
def _usage(ids: Parameter) -> ClauseElement:
    return select(terms.c.key, terms.c.term, terms.c.frequency, terms.c.senses).select_from(
        by_id(ids)
    )


@Statement
def _seeds(ids: Parameter) -> ClauseElement:
    return select(terms.c.seed).select_from(by_id(ids))


@Statement
def _all_ids() -> ClauseElement:
    return select(terms.c.id).order_by(terms.c.id)


@Statement
def _keys_between(first: Parameter, stop: Parameter) -> ClauseElement:
    rows = select(terms.c.id, terms.c.key).where(terms.c.id >= first, terms.c.id < stop)
    return rows.order_by(terms.c.id)


@Statement
def _commonest_first() -> ClauseElement:
    order = terms.c.frequency.desc(), terms.c.key, terms.c.variant
    return select(terms.c.id, terms.c.term).order_by(*order)


@Statement
def _next_id() -> ClauseElement:
    return next_id(terms)


@Statement
def _write(
    id: Parameter,
    key: Parameter,
    identity: Parameter,
    term: Parameter,
    loose: Parameter,
    seed: Parameter,
    senses: Parameter,
    frequency: Parameter,
) -> ClauseElement:
    changing = {"term": term, "senses": senses, "frequency": frequency}
    variant = func.coalesce(func.nullif(identity, key), "")
    row = upsert(terms).values(
        id=id, key=key, variant=variant, loose=func.nullif(loose, key), seed=seed, **changing
    )
    differs = tuple_(*(terms.c[name] for name in changing)) != tuple_(*changing.values())
    return row.on_conflict_do_update(index_elements=[terms.c.id], set_=changing, where=differs)


@Statement
def _remove(id: Parameter) -> ClauseElement:
    return delete(terms).where(terms.c.id == id)


@Statement
def _aliases_of(ids: Parameter) -> ClauseElement:
    wanted = each_number(ids)
    return select(aliases).select_from(
        OrderedJoin(wanted, aliases, aliases.c.term_id == wanted.c.value)
    )


@Statement
def _add_alias(id: Parameter, key: Parameter, kind: Parameter, pos: Parameter) -> ClauseElement:
    return insert(aliases).values(term_id=id, key=key, kind=kind, pos=pos)


@Statement
def _remove_alias(id: Parameter, key: Parameter, kind: Parameter, pos: Parameter) -> ClauseElement:
    return delete(aliases).where(tuple_(*aliases.c) == tuple_(id, key, kind, pos))

"""Maximal cliques, and the cliques of each term."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import orjson
from sqlalchemy import (
    ClauseElement,
    delete,
    func,
    insert,
    select,
)

from nearword.engine.update.cliques import Clique
from nearword.models.tables import cliques, memberships
from nearword.store.repository.packed_rows import PackedRows
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    each_item,
)
from nearword.store.sqlite.connection import Connection

_MEMBERSHIPS = PackedRows(29, 34)  # Term and clique.


def holding(db: Connection, term: int) -> dict[Clique, int]:
    """A term's cliques, with their ids."""
    return {tuple(orjson.loads(members)): id for members, id in _holding.run(db, term)}


def add(db: Connection, new: Sequence[Clique]) -> None:
    first = int(_last_id.value(db) or 0) + 1
    _add.run_many(db, enumerate((orjson.dumps(clique).decode() for clique in new), first))
    ids = np.arange(first, first + len(new)).repeat(np.fromiter(map(len, new), np.int64))
    _add_members.run(db, _MEMBERSHIPS.bind(np.fromiter(chain.from_iterable(new), np.int64), ids))


def remove(db: Connection, old: Iterable[Clique]) -> None:
    held: dict[int, dict[str, int]] = {}  # For a few terms, the ids of their cliques.
    for clique in old:
        term = next((term for term in clique if term in held), clique[0])
        if term not in held:
            held[term] = dict(_holding.rows(db, term))
        id = held[term].get(members := orjson.dumps(clique).decode())
        _remove.run(db, id)
        _remove_members.run(db, id, members)


@Statement
def _holding(term: Parameter) -> ClauseElement:
    found = OrderedJoin(memberships, cliques, cliques.c.id == memberships.c.clique_id)
    return (
        select(cliques.c.members, cliques.c.id)
        .select_from(found)
        .where(memberships.c.term_id == term)
    )


@Statement
def _last_id() -> ClauseElement:
    return select(func.max(cliques.c.id))


@Statement
def _add(id: Parameter, members: Parameter) -> ClauseElement:
    return insert(cliques).values(id=id, members=members)


@Statement
def _add_members(rows: Parameter) -> ClauseElement:
    return insert(memberships).from_select(
        memberships.c.keys(), select(*_MEMBERSHIPS.columns(rows))
    )


@Statement
def _remove(id: Parameter) -> ClauseElement:
    return delete(cliques).where(cliques.c.id == id)


@Statement
def _remove_members(id: Parameter, members: Parameter) -> ClauseElement:
    listed = memberships.c.term_id.in_(select(each_item(members).c.value))
    return delete(memberships).where(memberships.c.clique_id == id, listed)

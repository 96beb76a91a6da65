"""Links and antonym pairs, in both directions, for the views. Queries read the profiles."""

import numpy as np
from sqlalchemy import ClauseElement, delete, func, insert, select

from nearword.engine.ragged import Ints, unpack
from nearword.engine.space.profiles import ANTONYM, Cells
from nearword.models.tables import links
from nearword.store.repository.packed_rows import PackedRows
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection

_ROWS = PackedRows(29, 29, 3, 2)  # Term, other, relation, and direction plus 1.


def write(db: Connection, pairs: Ints, stated: Cells, first_new_id: int) -> None:
    """Set what is stated of these packed pairs. An association, like no relation, has no row."""
    (a, b), linked = unpack(pairs), stated["relation"] >= ANTONYM
    gone = ~linked & (np.maximum(a, b) < first_new_id)
    _remove.run_many(db, zip(a[gone].tolist(), b[gone].tolist(), strict=True))
    columns = a, b, stated["relation"], stated["direction"] + 1
    _write.run(db, _ROWS.bind(*(each[linked] for each in columns)))


def counts(db: Connection) -> tuple[int, int]:
    """How many links there are, and how many antonym pairs."""
    rows, opposed = _counts.value(db)
    return (rows - int(opposed)) // 2, int(opposed) // 2


@Statement
def _write(rows: Parameter) -> ClauseElement:
    *columns, direction = _ROWS.columns(rows)
    found = select(*columns, direction.self_group() - 1)
    return insert(links).prefix_with("OR REPLACE").from_select(links.c.keys(), found)


@Statement
def _remove(a: Parameter, b: Parameter) -> ClauseElement:
    return delete(links).where(links.c.term_id == a, links.c.other_id == b)


@Statement
def _counts() -> ClauseElement:
    return select(func.count(), func.total(links.c.relation == ANTONYM))

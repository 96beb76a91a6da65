"""Reads for the queries that take in much of the semantic space at once."""

import numpy as np
from sqlalchemy import ClauseElement, func, select

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import CELL
from nearword.models.tables import norms, profiles, terms
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_numbers,
    each_number,
)
from nearword.store.repository.terms import by_id
from nearword.store.sqlite.connection import Connection


def page_count(db: Connection) -> int:
    """How many pages of norms there are."""
    return int(_page_count.value(db))


def cell_count(db: Connection, ids: Ints) -> int:
    """How many cells the terms' profiles have, without reading them."""
    return int(_bytes.value(db, as_numbers(ids)) or 0) // CELL.itemsize


def alphabetical(db: Connection, ids: Ints) -> tuple[Ints, list[str]]:
    """The ids in the order of their terms' names, and those terms' spellings."""
    rows = _alphabetical.rows(db, as_numbers(ids))
    return np.array([id for id, _ in rows], np.int64), [term for _, term in rows]


@Statement
def _alphabetical(ids: Parameter) -> ClauseElement:
    found = select(terms.c.id, terms.c.term).select_from(by_id(ids))
    return found.order_by(terms.c.key, terms.c.term)


@Statement
def _page_count() -> ClauseElement:
    return select(func.count()).select_from(norms)


@Statement
def _bytes(ids: Parameter) -> ClauseElement:
    wanted = each_number(ids)
    found = OrderedJoin(wanted, profiles, profiles.c.term_id == wanted.c.value)
    return select(func.sum(func.length(profiles.c.cells))).select_from(found)

"""Reads that find terms by their text, or list them."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    Select,
    and_,
    case,
    func,
    literal,
    select,
    union_all,
)

from nearword.engine.ragged import Ints, Mask
from nearword.models.tables import aliases, terms
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    as_numbers,
    each_item,
)
from nearword.store.repository.terms import by_id
from nearword.store.sqlite.connection import Connection

_LAST_LETTER = "\U0010ffff"
_FIELDS = terms.c.id, terms.c.key, terms.c.term, terms.c.frequency, terms.c.senses


class Term(NamedTuple):
    id: int
    key: str
    term: str
    frequency: int
    senses: int

    @property
    def rank(self) -> tuple[int, int, str, str]:
        """Sorts the commoner term first."""
        return -self.frequency, -self.senses, self.key, self.term


@Statement
def _by_key(keys: Parameter) -> ClauseElement:
    asked = each_item(keys)
    own = OrderedJoin(asked, terms, terms.c.key == asked.c.value)
    aliased = OrderedJoin(asked, aliases, aliases.c.key == asked.c.value)
    return union_all(
        select(asked.c.value, literal("identity"), literal(""), *_FIELDS).select_from(own),
        select(asked.c.value, aliases.c.kind, aliases.c.pos, *_FIELDS).select_from(
            OrderedJoin(aliased, terms, terms.c.id == aliases.c.term_id)
        ),
    )


def by_key(db: Connection, keys: Collection[str]) -> dict[str, list[tuple[str, str, Term]]]:
    """The terms that each key finds: as `identity`, `hidden` or `form`, with a form's pos."""
    found: dict[str, list[tuple[str, str, Term]]] = {}
    for asked, kind, pos, *fields in _by_key.rows(db, as_items(keys)):
        found.setdefault(asked, []).append((kind, pos, Term(*fields)))
    return found


@Statement
def _sole_ids(keys: Parameter) -> ClauseElement:
    asked = each_item(keys)
    sole = case((func.count() == 1, terms.c.id), (func.count() == 0, 0), else_=-1)
    return select(select(sole).where(terms.c.key == asked.c.value).scalar_subquery()).select_from(
        asked
    )


def sole_ids(db: Connection, keys: Collection[str]) -> list[int]:
    """The id of each key's term: 0 if it has none, and -1 if it has several."""
    return _sole_ids.column(db, as_items(keys))


@Statement
def _by_loose_key(keys: Parameter) -> ClauseElement:
    asked = select(each_item(keys).c.value)
    return select(*_FIELDS).where(terms.c.key.in_(asked) | terms.c.loose.in_(asked))


def by_loose_key(db: Connection, keys: Collection[str]) -> list[Term]:
    return [Term(*row) for row in _by_loose_key.rows(db, as_items(keys))]


@Statement
def _loosely_starting(start: Parameter, end: Parameter, most: Parameter) -> ClauseElement:
    def starting(name: str) -> Select[Any]:
        column = terms.c[name]
        found = select(*_FIELDS).where(column >= start, column < end).order_by(column)
        return select(found.limit(most + 0).subquery())

    return union_all(starting("key"), starting("loose"))


def loosely_starting(db: Connection, loose: str, most: int) -> list[Term]:
    """Terms whose loose keys start so: the first `most` without accents, and as many with."""
    return [Term(*row) for row in _loosely_starting.rows(db, loose, loose + _LAST_LETTER, most)]


def _matches(start: Parameter, end: Parameter, pattern: Parameter) -> ColumnElement[bool]:
    # With a bare parameter as its pattern, SQLite would compile the statement again on every run.
    like = pattern.is_(None) | func.glob(pattern.concat(""), terms.c.key)
    return and_(terms.c.key >= start, terms.c.key < end, like)


def _matching(start: Parameter, end: Parameter, pattern: Parameter) -> Select[Any]:
    return select(terms.c.id, terms.c.term).where(_matches(start, end, pattern))


@Statement
def _are_matching(
    ids: Parameter, start: Parameter, end: Parameter, pattern: Parameter
) -> ClauseElement:
    return select(_matches(start, end, pattern)).select_from(by_id(ids))


def are_matching(db: Connection, ids: Ints, prefix: str, pattern: str | None) -> Mask:
    """Which of these terms `matching` would give."""
    found = _are_matching.column(db, as_numbers(ids), prefix, prefix + _LAST_LETTER, pattern)
    return np.array(found, bool)


@Statement
def _by_alphabet(start: Parameter, end: Parameter, pattern: Parameter) -> ClauseElement:
    return _matching(start, end, pattern).order_by(terms.c.key, terms.c.term)


@Statement
def _by_usage(start: Parameter, end: Parameter, pattern: Parameter) -> ClauseElement:
    usage = terms.c.frequency.desc(), terms.c.senses.desc()
    return _matching(start, end, pattern).order_by(*usage, terms.c.key, terms.c.term)


def matching(
    db: Connection, prefix: str, pattern: str | None, by_usage: bool
) -> Iterator[tuple[int, str]]:
    """The id and spelling of each term whose key starts with `prefix` and fits a glob `pattern`."""
    statement = _by_usage if by_usage else _by_alphabet
    return statement.run(db, prefix, prefix + _LAST_LETTER, pattern)

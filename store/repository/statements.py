"""Core statements that are compiled once and run on the driver, at a quarter of the cost."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from inspect import signature
from typing import Any

import apsw
import orjson
from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    FromClause,
    Integer,
    Join,
    Table,
    Text,
    cast,
    column,
    func,
    literal_column,
    select,
    table,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.selectable import TableValuedAlias

from nearword.store.sqlite.connection import Connection, carray

Parameter = ColumnElement[Any]

_DIALECT = sqlite.dialect()
_DIALECT.insert_returning = False  # Or each insert would hand back its key.


class Statement:
    """Decorates a function that builds a statement from its parameters. It runs on first use.

        @Statement
        def _seed(id: Parameter) -> ClauseElement:
            return select(terms.c.seed).where(terms.c.id == id)

        _seed.value(db, 7)

    Constants in the statement are written into its text, so they must never come from a user.
    """

    def __init__(self, build: Callable[..., ClauseElement]) -> None:
        self._build = build

    @classmethod
    def of(cls, clause: ClauseElement) -> "Statement":
        """One without parameters, for work that is too rare to keep it compiled."""
        return cls(lambda: clause)

    @cached_property
    def sql(self) -> str:
        count = len(signature(self._build).parameters)
        clause = self._build(*(literal_column(f"?{at}") for at in range(1, count + 1)))
        return str(clause.compile(dialect=_DIALECT, compile_kwargs={"literal_binds": True}))

    def run(self, db: Connection, *values: Any) -> apsw.Cursor:
        """The cursor gives the rows one by one."""
        return db.execute(self.sql, values)

    def run_many(self, db: Connection, rows: Iterable[Sequence[Any]]) -> None:
        db.executemany(self.sql, rows)

    def rows(self, db: Connection, *values: Any) -> list[Any]:
        return db.execute(self.sql, values).fetchall()

    def column(self, db: Connection, *values: Any) -> list[Any]:
        return [value for (value,) in db.execute(self.sql, values)]

    def value(self, db: Connection, *values: Any) -> Any:
        """The one value or row that the query gives, or None."""
        return db.execute(self.sql, values).get


def each_number(numbers: Parameter) -> TableValuedAlias:
    """A table with a `value` for each number of a parameter that is bound with `as_numbers`."""
    return func.carray(numbers).table_valued("value")


def each_item(json: Parameter) -> TableValuedAlias:
    """A table with the `key` and `value` of each item of a JSON array or object."""
    return func.json_each(json).table_valued("key", "value")


as_numbers = carray  # Binds a contiguous int64 array for `each_number`.


def as_items(items: Collection[Any]) -> str:
    """Bind texts, or other JSON values, for `each_item`."""
    return orjson.dumps(items if isinstance(items, list | dict) else list(items)).decode()


def next_id(of: Table) -> ClauseElement:
    """The first id that a table has never used. A user may have emptied the sequences."""
    sequences = table("sqlite_sequence", column("name", Text), column("seq"))
    last = select(sequences.c.seq).where(sequences.c.name == of.name).scalar_subquery()
    return select(
        1 + func.max(func.coalesce(cast(last, Integer), 0), func.coalesce(func.max(of.c.id), 0))
    )


class OrderedJoin(Join):
    """An inner join that reads its left side first, so that the rows come in that side's order."""

    inherit_cache = True

    def __init__(self, left: FromClause, right: FromClause, on: ColumnElement[bool]) -> None:
        super().__init__(left, right, on)


@compiles(OrderedJoin)
def _cross_join(join: OrderedJoin, compiler: SQLCompiler, **options: Any) -> str:
    # SQLite's planner never reorders a CROSS JOIN, and SQLAlchemy has no word for one.
    plain: str = compiler.visit_join(join, **options)  # type: ignore[no-untyped-call]
    left = compiler.process(join.left, **options)
    return f"{left} CROSS{plain.removeprefix(left)}"

"""A DB-API face on APSW, through which SQLAlchemy, Alembic and pandas reach a store."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import apsw
import numpy as np

from nearword.store.sqlite.connection import Connection

if TYPE_CHECKING:
    import sqlalchemy

# The module's attributes that SQLAlchemy's SQLite dialect reads.
paramstyle = "qmark"
sqlite_version_info = tuple(map(int, apsw.sqlite_lib_version().split(".")))
Error = apsw.Error
ProgrammingError = apsw.ConnectionClosedError
Binary = bytes

Parameters = Sequence[Any] | Mapping[str, Any]


def bindable(parameters: Parameters) -> Any:
    """SQLite would take a NumPy scalar for a BLOB, without a word."""
    if isinstance(parameters, Mapping):
        return dict(zip(parameters, bindable(list(parameters.values())), strict=True))
    return tuple(value.item() if isinstance(value, np.generic) else value for value in parameters)


class Cursor:
    """Reads run alone. The first write starts a transaction, and waits its turn for it."""

    arraysize = 1

    def __init__(self, db: Connection) -> None:
        self._db, self._cursor = db, db.cursor()
        self._cursor.exec_trace = self._starting
        self.description: Any = None
        self.rowcount, self.lastrowid = -1, 0
        self._rows: Iterable[Any] = ()

    def execute(self, sql: str, parameters: Parameters = ()) -> None:
        self._run(lambda: self._cursor.execute(sql, bindable(parameters)), 1)

    def executemany(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._run(lambda: self._cursor.executemany(sql, map(bindable, rows)), 2)

    def fetchone(self) -> Any:
        return next(iter(self._rows), None)

    def fetchmany(self, size: int | None = None) -> list[Any]:
        return list(islice(self._rows, size or self.arraysize))

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    def close(self) -> None:
        self._cursor.close(True)

    def _run(self, start: Callable[[], Iterable[Any]], runs: int) -> None:
        self.description, before = None, self._db.total_changes()
        self._rows = start()
        if self.description is None:
            self.rowcount = self._db.changes() if runs == 1 else self._db.total_changes() - before
            self.lastrowid = self._db.last_insert_rowid()

    def _starting(self, cursor: apsw.Cursor, sql: str, bindings: object) -> bool:
        self.description = cursor.description or None
        if not (cursor.is_readonly or self._db.in_transaction):
            self._db.begin()
        return True


class Adapter:
    isolation_level = ""

    def __init__(self, db: Connection, *, owned: bool) -> None:
        self._db, self._owned = db, owned
        self._cursors: WeakSet[Cursor] = WeakSet()

    def cursor(self) -> Cursor:
        self._cursors.add(cursor := Cursor(self._db))
        return cursor

    def commit(self) -> None:
        self._db.end(commit=True)

    def rollback(self) -> None:
        """The pool calls this too: a half-read result would hold the connection in the past."""
        for cursor in self._cursors:
            cursor.close()
        self._db.end(commit=False)

    def close(self) -> None:
        if self._owned:
            self._db.close()

    def create_function(
        self, name: str, arguments: int, function: Any, *, deterministic: bool = False
    ) -> None:
        self._db.create_scalar_function(name, function, arguments, deterministic=deterministic)


def pooled_engine(connect: Callable[[], Connection]) -> "sqlalchemy.Engine":
    return _engine(lambda: Adapter(connect(), owned=True))


def borrowing_engine(db: Connection) -> "sqlalchemy.Engine":
    """An engine on a connection that stays open after it."""
    return _engine(lambda: Adapter(db, owned=False))


def _engine(creator: Callable[[], Adapter]) -> "sqlalchemy.Engine":
    from sqlalchemy import QueuePool, create_engine

    module = sys.modules[__name__]
    return create_engine("sqlite://", module=module, creator=creator, poolclass=QueuePool)

"""A DB-API face on APSW, through which SQLAlchemy, Alembic and pandas reach a store."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import apsw

from nearword.store.sqlite.errors import explain
from nearword.store.sqlite.results import Result, Row
from nearword.store.sqlite.scripts import Parameters
from nearword.store.sqlite.user_sql import Session

# The module's attributes that SQLAlchemy's SQLite dialect reads.
paramstyle = "qmark"
sqlite_version_info = tuple(map(int, apsw.sqlite_lib_version().split(".")))
Binary = bytes


# SQLAlchemy picks its own exception by these names.
class Error(Exception):
    pass


class DatabaseError(Error):
    pass


class DataError(DatabaseError):
    pass


class IntegrityError(DatabaseError):
    pass


class OperationalError(DatabaseError):
    pass


class ProgrammingError(DatabaseError):
    pass


class DisconnectedError(OperationalError):
    """The file has to be opened again, as after a fork or when it was replaced."""


class Adapter:
    def __init__(self, session: Session, *, owned: bool = True) -> None:
        """A connection that isn't `owned` stays open after the adapter."""
        self.session, self._owned = session, owned
        self.isolation_level: str | None = ""  # None commits each statement, as in `sqlite3`.

    def cursor(self) -> "Cursor":
        return Cursor(self)

    def commit(self) -> None:
        with self.calling():
            self.session.end(commit=True)

    def rollback(self) -> None:
        with self.calling():
            self.session.end(commit=False)

    def close(self) -> None:
        self.rollback()
        if self._owned:
            self.session.db.enter()
            self.session.db.discard()

    def is_usable(self) -> bool:
        with self.calling():
            return self.session.db.is_usable()

    def create_function(
        self, name: str, arguments: int, function: Any, *, deterministic: bool = False
    ) -> None:
        with self.calling():
            self.session.add_function(
                lambda db: db.create_scalar_function(
                    name, function, arguments, deterministic=deterministic
                )
            )

    @contextmanager
    def calling(self) -> Iterator[None]:
        """One call, which raises what `sqlite3` would."""
        self.session.db.enter()
        try:
            yield
        except apsw.Error as error:
            raise self.translated(error) from error
        except (TypeError, KeyError) as error:
            raise ProgrammingError(f"A parameter is missing or can't be bound: {error}") from error
        finally:
            self.session.db.leave()

    def translated(self, error: apsw.Error) -> Error:
        match error:
            case apsw.ConstraintError() | apsw.MismatchError():
                return IntegrityError(str(error))
            case apsw.TooBigError():
                return DataError(str(error))
            case apsw.BindingsError() | apsw.CursorClosedError() | apsw.MisuseError():
                return ProgrammingError(str(error))
            case apsw.SQLError() | apsw.LockedError() | apsw.AbortError() | apsw.CantOpenError():
                return OperationalError(str(error))
        message = str(explain(error, self.session.db.path))
        if isinstance(error, apsw.ConnectionClosedError):
            return DisconnectedError(message)
        is_damage = isinstance(error, apsw.CorruptError | apsw.NotADBError)
        return DatabaseError(message) if is_damage else OperationalError(message)


class Cursor:
    arraysize = 1

    def __init__(self, adapter: Adapter) -> None:
        self.connection, self._session = adapter, adapter.session
        self.description: Any = None
        self.rowcount, self.lastrowid = -1, 0
        self._result: Result | None = None
        self._rows: Iterator[Row] = iter(())

    def execute(self, sql: str, parameters: Parameters = ()) -> "Cursor":
        with self._statement():
            self._take(self._session.execute(sql, parameters))
        return self

    def executemany(self, sql: str, rows: Iterable[Parameters]) -> "Cursor":
        with self._statement():
            self._take(self._session.execute_many(sql, rows))
        return self

    def fetchone(self) -> Row | None:
        try:  # SQLAlchemy iterates by this, and `calling` would double its cost.
            return next(self._rows, None)
        except apsw.Error as error:
            raise self.connection.translated(error) from error

    def fetchmany(self, size: int | None = None) -> list[Row]:
        with self.connection.calling():
            return list(islice(self._rows, size or self.arraysize))

    def fetchall(self) -> list[Row]:
        with self.connection.calling():
            return list(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.fetchone, None)

    def close(self) -> None:
        if self._result and not self._result.finished:
            with self.connection.calling():
                self._session.forget(self._result)
        self._result, self._rows = None, iter(())

    @contextmanager
    def _statement(self) -> Iterator[None]:
        self.close()
        session, done = self._session, False
        with self.connection.calling():
            if not session.db.is_usable():
                raise apsw.ConnectionClosedError
            try:
                yield
                done = True
            finally:
                automatic = self.connection.isolation_level is None and not session.is_explicit
                if automatic and session.has_written:
                    session.end(commit=done)

    def _take(self, result: Result) -> None:
        self._result, self._rows = result, iter(result)
        self.description = [(*column, *[None] * 5) for column in result.description] or None
        self.rowcount, self.lastrowid = result.changes, result.last_id

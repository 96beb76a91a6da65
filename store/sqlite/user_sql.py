"""Running the user's statements: their transactions, their results, and their part in a batch."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from sys import getsizeof
from typing import Any

import apsw
import numpy as np

from nearword.models import sql_limits
from nearword.models.errors import ConflictError, LimitError, SqlError
from nearword.store.sqlite import guard
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import gone

Parameters = Sequence[Any] | Mapping[str, Any]
Row = tuple[Any, ...]

_GAP = r"(?:[\s;]++|--[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_NOTHING = re.compile(_GAP, re.DOTALL)
_WORD = re.compile(_GAP + r"""(\w+|"[^"]*"|'[^']*'|`[^`]*`|\[[^]]*])""", re.DOTALL)
_CONTROLS = ("begin", "commit", "end", "rollback", "savepoint", "release")
_ALONE = {"vacuum", "wal_checkpoint", "journal_mode"}  # They can't run inside a transaction.
_AHEAD = 256  # Rows fetched at a time. A short result so ends its statement at once.


class Result:
    """The rows of a call's last statement, fetched as they are asked for."""

    def __init__(self, db: Connection) -> None:
        self.description: tuple[Any, ...] | None = None
        self.changes, self.last_id = -1, 0
        self.db, self.cursor = db, db.cursor()
        self.ahead: list[Row] = []
        self.finished = False
        self._taken: Iterator[Row] = iter(())

    def __iter__(self) -> Iterator[Row]:
        while True:
            yield from self._taken
            if not (self.ahead or self.finished):
                self.db.enter()
                try:
                    self.fetch()
                finally:
                    self.db.leave()
            if not self.ahead:
                return
            self._taken, self.ahead = iter(self.ahead), []

    def fetch(self) -> None:
        if self.db.closed:
            raise gone(self.db.path)
        self.ahead += islice(self.cursor, _AHEAD)
        self.finished = len(self.ahead) < _AHEAD

    def finish(self) -> None:
        """Hold all the remaining rows, so that the statement ends."""
        if not self.finished:
            self.ahead, self.finished = within_limit(chain(self.ahead, self.cursor)), True

    def close(self) -> None:
        if not self.db.closed:
            self.cursor.close(True)


class Session:
    """Reads run alone. The first write starts a transaction, and waits its turn for it.

    While the caller has a batch open, statements run in that, and a transaction is a savepoint.
    """

    def __init__(self, db: Connection, batch: Callable[[], Connection | None]) -> None:
        self.db, self._batch = db, batch
        self._joined: Connection | None = None  # The batch in which it has uncommitted writes.
        self._begun = False  # By the user's BEGIN.
        self._savepoints: list[tuple[str, int]] = []  # Each with the batch's count of edits.
        self._edits = 0  # That count, when this session joined.
        self._unfinished: list[Result] = []
        self._functions: list[Callable[[Connection], None]] = []

    @property
    def is_explicit(self) -> bool:
        """Whether a BEGIN or a SAVEPOINT of the user's is open."""
        return self._begun or bool(self._savepoints)

    @property
    def has_written(self) -> bool:
        return bool(self._joined or self.db.turn)

    def execute(self, script: str, parameters: Parameters = ()) -> Result:
        with self._running(alone=_is_setting(script)) as db:
            result = self._run_script(db, script, _bindable(parameters))
            if db is not self.db or result.changes >= 0:
                result.finish()
            elif not result.finished:
                result.fetch()
            if result.changes >= 0:
                result.changes = db.changes() if db.total_changes() > result.changes else 0
                result.last_id = db.last_insert_rowid()
        if not result.finished:
            self._unfinished = [*(each for each in self._unfinished if not each.finished), result]
        return result

    def execute_many(self, statement: str, rows: Iterable[Parameters]) -> Result:
        def counted() -> Iterator[Any]:
            for row in rows:
                yield _bindable(row)
                result.changes += db.changes()  # Unlike the total, it leaves out triggers' rows.

        with self._running() as db:
            result = Result(db)
            result.changes = 0
            self._start_writing(db)
            result.cursor.executemany(statement, counted())
            result.finish()
        return result

    def add_function(self, add: Callable[[Connection], None]) -> None:
        """`add` registers one of the user's functions, here and in any batch that we join."""
        add(self.db)
        self._functions.append(add)

    def forget(self, result: Result) -> None:
        """Close a result that its reader has left."""
        result.close()
        if result in self._unfinished:
            self._unfinished.remove(result)

    def end(self, *, commit: bool) -> None:
        joined, self._joined, self._begun, self._savepoints = self._joined, None, False, []
        if joined:
            self._leave(joined, commit)
        self.db.enter()
        try:
            if not commit:  # A half-read result would hold the connection in the past.
                while self._unfinished:
                    self._unfinished.pop().close()
            self.db.end(commit=commit)
        finally:
            self.db.leave()

    @contextmanager
    def _running(self, *, alone: bool = False) -> Iterator[Connection]:
        """The connection for the next statement, fitted for it: the batch's, unless `alone`."""
        batch = self._batch()
        if self._joined and not (batch is self._joined and self._is_guest(batch)):
            raise _outlived()
        self.db.enter()
        try:
            if not self.db.is_usable():
                raise apsw.ConnectionClosedError
            if alone or not batch:
                if not self.db.in_transaction:
                    # Or a table made elsewhere might be taken for our function of the same name.
                    self.db.execute("SELECT 1 FROM sqlite_schema WHERE 0")
                yield self.db
                return
            if not batch.in_transaction:  # SQLite has rolled it back, as it does on some errors.
                raise _outlived()
            keys = self.db.config(apsw.SQLITE_DBCONFIG_ENABLE_FKEY, -1)
            for add in self._functions:
                add(batch)
            _lend(batch, True, keys)
            try:
                yield batch
            finally:
                _lend(batch, False, 0)
        finally:
            self.db.leave()

    def _run_script(self, db: Connection, script: str, values: Any) -> Result:
        """Run up to the first row of the last statement, whose result this is.

        If that writes, `changes` is left at the connection's total before it.
        """
        result, at, words, last = Result(db), 0, [""], False

        def starting(cursor: apsw.Cursor, sql: str, bindings: Any) -> bool:
            nonlocal at, values, words, last
            at = script.index(sql, at) + len(sql)
            if not cursor.has_vdbe:  # A comment, or nothing.
                return True
            last = bool(_NOTHING.fullmatch(script, at))
            if bindings and isinstance(values, tuple):
                values = values[len(bindings) :]
            result.description, result.changes = cursor.description or None, -1
            words = _first_words(sql, 1)
            if words[0] in _CONTROLS or not (cursor.is_readonly or cursor.is_explain):
                if words[0] in (*_CONTROLS, "pragma"):
                    words = _first_words(sql, 5)
                if words[0] in _CONTROLS:
                    return self._control(db, words)
                if _ALONE.isdisjoint(words):
                    self._start_writing(db)
                    result.changes = db.total_changes()
            return True

        result.cursor.exec_trace = starting
        # A DROP that met one of our functions did nothing, and mustn't be remembered so.
        cache = "drop" not in script.lower()
        while True:
            try:
                for row in result.cursor.execute(script[at:], values, can_cache=cache):
                    if last:
                        result.ahead.append(row)
                        result.description = result.cursor.description  # It may be prepared anew.
                        return result
                result.finished = True
                return result
            except apsw.ExecTraceAbort:
                self._begin_or_end(db, words)
            except BaseException:
                result.close()
                raise

    def _control(self, db: Connection, words: list[str]) -> bool:
        """Follow the user's savepoints. False for a statement that we run in our own way."""
        verb, name = words[0], words[-1]
        if verb == "savepoint":
            self._start_writing(db)
            self._savepoints.append((name, db.turn.edits if db.turn else 0))
        elif verb == "release" or "to" in words:
            if found := [at for at, (each, _) in enumerate(self._savepoints) if each == name]:
                if verb == "rollback" and db.turn:
                    db.turn.spoiled |= db.turn.edits != self._savepoints[found[-1]][1]
                del self._savepoints[found[-1] + (verb == "rollback") :]
        else:
            return False
        return True

    def _begin_or_end(self, db: Connection, words: list[str]) -> None:
        if words[0] != "begin":
            if not (self._begun or self.has_written):
                raise apsw.SQLError(f"cannot {words[0]} - no transaction is active")
            self.end(commit=words[0] != "rollback")
        elif self._begun:
            raise apsw.SQLError("cannot start a transaction within a transaction")
        else:
            if "immediate" in words or "exclusive" in words:
                self._start_writing(db)
            elif not db.in_transaction:
                db.execute("BEGIN")
            self._begun = True

    def _start_writing(self, db: Connection) -> None:
        if db is not self.db:
            self._join(db)
        elif not (db.turn and db.in_transaction):
            while self._unfinished:  # They would keep the connection from the latest state.
                self._unfinished.pop().finish()
            seen = db.txn_state("main") and db.data_version()  # What it read since its BEGIN.
            db.end(commit=False)
            db.begin(portable=True)
            if seen and seen != db.data_version():
                self.end(commit=False)
                raise ConflictError(
                    "Another writer has changed the store since this transaction read it. "
                    "Try again, or start with BEGIN IMMEDIATE."
                )

    def _join(self, batch: Connection) -> None:
        if batch.turn and not self._joined:
            if batch.turn.guest:
                raise SqlError("Another connection has uncommitted writes in this batch.")
            batch.execute("SAVEPOINT nw_guest")
            batch.turn.guest, self._joined, self._edits = self, batch, batch.turn.edits

    def _is_guest(self, batch: Connection) -> bool:
        return bool(batch.turn and batch.turn.guest is self and not batch.closed)

    def _leave(self, batch: Connection, commit: bool) -> None:
        if batch.turn and self._is_guest(batch) and batch.in_transaction:
            batch.turn.guest = None
            if not commit:
                batch.turn.spoiled |= batch.turn.edits != self._edits
                batch.execute("ROLLBACK TO nw_guest")
            batch.execute("RELEASE nw_guest")
        elif commit:
            raise _outlived()


def within_limit(rows: Iterable[Row]) -> list[Row]:
    held, size = [], 0
    for row in rows:
        held.append(row)
        size += sum(map(getsizeof, row), getsizeof(row))
        if size > sql_limits.RESULT_BYTES:
            raise LimitError(
                f"The result has passed the limit of {sql_limits.RESULT_BYTES:,} bytes of rows in "
                "memory. Add a LIMIT, or read it row by row with `stream_sql` or `engine`."
            )
    return held


def _lend(batch: Connection, lent: bool, foreign_keys: int) -> None:
    batch.fire_triggers(lent)
    batch.config(apsw.SQLITE_DBCONFIG_ENABLE_FKEY, foreign_keys)
    batch.authorizer = guard.authorize_in_batch if lent else None


def _outlived() -> ConflictError:
    return ConflictError("This transaction was part of a batch that has failed or is elsewhere.")


def _is_setting(script: str) -> bool:
    """Whether it is one PRAGMA about the connection, as an application runs on connecting."""
    if _first_words(script, 1) != ["pragma"] or ";" in script.rstrip("; \n"):
        return False
    return not any(word.startswith(guard.SCHEMA_PRAGMAS) for word in _first_words(script, 3))


def _first_words(statement: str, most: int) -> list[str]:
    words: list[str] = []
    at = 0
    while len(words) < most and (found := _WORD.match(statement, at)):
        words.append(found[1].strip("\"'`[]").lower())
        at = found.end() + statement.startswith(".", found.end())
    return words or [""]


def _bindable(parameters: Parameters) -> Any:
    """SQLite would take a NumPy scalar for a BLOB, without a word."""
    if isinstance(parameters, Mapping):
        return dict(zip(parameters, _bindable(list(parameters.values())), strict=True))
    return tuple([value.item() if isinstance(value, np.generic) else value for value in parameters])

"""Running the user's statements: their transactions, and their part in a batch."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import apsw

from nearword.models.errors import ConflictError, SqlError
from nearword.store.sqlite import guard, scripts
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.results import Result
from nearword.store.sqlite.scripts import Parameters, bindable

_CONTROLS = ("begin", "commit", "end", "rollback", "savepoint", "release")
_ALONE = {"vacuum", "wal_checkpoint", "journal_mode"}  # They can't run inside a transaction.


class Session:
    """Reads run alone. The first write starts a transaction, and waits its turn for it.

    While the caller has a batch open, statements run in that, and a transaction is a savepoint.
    Call its methods between `db.enter` and `db.leave`.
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
        """Run one statement or several. The result is that of the last."""
        db = self._connection(script)
        try:
            result = self._run(db, script, bindable(parameters))
            if db is not self.db or result.changes >= 0:
                result.finish()
            elif not result.finished:
                result.fetch()
        finally:
            self._give_back(db)
        if result.changes >= 0:
            result.changes = db.changes() if db.total_changes() > result.changes else 0
            result.last_id = db.last_insert_rowid()
        if not result.finished:
            self._unfinished = [*(each for each in self._unfinished if not each.finished), result]
        return result

    def execute_many(self, statement: str, rows: Iterable[Parameters]) -> Result:
        def counted() -> Iterator[Any]:
            for row in rows:
                yield bindable(row)
                result.changes += db.changes()  # Unlike the total, it leaves out triggers' rows.

        db = self._connection(statement)
        try:
            result = Result(db)
            result.changes = 0
            self._start_writing(db)
            _read_schema(db)
            result.cursor.executemany(statement, counted())
            result.finish()
        finally:
            self._give_back(db)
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
        if not commit:  # A half-read result would hold the connection in the past.
            while self._unfinished:
                self._unfinished.pop().close()
        self.db.end(commit=commit)

    def _connection(self, script: str) -> Connection:
        """Our own, or else that of the caller's batch, fitted for the user until `_give_back`."""
        batch = self._batch()
        if self._joined and not (batch is self._joined and self._is_guest(batch)):
            raise _outlived()
        if not batch or scripts.is_setting(script):
            return self.db
        if not batch.in_transaction:  # SQLite has rolled it back, as it does on some errors.
            raise _outlived()
        for add in self._functions:
            add(batch)
        _lend(batch, True, self.db.config(apsw.SQLITE_DBCONFIG_ENABLE_FKEY, -1))
        return batch

    def _give_back(self, db: Connection) -> None:
        if db is not self.db:
            _lend(db, False, 0)

    def _run(self, db: Connection, script: str, values: Any) -> Result:
        """Run up to the first row of the last statement.

        If that writes, `changes` is left at the connection's total before it.
        """
        result, at, words, last = Result(db), 0, [""], False

        def starting(cursor: apsw.Cursor, sql: str, bindings: Any) -> bool:
            nonlocal at, values, words, last
            at = script.index(sql, at) + len(sql)
            if not cursor.has_vdbe:  # A comment, or nothing.
                return True
            last = scripts.ends_at(script, at)
            if bindings and isinstance(values, tuple):
                values = values[len(bindings) :]
            result.description, result.changes = cursor.get_description(), -1
            if result.description and (cursor.is_readonly or cursor.is_explain):
                return True
            words = scripts.first_words(sql)
            if words[0] in _CONTROLS:
                return self._control(db, words)
            if not (cursor.is_readonly or _runs_alone(words)):
                self._start_writing(db)
                result.changes = db.total_changes()
            return True

        cursor = result.cursor
        cursor.exec_trace = starting
        # A DROP that met one of our functions did nothing, and mustn't be remembered so.
        drops = "drop" in script.lower()
        if schema_read := drops or ";" in script:
            _read_schema(db)
        try:
            while True:
                try:
                    for row in cursor.execute(script[at:], values, can_cache=not drops):
                        if last:
                            result.ahead.append(row)
                            result.description = cursor.get_description()  # If prepared anew.
                            return result
                    result.finished = True
                    return result
                except apsw.ExecTraceAbort:
                    self._begin_or_end(db, words)
                except (apsw.SQLError, SqlError):
                    if at or schema_read:
                        raise
                    _read_schema(db)
                    schema_read = True
        finally:
            cursor.exec_trace = None  # It refers to the result.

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


def _read_schema(db: Connection) -> None:
    """Or a table that was made elsewhere might be taken for our function of the same name."""
    db.execute("SELECT 1 FROM sqlite_schema WHERE 0")


def _runs_alone(words: list[str]) -> bool:
    return words[0] in ("vacuum", "pragma") and not _ALONE.isdisjoint(words)


def _lend(batch: Connection, lent: bool, foreign_keys: int) -> None:
    batch.fire_triggers(lent)
    batch.config(apsw.SQLITE_DBCONFIG_ENABLE_FKEY, foreign_keys)
    batch.authorizer = guard.authorize_in_batch if lent else None


def _outlived() -> ConflictError:
    return ConflictError("This transaction was part of a batch that has failed or is elsewhere.")

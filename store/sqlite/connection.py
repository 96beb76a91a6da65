"""One connection to a store, and its write transactions."""

import ctypes
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any, Literal, Protocol

import apsw
import sqlite_vec
from numpy.typing import NDArray

from nearword.models.errors import StoreError
from nearword.models.stopping import check_stop
from nearword.models.terms import term_key
from nearword.store.sqlite.errors import forked, gone
from nearword.store.sqlite.locks import Identity, Shadow
from nearword.store.sqlite.turns import Turn

# `frozen` reads without locks or side files: all that a read-only folder allows.
Access = Literal["create", "write", "read", "frozen"]

TIMEOUT = 600.0  # Seconds that a writer waits its turn, enough for a very large import.

FORK_WAIT = 2.0  # Seconds that a fork waits for the calls under way. New calls wait for it.
forking: set[int] = set()  # The threads that are about to fork.

_FLAGS = {
    "create": apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE,
    "write": apsw.SQLITE_OPEN_READWRITE,
    "read": apsw.SQLITE_OPEN_READONLY,
    "frozen": apsw.SQLITE_OPEN_READONLY,
}


class File(Protocol):
    """What a connection needs of the `OpenFile` that made it."""

    identity: Identity
    shadow: Shadow | None
    closing: bool
    logged: bool

    def is_stale(self, *, quick: bool = False) -> bool: ...
    def wind_up(self) -> None: ...


class Connection(apsw.Connection):
    def __init__(self, path: Path, access: Access, timeout: float = TIMEOUT) -> None:
        uri = uri_of(path) + ("?immutable=1" if access == "frozen" else "")
        super().__init__(uri, _FLAGS[access] | apsw.SQLITE_OPEN_URI, statementcachesize=200)
        self.path, self.timeout = path, timeout
        self.file: File | None = None
        self.turn: Turn | None = None
        self.calls, self.thread = 0, 0  # How many are under way, and who made the latest.
        self.closed = self.abandoned = self.has_functions = False
        # It changes when stamps and revisions may have gone backward, so caches are keyed by it.
        self.epoch: object = None
        self._version_seen: int | None = None
        self._deadline, self._waits, self._stoppable = 0.0, True, True
        self.set_busy_handler(lambda tries: self._waits and self._pause(tries))
        self.set_progress_handler(self._progress, 10_000)  # Python sees a Ctrl-C there too.
        # The user's indexes may name it, and SQLite can't check or upgrade a file without them.
        self.create_scalar_function("term_key", _term_key, 1, deterministic=True)
        self.enable_load_extension(True)
        self.load_extension(sqlite_vec.loadable_path())
        self.enable_load_extension(False)

    def tune(self) -> None:
        """Durable commits, and a small cache: a large one is slower to fill than to do without."""
        self.execute(
            "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cache_size = -8192;"
            "PRAGMA journal_size_limit = 8388608"
        ).fetchall()

    def fire_triggers(self, fire: bool) -> None:
        """Our guards are triggers, so they are off for our own writes and on for the user's."""
        self.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, int(fire))

    def enter(self) -> None:
        """Start a call. Until `leave`, no other thread closes the connection or forks."""
        self.thread = threading.get_ident()
        self.calls += 1
        if forking and self.thread not in forking and not _has_other_business(self):
            deadline = time.monotonic() + 2 * FORK_WAIT
            while forking and time.monotonic() < deadline:
                self.calls -= 1
                time.sleep(0.001)
                self.calls += 1

    def leave(self) -> None:
        self.calls -= 1
        if self.file and self.file.closing:
            self.file.wind_up()

    def discard(self) -> None:
        """End the call, and close."""
        self.close_quietly()
        self.leave()

    def is_usable(self) -> bool:
        """Call after `enter`."""
        if self.closed or not (file := self.file):
            return not self.closed
        return not (file.is_stale(quick=True) or (file.closing and not self.turn))

    def has_new_epoch(self) -> bool:
        """Call in a transaction. `restore`, migrations and `rebuild` all change the schema."""
        if (version := self.data_version()) == self._version_seen:
            return False
        earlier, self.epoch = self.epoch, (self.file, self.pragma("schema_version"))
        self._version_seen = version
        return earlier != self.epoch

    def begin(self, lock: Callable[[], object] | None = None, *, portable: bool = False) -> None:
        """Start a write transaction, after any other writer has finished.

        `lock` takes SQLite's write lock, where BEGIN can't.
        """
        self._end_turn()  # SQLite may have rolled one back by itself.
        shadow = self.file and self.file.shadow
        for tries in count():
            if not (shadow and shadow.writer_ahead()):
                self._waits = False  # SQLite's own waiting wouldn't look again.
                try:
                    lock() if lock else self._run_whole("BEGIN IMMEDIATE")
                    break
                except apsw.BusyError:
                    pass
                finally:
                    self._waits = True
            if not self._pause(tries):
                raise apsw.BusyError
        self.turn = Turn(portable=portable)
        if shadow:
            shadow.start_writing()

    def end(self, *, commit: bool) -> None:
        """End the transaction, if there is one. A commit that fails is rolled back."""
        try:
            if commit and self.turn:
                self.refuse_if_stale()
            if commit and not self.closed and self.in_transaction:
                self._run_whole("COMMIT")
                if self.file:
                    self.file.is_stale()  # It notes the state of the log that we leave.
        finally:
            try:
                if not self.closed and self.in_transaction:
                    self._run_whole("ROLLBACK")
            finally:
                self._end_turn()

    def refuse_if_stale(self) -> None:
        """A commit to a file that has lost its name would be lost with it."""
        self.refuse_if_closed()
        if self.file and self.file.is_stale():
            raise gone(self.path)

    def refuse_if_closed(self) -> None:
        if self.closed:
            raise (forked if self.abandoned else gone)(self.path)

    def count_edit(self) -> None:
        """Note a further edit in the transaction, which the user's rollback must not undo."""
        self.refuse_if_closed()
        if self.turn:
            self.turn.edits += 1

    def close(self, force: bool = False) -> None:
        if not self.closed:
            super().close(force)
            self.closed = True
            self._end_turn(forget=False)

    def close_quietly(self) -> None:
        """Close without writing the log into the file."""
        if not self.closed:
            self.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
            self.close(True)

    def abandon(self) -> None:
        """In a forked child, never touch it again: even a rollback would undo the parent's work."""
        self.closed = self.abandoned = True
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))  # So that it is never collected.
        self._end_turn(forget=False)

    @contextmanager
    def large_cache(self) -> Iterator[None]:
        """A cache that holds the indexes which a bulk write fills in random order."""
        usual = self.pragma("cache_size")
        self.pragma("cache_size", -65536)
        try:
            yield
        finally:
            self.pragma("cache_size", usual)

    def fold_log(self, wait: float) -> bool:
        """Write the log into the file and empty it, unless it stays in use. Says if all is in."""
        if self.closed:
            return False
        shadow = self.file and self.file.shadow
        usual, self.timeout = self.timeout, wait
        done = False
        with suppress(apsw.Error, StoreError):
            # Our SQLite can't see the locks of another in this process.
            if not (shadow and shadow.has_company() and shadow.has_own_reader()):
                frames, folded = self.wal_checkpoint("main", apsw.SQLITE_CHECKPOINT_PASSIVE)
                if shadow and shadow.has_company():
                    done = frames == folded
                else:
                    self.wal_checkpoint("main", apsw.SQLITE_CHECKPOINT_TRUNCATE)
                    done = True
        self.timeout = usual
        return done

    def _run_whole(self, sql: str) -> None:
        """SQLite would report a stop even after a commit that went through."""
        self._stoppable = False
        try:
            self.execute(sql)
        finally:
            self._stoppable = True

    def _progress(self) -> bool:
        if self._stoppable:
            check_stop()
        return False

    def _end_turn(self, *, forget: bool = True) -> None:
        """A turn that isn't forgotten makes its owner's commit fail, rather than do nothing."""
        if self.turn and not self.turn.over:
            self.turn.over = True
            if self.file and self.file.shadow:
                self.file.shadow.stop_writing()
        if forget:
            self.turn = None

    def _pause(self, tries: int) -> bool:
        """Poll for locks often and at random: SQLite's own back-off starves patient writers."""
        if not tries:
            self._deadline = time.monotonic() + self.timeout
            self._refuse_deadlock()
        check_stop()
        time.sleep(random.uniform(0, 0.002 if tries < 2000 else 0.05))
        return time.monotonic() < self._deadline

    def _refuse_deadlock(self) -> None:
        for other in connections():
            file = other.file
            if other is self or not (file and self.file and file.identity == self.file.identity):
                continue
            if (turn := other.turn) and not turn.over and turn.waits_for_caller():
                raise StoreError(
                    f"This would wait for ever: a batch or transaction on {self.path.name} is "
                    "open in this thread, or in the code that started this task. End it first, or "
                    "make both writes in one `batch()`, in one task. Nothing was changed."
                )
            # Without a log, a commit waits for readers too.
            if not file.logged and other.thread == threading.get_ident() and other.txn_state():
                raise StoreError(
                    f"This would wait for ever: this thread is still reading {self.path.name}. "
                    "Fetch the rest of its rows first. Nothing was changed."
                )


def connections() -> list[Connection]:
    """All that are open in this process."""
    found: list[Any] = apsw.connections()
    return [db for db in found if isinstance(db, Connection) and not getattr(db, "closed", True)]


def _has_other_business(entering: Connection) -> bool:
    """Whether this thread is amid a call or a transaction, which the fork is waiting for."""
    return any(
        db.thread == entering.thread and (db.turn or db.calls > (db is entering))
        for db in connections()
    )


def uri_of(path: PurePath) -> str:
    """SQLite takes no host, so the server of a Windows share has to be part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _term_key(*text: Any) -> str | None:
    return None if text[0] is None else term_key(str(text[0]))


def carray(numbers: NDArray[Any]) -> Any:
    """Bind a contiguous int64 array for `carray(?)`, without a copy."""
    if not len(numbers):
        return None
    return apsw.carray(numbers, flags=apsw.SQLITE_CARRAY_INT64)

"""A store file from its opening until it is closed, or until its path leads elsewhere."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import apsw

from nearword.models.errors import StoreError
from nearword.store.sqlite import guard, locks, schema
from nearword.store.sqlite.connection import Access, Connection
from nearword.store.sqlite.errors import disk_is_full, explained, forked, gone
from nearword.store.sqlite.locks import Identity, Shadow, identity_of
from nearword.store.sqlite.process import process

_IDLE = 0.75  # Seconds without a write, after which the log is folded into the file.
_HANDOVER = 5.0  # Seconds for those who have a file under its old name to notice.


class OpenFile:
    """Makes the connections to one file, and closes them all when it is closed or goes stale."""

    def __init__(
        self, path: Path, timeout: float, *, private: bool = False, read_only: bool = False
    ) -> None:
        """A `private` file is still being built. It skips the log, which writes all twice."""
        self.path, self._timeout = path, timeout
        self.shadow: Shadow | None = None
        self.closing = self._stale = False
        self._copy: Path | None = None
        self._state: tuple[int, ...] = ()  # Of the file, when it was last looked at.
        self._first_state: tuple[object, object] = (), ()  # Of the file and its log.
        self._touches = 0
        self.access: Access = "frozen"
        self._connections: set[Connection] = set()
        self._log: tuple[object, float] = None, 0.0  # Its state, and when to fold it.
        deadline = time.monotonic() + _HANDOVER
        process.notice_fork()
        with explained(path):
            while not self._try_to_open(private, read_only):
                if time.monotonic() > deadline:
                    raise StoreError(
                        f"{path} is still in use under another name, or as it was before it was "
                        "overwritten. Close it there first."
                    )
                time.sleep(0.02)

    def connect(self, *, for_user: bool) -> Connection | None:
        """A new connection on which a call has started, unless the file is closing or stale."""
        process.notice_fork()
        with explained(self.path):
            with process.lock:
                if self.closing:
                    return None
                db = self._connect()
                self._connections = {db, *(each for each in self._connections if not each.closed)}
                db.calls, db.thread = 1, threading.get_ident()
            try:
                if not self.is_stale():  # Or it would read one file with the log of another.
                    db.tune()
                    db.fire_triggers(for_user)
                    db.authorizer = guard.authorize if for_user else None
                    return db
            except BaseException:
                db.discard()
                raise
        db.discard()
        return None

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """A connection of our own for one block."""
        if not (db := self.connect(for_user=False)):
            raise gone(self.path)
        try:
            with explained(self.path):
                yield db
        finally:
            db.discard()

    def read_from(self, copy: Path) -> None:
        """Answer from a copy, whose folder is deleted in the end, until the file changes."""
        self._copy = copy

    def is_stale(self, *, quick: bool = False) -> bool:
        """Whether the file has to be opened again. Call only between `enter` and `leave`.

        The `quick` test, for reads, looks no further if the file itself is as it was.
        """
        process.notice_fork()
        if self._stale:
            return True
        state = _state(self._name)
        if self.access == "frozen" or self._copy:  # No lock tells us when its owner writes.
            if (state, _state(f"{self._name}-wal")) != self._first_state:
                self._stale = True
        elif not (quick and state == self._state):
            shadow, self._state = self.shadow, state
            if (shadow and shadow.is_lost()) or state[:2] != self.identity:
                self._stale = self._lost = True
            elif shadow and shadow.touches != self._touches:
                self._stale = True
        if self._stale:
            self.closing = True
        return self._stale

    def close(self) -> None:
        """Calls and transactions that are under way end first, and the last of them closes it."""
        self.closing = True
        self.wind_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def wind_up(self) -> None:
        """Close the connections that aren't in use, and the file with the last of them."""
        process.notice_fork()
        with process.lock:
            if self not in process.files:
                return
            stale = self.is_stale()
            for db in list(self._connections):
                if not (db.calls or (db.turn and not stale)):
                    db.close_quietly()
            if self._anchor.calls:
                return
            if all(db.closed for db in self._connections):
                process.files.remove(self)
                self._shut()
            else:
                self._part_from_log()

    def let_go_if_stale(self) -> bool:
        if leaving := self.closing or self.is_stale():
            self.wind_up()
        return leaving

    def disown(self) -> None:
        """In a forked child, which has closed its connections already."""
        self.closing = self._stale = True

    def tend(self) -> None:
        """Make an idle store whole in its one file."""
        if self.let_go_if_stale():
            return
        if self.access == "write" and _has_content(log := f"{self.path}-wal"):
            state, now = _state(log), time.monotonic()
            if state != self._log[0]:
                self._log = state, now + _IDLE
            elif now >= self._log[1]:
                self._anchor.calls += 1  # The collector may close a store in any thread.
                try:
                    if self._anchor.fold_log(0):
                        self._log = state, float("inf")
                    self.is_stale()
                finally:
                    self._anchor.leave()

    def _try_to_open(self, private: bool, read_only: bool) -> bool:
        path, self._name = self.path, str(self.path)
        with process.lock:
            for file in list(process.files):
                file.let_go_if_stale()
            if not path.is_file():
                cause = "It is a folder" if path.is_dir() else "`init` or `import` makes one"
                raise StoreError(f"No store at {path}. {cause}.")
            self._state = _state(self._name)
            self._first_state = self._state, _state(f"{path}-wal")
            self.identity: Identity = identity_of(path) or (0, 0)
            if self.identity in process.inherited:
                raise forked(path)
            self.access = _access(path, read_only)
            mode, self._lost = "delete" if private else locks.JOURNAL_MODE, False
            self.logged = mode == "wal" or self.access == "frozen"
            if sys.platform == "linux" and mode == "wal" and self.access != "frozen":
                self.shadow = Shadow.join(path)
                if not self.shadow:
                    return False
                self._touches = self.shadow.touches
            try:
                self._connect_anchor(mode)
            except BaseException:
                if self.shadow and self.shadow.leave():
                    self.shadow.close()
                raise
            process.add(self)
        return True

    def _connect_anchor(self, mode: str) -> None:
        """Make the connection that stays to the end: the log lives as long as any does."""
        had_log = Path(f"{self.path}-wal").exists()
        self._anchor = db = self._connect()
        try:
            schema.is_current(db)
            # SQLite notices missing pages, but would fill out a part of one with zeros.
            if not had_log and self.path.stat().st_size % db.pragma("page_size"):
                raise apsw.CorruptError("its last page is incomplete")
            db.tune()
            if self.access == "write":
                db.pragma("journal_mode", mode)
                db.pragma("schema_version")  # A read makes the side files.
            if self.shadow:
                self.shadow.hold(self.path)
        except BaseException:
            db.close_quietly() if had_log else db.close()
            raise

    def _connect(self) -> Connection:
        db = Connection(self._copy or self.path, "frozen" if self._copy else self.access)
        db.path, db.timeout, db.file = self.path, self._timeout, self
        return db

    def _part_from_log(self) -> None:
        """Give a file that was moved its last edits, and leave no log to its successor."""
        if self._lost and self.shadow:
            if not self.shadow.overwritten:
                self._anchor.fold_log(0.2)
            with suppress(OSError):
                self.shadow.remove_log(self.path)

    def _shut(self) -> None:
        shadow = self.shadow
        self._part_from_log()
        if shadow and not self._stale and _has_content(f"{self.path}-wal"):
            self._anchor.fold_log(0)  # Closing does so only if nobody else has the file open.
        last = shadow and shadow.leave()
        try:
            self._anchor.close_quietly() if self._stale else self._anchor.close()
        finally:
            if shadow and last:
                shadow.close()
            if self._copy:
                shutil.rmtree(self._copy.parent, ignore_errors=True)


def _state(name: str) -> tuple[int, ...]:
    try:
        status = os.stat(name)  # noqa: PTH116  (every query calls this)
    except OSError:
        return ()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _has_content(name: str) -> bool:
    return any(_state(name)[2:3])


def _access(path: Path, read_only: bool) -> Access:
    has_log = Path(f"{path}-wal").exists()
    allowed = not read_only and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    if allowed and (has_log or locks.JOURNAL_MODE != "wal" or not disk_is_full(path)):
        return "write"
    if has_log or (locks.JOURNAL_MODE != "wal" and not _wants_log(path)):
        return "read"
    return "frozen"


def _wants_log(path: Path) -> bool:
    """Read from the header by SQLite, since closing a descriptor of our own would drop locks."""
    flags = [apsw.SQLITE_OPEN_MAIN_DB | apsw.SQLITE_OPEN_READONLY, 0]
    file = apsw.VFSFile("", str(path), flags)
    try:
        return file.xRead(1, 18) == b"\2"
    finally:
        file.xClose()

"""What a process does for all its open files: one thread looks after them, and forks are safe."""

import os
import sys
import threading
import time
from contextlib import suppress
from typing import Protocol

import apsw

from nearword.store.sqlite import locks
from nearword.store.sqlite.connection import FORK_WAIT, connections, forking

_TICK = 0.25  # Seconds between two looks at every open file.


class Tended(Protocol):
    def let_go_if_stale(self) -> bool: ...
    def tend(self) -> None: ...
    def disown(self) -> None: ...


class _Process:
    def __init__(self) -> None:
        self.inherited: set[locks.Identity] = set()  # The files being written at the fork.
        self.files: set[Tended] = set()
        self._watching = False
        self._start()

    def add(self, file: Tended) -> None:
        """Call under `lock`."""
        self.files.add(file)
        if not self._watching:
            threading.Thread(target=self._watch, name="nearword-files", daemon=True).start()
            self._watching = True

    def notice_fork(self) -> None:
        """Close all that a child inherited: SQLite would think it still had the parent's locks.

        Calls check for themselves, since a server in C may fork without telling Python.
        """
        if self._id == os.getpid():
            return
        self._start()
        locks.close_inherited()
        for db in connections():
            with suppress(apsw.ThreadingViolationError):  # A thread that is gone was in SQLite.
                if db.txn_state() != apsw.SQLITE_TXN_WRITE:
                    db.close_quietly()
            if not db.closed:
                db.abandon()
                if db.file:
                    self.inherited.add(db.file.identity)
        while self.files:
            self.files.pop().disown()

    def before_fork(self) -> None:
        """Let the calls of other threads end, so that the child can close their connections."""
        me, deadline = threading.get_ident(), time.monotonic() + FORK_WAIT
        forking.add(me)
        while time.monotonic() < deadline and any(
            db.thread != me and (db.calls or db.turn) for db in connections()
        ):
            time.sleep(0.001)
        self.lock.acquire()

    def after_fork(self) -> None:
        self.lock.release()
        forking.discard(threading.get_ident())

    def _start(self) -> None:
        self._id, self._watching = os.getpid(), False
        # Held while a file or a connection opens or closes, so that none meets another half done.
        self.lock = threading.RLock()
        forking.clear()

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK)
            with self.lock:
                if not self.files:
                    self._watching = False
                    return
                for file in list(self.files):
                    with suppress(OSError, apsw.Error):  # The next call will meet it, and say so.
                        file.tend()


process = _Process()

if sys.platform != "win32":
    os.register_at_fork(
        before=process.before_fork,
        after_in_parent=process.after_fork,
        after_in_child=process.notice_fork,
    )

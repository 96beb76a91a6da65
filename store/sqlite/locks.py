"""Locks that survive another copy of SQLite in the same process.

POSIX drops all of a process's locks on a file when any of its descriptors for that file closes,
as happens after `sqlite3.connect(path)` or a plain copy. Other processes would then take the
write-ahead log for abandoned, and delete commits with it. Linux's open-file-description locks
belong to one descriptor instead, so we shadow SQLite's locks with those. Other POSIX systems use
a rollback journal, which needs no lock between transactions. Windows has no such fault.
"""

import os
import struct
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nearword.models.errors import StoreError

JOURNAL_MODE = "wal" if sys.platform in ("linux", "win32") else "delete"

# Offsets and lengths from SQLite's file format.
_SHARED = 0x40000002, 510  # In the database: someone has it open.
_IN_USE = 128, 1  # In the -shm file: its content is live.
_WRITER = 120, 1  # In the -shm file: a write transaction is under way.
_FLOCK = struct.Struct("hhqqi4x")
_TIMEOUT = 5  # Seconds for another SQLite in this process, which may be waiting for us in turn.

# Held while a store opens or closes, so that neither meets the other half done.
registry_lock = threading.RLock()
_shadows: dict[tuple[int, int], "Shadow"] = {}


def _lock(descriptor: int, span: tuple[int, int], *, held: bool, own: bool = True) -> None:
    """Take or release a read lock: the descriptor's `own`, or else the process's."""
    if sys.platform == "linux":
        import fcntl

        request = _FLOCK.pack(fcntl.F_RDLCK if held else fcntl.F_UNLCK, 0, *span, 0)
        fcntl.fcntl(descriptor, fcntl.F_OFD_SETLKW if own else fcntl.F_SETLK, request)


class Shadow:
    """A process's locks on one store, shared by all who open it there."""

    def __init__(self, path: Path, identity: tuple[int, int]) -> None:
        self._identity, self._users, self._process = identity, 0, os.getpid()
        self._name = path.name
        self._since: float | None = None
        self._index = os.open(f"{path}-shm", os.O_RDONLY)
        self._database = os.open(path, os.O_RDONLY)
        self._hold(True)

    @classmethod
    def of(cls, path: Path, journal_mode: str) -> "Shadow | None":
        """Call under `registry_lock`, with a connection that has read the store."""
        if sys.platform != "linux" or journal_mode != "wal":
            return None
        status = path.stat()
        identity = status.st_dev, status.st_ino
        if identity not in _shadows:
            _shadows[identity] = cls(path, identity)
        _shadows[identity]._users += 1
        return _shadows[identity]

    def writer_ahead(self) -> bool:
        """Whether anyone is writing. SQLite would walk straight past a lock of its own process."""
        if sys.platform != "linux":
            return False
        import fcntl

        asked = _FLOCK.pack(fcntl.F_WRLCK, 0, *_WRITER, 0)
        kind, *_, process = _FLOCK.unpack(fcntl.fcntl(self._index, fcntl.F_OFD_GETLK, asked))
        now = time.monotonic()
        if (kind, process) != (fcntl.F_WRLCK, os.getpid()):  # Our own writers hold a read lock.
            self._since = None
        elif now - (since := self._since or now) > _TIMEOUT:
            self._since = None
            raise StoreError(
                f"Another connection of this process, such as sqlite3's, has uncommitted writes in "
                f"{self._name}. Commit them first. Nothing was changed."
            )
        else:
            self._since = since
        return bool(kind != fcntl.F_UNLCK)

    def has_company(self) -> bool:
        """Whether this process has the log's index open beyond SQLite's descriptor and ours."""
        own, found = os.fstat(self._index), 0
        for descriptor in Path("/proc/self/fd").glob("*"):
            with suppress(OSError):
                found += os.path.samestat(own, descriptor.stat())
        return found > 2

    def start_writing(self) -> None:
        """Swap SQLite's write lock for a read lock of ours, which bars other writers as well."""
        _lock(self._index, _WRITER, held=True, own=False)
        _lock(self._index, _WRITER, held=True)

    def stop_writing(self) -> None:
        _lock(self._index, _WRITER, held=False)

    @contextmanager
    def leaving(self) -> Iterator[None]:
        """Close connections inside this, so that the last one can fold the log into the file.

        While another SQLite in this process uses the log, the locks stay, and so the log does.
        """
        with registry_lock:
            self._users -= 1
            last = not (self._users or self.has_company())
            if last and self._process == os.getpid():  # A forked child shares its parent's locks.
                self._hold(False)
            try:
                yield
            finally:
                if last:
                    del _shadows[self._identity]
                    os.close(self._index)
                    os.close(self._database)

    def _hold(self, held: bool) -> None:
        _lock(self._database, _SHARED, held=held)
        _lock(self._index, _IN_USE, held=held)

"""Keeping a store's write-ahead log alive, and with the file that it belongs to.

POSIX drops all of a process's locks on a file when any of its descriptors for that file closes,
as happens after `sqlite3.connect(path)` or a plain copy. Other processes would then take the
write-ahead log for abandoned, and delete commits with it. Linux's open-file-description locks
belong to one descriptor instead, so we shadow SQLite's locks with those. Other POSIX systems use
a rollback journal, which needs no lock between transactions. Windows has no such fault.

SQLite also finds a log by its name alone, and would replay it into whatever file has taken the
store's place. So the log's index (the -shm file) says which file it belongs to, and a lock on
the file says which index is in use with it.
"""

import logging
import os
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nearword.models.errors import StoreError

if sys.platform != "win32":
    import fcntl

JOURNAL_MODE = "wal" if sys.platform in ("linux", "win32") else "delete"

Identity = tuple[int, int]  # A file's device and inode.
_Span = tuple[int, int]

# Offsets and lengths from SQLite's file format.
_SHARED = 0x40000002, 510  # In the database: someone has it open.
_IN_USE = 128, 1  # In the index: its content is live.
_WRITER = 120, 1  # In the index: a write transaction is under way.
_READERS = range(123, 128)  # In the index: a byte for each state that is being read.
_OWNER = 120  # In the index: eight bytes that SQLite locks, but never reads or writes.
_CHECKPOINTS = struct.Struct("32x8s56xI28xI")  # The log's salt, and frames copied and begun.
_INDEXES = 1 << 48, 1 << 32  # In the database, far past its end: a byte for each index's inode.

_FLOCK = struct.Struct("hhqqi4x")
_PAIR = struct.Struct("II")
_TIMEOUT = 5  # Seconds for another SQLite in this process, which may be waiting for us in turn.

_shadows: list["Shadow"] = []


def identity_of(file: Path | str | int) -> Identity | None:
    try:
        status = os.stat(file)  # noqa: PTH116  (it may be a descriptor)
    except OSError:
        return None
    return status.st_dev, status.st_ino


class _Sight(NamedTuple):
    """The file at one moment, and how far checkpoints had come before it."""

    checkpoints: tuple[bytes, int, int]
    modified: int
    outline: tuple[int, bytes]  # Size and header.


class Shadow:
    """A process's locks on one store, shared by all who open it there.

    Its descriptors stay open to the end, since closing one drops SQLite's own locks.
    """

    def __init__(self, path: Path) -> None:
        self._name, self._users = path.name, 1
        self._since: float | None = None
        self._sight: _Sight | None = None
        self.overwritten = False  # Whether something other than SQLite has rewritten the file.
        self.touches = 0  # How often it may have.
        self._database = os.open(path, os.O_RDONLY)
        self._index = _open_index(path)
        _shadows.append(self)

    @classmethod
    def join(cls, path: Path) -> "Shadow | None":
        """Call before connecting, and `hold` after. None while the file is used with another log.

        A log that another file has left under this name is removed.
        """
        names = identity_of(path), identity_of(f"{path}-shm")
        for shadow in _shadows:
            if names == (identity_of(shadow._database), identity_of(shadow._index)):
                shadow._users += 1
                return shadow
        shadow = cls(path)
        try:
            shadow._drop_foreign_log(path)
            lock = _holder(shadow._database, _INDEXES)
            if lock is None or lock[0] == _INDEXES[0] + _number(f"{path}-shm"):
                return shadow
        except BaseException:
            shadow.close()
            raise
        shadow.close()
        return None

    def hold(self, path: Path) -> None:
        """Take the locks, once a connection has read the store and so made its side files."""
        if self._sight:
            return
        if identity_of(self._index) != identity_of(f"{path}-shm"):
            self._close_index()
            self._index = _open_index(path)
        self._lock_all(held=True)
        with suppress(OSError):  # A reader may not write it.
            os.pwrite(self._index, _PAIR.pack(*map(_number, self._descriptors)), _OWNER)
        self._sight = self._look()

    def is_lost(self) -> bool:
        """Whether the log no longer goes with the file, which has kept its name."""
        earlier, now = self._sight, self._look()
        if earlier and earlier.modified != now.modified:
            _, copied, begun = checkpoints = self._checkpoints()
            if checkpoints == earlier.checkpoints and copied == begun:  # No checkpoint did it.
                self.overwritten |= earlier.outline != now.outline
                self.touches += 1
        self._sight = now
        if os.fstat(self._index).st_nlink:
            return self.overwritten
        self.overwritten |= not any(self._owner())  # Whoever removed the log saw more than we did.
        return True

    def remove_log(self, path: Path, *, keep: bool = False) -> None:
        """Take the side files from `path`, if they are still ours. Those who have them go on."""
        if self.overwritten:
            os.pwrite(self._index, bytes(_PAIR.size), _OWNER)
        fcntl.flock(self._index, fcntl.LOCK_EX)  # Or a second remover might take their successors.
        try:
            if identity_of(self._index) == identity_of(f"{path}-shm"):
                log = Path(f"{path}-wal")
                if keep and log.exists() and log.stat().st_size:
                    kept = log.replace(f"{log}.old")
                    logging.getLogger("nearword").warning(
                        "%s was replaced. The log of the earlier file is now %s.", path, kept.name
                    )
                log.unlink(missing_ok=True)
                Path(f"{path}-shm").unlink()
        finally:
            fcntl.flock(self._index, fcntl.LOCK_UN)

    def writer_ahead(self) -> bool:
        """Whether anyone is writing. SQLite would walk straight past a lock of its own process."""
        lock, now = _holder(self._index, _WRITER), time.monotonic()
        if not lock or lock[1] != os.getpid():  # The lock of one of our writers names no process.
            self._since = None
        elif now - (since := self._since or now) > _TIMEOUT:
            self._since = None
            raise StoreError(
                f"Another connection of this process, such as sqlite3's, has uncommitted writes in "
                f"{self._name}. Commit them first. Nothing was changed."
            )
        else:
            self._since = since
        return lock is not None

    def has_company(self) -> bool:
        """Whether this process has the log's index open beyond SQLite's descriptor and ours."""
        own = identity_of(self._index)
        return sum(identity_of(each) == own for each in Path("/proc/self/fd").iterdir()) > 2

    def has_own_reader(self) -> bool:
        locks = (_holder(self._index, (byte, 1)) for byte in _READERS)
        return any(lock and lock[1] == os.getpid() for lock in locks)

    def start_writing(self) -> None:
        """Swap SQLite's write lock for a read lock of ours, which bars other writers as well."""
        _lock(self._index, _WRITER, held=True, own=False)
        _lock(self._index, _WRITER, held=True)

    def stop_writing(self) -> None:
        if self._users:
            _lock(self._index, _WRITER, held=False)

    def leave(self) -> bool:
        """Let the last connection fold and delete the log. If true, `close` once it has closed.

        While another SQLite in this process uses the log, the locks stay, and so the log does.
        """
        self._users -= 1
        if self._users or (self._sight and self.has_company()):
            return False
        if self._sight:
            self._lock_all(held=False)
        return True

    def close(self) -> None:
        self._users = 0
        _shadows.remove(self)
        self._close_index()
        os.close(self._database)

    @property
    def _descriptors(self) -> tuple[int, int]:
        return self._index, self._database

    def _close_index(self) -> None:
        if self._index >= 0:
            os.close(self._index)
        self._index = -1

    def _drop_foreign_log(self, path: Path) -> None:
        if self._index >= 0:
            index, database = self._owner()
            # A folder that was copied whole has new inodes for both, and its log is good.
            if index == _number(self._index) and database != _number(self._database):
                self.remove_log(path, keep=not _holder(self._index, _IN_USE))
                self._close_index()

    def _owner(self) -> tuple[int, ...]:
        """The numbers of the index and of its database, as `hold` wrote them."""
        return _PAIR.unpack(_read(self._index, _OWNER, _PAIR.size))

    def _checkpoints(self) -> tuple[bytes, int, int]:
        return _CHECKPOINTS.unpack(_read(self._index, 0, _CHECKPOINTS.size))

    def _look(self) -> _Sight:
        checkpoints, status = self._checkpoints(), os.fstat(self._database)
        outline = status.st_size, _read(self._database, 0, 100)
        return _Sight(checkpoints, status.st_mtime_ns, outline)

    def _lock_all(self, *, held: bool) -> None:
        _lock(self._database, _SHARED, held=held)
        _lock(self._index, _IN_USE, held=held)
        _lock(self._database, (_INDEXES[0] + _number(self._index), 1), held=held)


def close_inherited() -> None:
    """In a forked child. The parent's locks would otherwise last as long as the child does."""
    while _shadows:
        _shadows[-1].close()


def _open_index(path: Path) -> int:
    """Its descriptor, or -1 if there is none."""
    for flags in (os.O_RDWR, os.O_RDONLY):
        with suppress(OSError):
            return os.open(f"{path}-shm", flags)
    return -1


def _number(file: str | int) -> int:
    """The low half of the inode. A device's number can change when the machine restarts."""
    _, inode = identity_of(file) or (0, 0)
    return inode & 0xFFFFFFFF


def _read(descriptor: int, offset: int, size: int) -> bytes:
    return os.pread(descriptor, size, offset).ljust(size, b"\0")


def _lock(descriptor: int, span: _Span, *, held: bool, own: bool = True) -> None:
    """Take or release a read lock: the descriptor's `own`, or else the process's."""
    request = _FLOCK.pack(fcntl.F_RDLCK if held else fcntl.F_UNLCK, 0, *span, 0)
    fcntl.fcntl(descriptor, fcntl.F_OFD_SETLKW if own else fcntl.F_SETLK, request)


def _holder(descriptor: int, span: _Span) -> tuple[int, int] | None:
    """The offset and the process of a lock on the span, other than the descriptor's own."""
    asked = _FLOCK.pack(fcntl.F_WRLCK, 0, *span, 0)
    kind, _, offset, _, process = _FLOCK.unpack(fcntl.fcntl(descriptor, fcntl.F_OFD_GETLK, asked))
    return None if kind == fcntl.F_UNLCK else (offset, process)

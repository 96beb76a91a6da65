"""One connection to a store, and SQLite's errors in our own words."""

import random
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal

import apsw
import orjson
import sqlite_vec
from numpy.typing import NDArray

from nearword.models.errors import StoreError
from nearword.store.sqlite.locks import Shadow

# `frozen` reads without locks or side files: all that a read-only folder allows.
Access = Literal["create", "write", "read", "frozen"]

TIMEOUT = 600.0  # Seconds that a writer waits its turn, enough for a very large import.

_FLAGS = {
    "create": apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE,
    "write": apsw.SQLITE_OPEN_READWRITE,
    "read": apsw.SQLITE_OPEN_READONLY,
    "frozen": apsw.SQLITE_OPEN_READONLY,
}


class Connection(apsw.Connection):
    def __init__(self, path: Path, access: Access, timeout: float = TIMEOUT) -> None:
        uri = path.as_uri() + ("?immutable=1" if access == "frozen" else "")
        super().__init__(uri, _FLAGS[access] | apsw.SQLITE_OPEN_URI, statementcachesize=200)
        self.path, self.timeout = path, timeout
        self.shadow: Shadow | None = None
        self._writing = False
        self._deadline, self._waits = 0.0, True
        self.set_busy_handler(lambda tries: self._waits and self._pause(tries))
        self.enable_load_extension(True)
        self.load_extension(sqlite_vec.loadable_path())
        self.enable_load_extension(False)

    def tune(self) -> None:
        """Durable commits, and a small cache: a large one is slower to fill than to do without."""
        self.execute(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -8192;"
            "PRAGMA journal_size_limit = 8388608"
        ).fetchall()

    def begin(self) -> None:
        """Start a write transaction, after any other writer has finished."""
        for tries in count():
            if not (self.shadow and self.shadow.writer_ahead()):
                self._waits = False  # SQLite's own waiting wouldn't look again.
                try:
                    self.execute("BEGIN IMMEDIATE")
                    break
                except apsw.BusyError:
                    pass
                finally:
                    self._waits = True
            if not self._pause(tries):
                raise apsw.BusyError
        self._writing = True
        if self.shadow:
            self.shadow.start_writing()

    def end(self, *, commit: bool) -> None:
        """End the transaction, if there is one. A commit that fails is rolled back."""
        try:
            if commit and self.in_transaction:
                self.execute("COMMIT")
        finally:
            try:
                if self.in_transaction:
                    self.execute("ROLLBACK")
            finally:
                if self._writing and self.shadow:
                    self.shadow.stop_writing()
                self._writing = False

    @contextmanager
    def large_cache(self) -> Iterator[None]:
        """A cache that holds the indexes which a bulk write fills in random order."""
        usual = self.pragma("cache_size")
        self.pragma("cache_size", -65536)
        try:
            yield
        finally:
            self.pragma("cache_size", usual)

    def shrink_log(self) -> None:
        """Give back the space that a large transaction took, unless someone is using it."""
        usual, self.timeout = self.timeout, 0.2
        with suppress(apsw.BusyError, apsw.FullError, apsw.IOError, apsw.ReadOnlyError):
            self.wal_checkpoint("main", apsw.SQLITE_CHECKPOINT_TRUNCATE)
        self.timeout = usual

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return self.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return [value for (value,) in self.execute(sql, parameters)]

    def value(self, sql: str, *parameters: Any) -> Any:
        """The one value or row that a query gives, or None."""
        return self.execute(sql, parameters).get

    def next_id(self, table: str) -> int:
        """The first id that the table has never used. A user may have emptied the sequences."""
        sql = f"SELECT (SELECT seq FROM sqlite_sequence WHERE name = ?), max(id) FROM {table}"
        return 1 + max(int(used or 0) for used in self.value(sql, table))

    def _pause(self, tries: int) -> bool:
        """Poll for locks often and at random: SQLite's own back-off starves patient writers."""
        if not tries:
            self._deadline = time.monotonic() + self.timeout
        time.sleep(random.uniform(0, 0.002 if tries < 2000 else 0.05))
        return time.monotonic() < self._deadline


def carray(numbers: NDArray[Any]) -> Any:
    """Bind a contiguous int64 array for `carray(?)`, without a copy."""
    if not len(numbers):
        return None
    return apsw.carray(numbers, flags=apsw.SQLITE_CARRAY_INT64)


def json_text(value: object) -> str:
    return orjson.dumps(value).decode()


def explain(error: apsw.Error, path: Path) -> StoreError:
    match error:
        case apsw.NotADBError():
            return StoreError(
                f"{path} is not a Nearword store. To load a dictionary, use `import`."
            )
        case apsw.CorruptError():
            return StoreError(
                f"{path} is damaged or cut short ({error}). Restore it from a backup."
            )
        case apsw.ReadOnlyError() if not disk_is_full(path):
            return StoreError(f"{path} is read-only. `backup` makes a copy that you can edit.")
        case apsw.FullError() | apsw.ReadOnlyError():
            return StoreError(f"No space is left on the disk for {path}. Nothing was changed.")
        case apsw.BusyError():
            return StoreError(f"Another writer has held {path} for too long. Nothing was changed.")
        case apsw.CantOpenError():
            return StoreError(f"Can't open {path}: check its folder and permissions.")
        case apsw.IOError():
            return StoreError(f"Can't read or write {path} ({error}). Is the disk full?")
    if "sqlite-vec error" in str(error):  # It hides whatever SQLite said.
        return StoreError(f"Can't write {path} ({error}). Is the disk full? If not, run `verify`.")
    return damaged(path, str(error))


def disk_is_full(path: Path) -> bool:
    """Whether even the side files, which reading needs, might not fit."""
    disk = shutil.disk_usage(path.parent)
    return disk.total > 0 and disk.free < 65536


def damaged(path: Path, cause: str) -> StoreError:
    return StoreError(f"{path} is damaged ({cause}). Run `verify`, then `rebuild`.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except apsw.Error as error:
        raise explain(error, path) from error
    except OSError as error:
        raise StoreError(f"Can't use {path}: {error.strerror}.") from error

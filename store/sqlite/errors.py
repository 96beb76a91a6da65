"""SQLite's errors in our own words."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import apsw

from nearword.models.errors import LimitError, NearwordError, SqlError, StoreError

DriverError = apsw.Error
StatementError = apsw.SQLError
STATEMENT_ERRORS = (apsw.Error, KeyError, TypeError, ValueError, OverflowError)
_OF_THE_FILE = (
    *(apsw.CorruptError, apsw.FullError, apsw.IOError, apsw.ReadOnlyError, apsw.BusyError),
    apsw.ConnectionClosedError,
)


class CorruptFileError(StoreError):
    """A store that SQLite can't read, so that only a backup helps."""


class GoneError(StoreError):
    """A call that lost its file. The next one opens it again."""


class SqlLimitError(SqlError, LimitError):
    """A statement that passed a limit."""


def explain(error: apsw.Error, path: Path) -> StoreError:
    match error:
        case apsw.NotADBError():
            return StoreError(
                f"{path} is not a Nearword store. To load a dictionary, use `import`."
            )
        case apsw.CorruptError():
            return CorruptFileError(
                f"{path} is damaged or cut short ({error}). Use `restore` with a backup."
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
        case apsw.ConnectionClosedError() | apsw.CursorClosedError():
            return gone(path)
    if "sqlite-vec error" in str(error):  # It hides whatever SQLite said.
        return StoreError(f"Can't write {path} ({error}). Is the disk full? If not, run `verify`.")
    return damaged(path, str(error))


def disk_is_full(path: Path) -> bool:
    """Whether even the side files, which reading needs, might not fit."""
    disk = shutil.disk_usage(path.parent)
    return disk.total > 0 and disk.free < 65536


def damaged(path: Path, cause: str) -> StoreError:
    return StoreError(f"{path} is damaged ({cause}). Run `verify`, then `rebuild`.")


def gone(path: Path) -> GoneError:
    return GoneError(
        f"{path} was closed, moved, replaced or deleted while this was under way. "
        "Nothing was changed."
    )


def forked(path: Path) -> StoreError:
    return StoreError(
        f"This process was forked in the middle of a call to {path}, so it can't use that file. "
        "Start workers before the batch or transaction, or with the method `spawn`."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except apsw.Error as error:
        raise explain(error, path) from error
    except OSError as error:
        raise StoreError(f"Can't use {path}: {error.strerror}.") from error


def about_statement(error: Exception, path: Path) -> NearwordError:
    """One of the `STATEMENT_ERRORS` from the user's SQL, where most are about the statement."""
    if isinstance(error, _OF_THE_FILE):
        return explain(error, path)
    if isinstance(error, KeyError):
        return SqlError(f"No value was given for the parameter {error}.")
    return (SqlLimitError if isinstance(error, LimitError) else SqlError)(str(error))

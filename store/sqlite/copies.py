"""Whole files: making one where nobody sees it half done, copying a store, and copying it back."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import apsw

from nearword.models.errors import StoreError
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import explain, explained

_SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(db: Connection, path: Path) -> None:
    """Copy the state that `db` is reading to a new file. Writers go on meanwhile."""
    with staged(path) as draft, closing(Connection(draft, "create")) as copy:
        copy.tune()
        shutil.copymode(db.path, draft)  # Before the data: a private store makes a private copy.
        draft.chmod(draft.stat().st_mode | stat.S_IWUSR)
        with copy.backup("main", db, "main") as job:
            job.step()


def refuse_read_only(db: Connection) -> None:
    if db.readonly("main"):
        raise explain(apsw.ReadOnlyError(), db.path)


def overwrite(db: Connection, source: Connection) -> None:
    """Give the file the source's content, as one write that all its readers see like any other."""
    try:
        with db.backup("main", source, "main") as job:
            db.begin(lambda: job.step(0))
            db.refuse_if_stale()
            job.step()
    finally:
        db.end(commit=False)
    db.fold_log(0.2)


def erase_deleted(db: Connection) -> None:
    """Outside a transaction, rewrite the file, so that neither it nor its log has old bytes."""
    db.begin()  # It waits for its turn in a way that VACUUM can't.
    db.end(commit=True)
    try:
        db.execute("VACUUM")
    except apsw.SQLError as error:  # An index of the user's may need a function of theirs.
        raise StoreError(f"Can't rewrite {db.path} ({error}), so it has old bytes.") from error
    db.fold_log(min(db.timeout, 5))
    if (log := Path(f"{db.path}-wal")).exists() and log.stat().st_size:
        raise StoreError(
            f"Someone is still reading {db.path} as it was, so its old bytes are still on the "
            "disk. Try again when they have finished."
        )


def set_aside(path: Path) -> Path:
    """Rename a damaged store, with its log, which may hold what can still be saved."""
    names = (Path(f"{path}.damaged{number or ''}") for number in count())
    free = next(name for name in names if not name.exists())
    for suffix in ("", *_SIDE_FILES):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{free}{suffix}")
    return free


@contextmanager
def staged(path: Path, name: str | None = None) -> Iterator[Path]:
    """A temporary path beside `path`, moved there once it is whole. Never overwrites."""
    _refuse_existing(path)
    draft = path.with_name(f".{path.name}.{name or secrets.token_hex(4)}.part")
    with explained(path):
        try:
            _remove(draft, "", *_SIDE_FILES)
            yield draft
            _refuse_existing(path)
            if Path(f"{draft}-wal").exists():
                raise StoreError(f"Can't finish writing {path}. Is the disk full?")
            # The log of a deleted store would be replayed into the new one.
            _remove(path, *_SIDE_FILES)
            try:
                os.link(draft, path)
            except OSError:  # Someone was quicker, or the file system has no hard links.
                _refuse_existing(path)
                draft.rename(path)
            _remove(draft, "")
            _sync(path.parent)
        except StoreError as error:
            raise StoreError(str(error).replace(draft.name, path.name)) from error
        finally:
            _remove(draft, "", *_SIDE_FILES)


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise StoreError(f"{path} already exists. Choose another name, or delete it first.")
    if not os.access(path.parent, os.W_OK):
        raise StoreError(f"Can't make {path}: its folder is missing or read-only.")


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _sync(folder: Path) -> None:
    """A new name is only on the disk once its folder is. Windows can't open a folder."""
    if sys.platform != "win32":
        with suppress(PermissionError):  # A drop box, which can be written and not read.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

"""Making a store file, recognising one, and bringing it up to date."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING

from nearword import migrations
from nearword.models import limits
from nearword.models.checks import checked_text
from nearword.models.errors import InputError, StoreError
from nearword.models.files import Settings
from nearword.store.sqlite.connection import Connection, explained
from nearword.store.sqlite.locks import JOURNAL_MODE

if TYPE_CHECKING:
    import sqlalchemy

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")
SIDE_FILES = ("-wal", "-shm", "-journal")


def is_current(db: Connection) -> bool:
    """Whether the schema is the latest. Refuses a file that is newer, or not ours."""
    if db.pragma("application_id") != migrations.APPLICATION_ID:
        raise StoreError(f"{db.path} is not a Nearword store. Name a new file to make one.")
    revision = db.value("SELECT version_num FROM alembic_version")
    if revision not in migrations.REVISIONS:
        raise StoreError(
            f"{db.path} was written by a newer Nearword (schema {revision}). Upgrade to open it."
        )
    return bool(revision == migrations.REVISIONS[-1])


def create(path: Path, settings: Settings) -> None:
    """Write an empty store at a path that nobody else knows yet."""
    dimensions, nonzeros = settings.dimensions, settings.nonzeros
    if not (isinstance(dimensions, int) and 2 <= dimensions <= limits.DIMENSIONS):
        raise InputError(f"dimensions must be from 2 to {limits.DIMENSIONS:,}, not {dimensions!r}.")
    if not (isinstance(nonzeros, int) and 2 <= nonzeros <= dimensions and nonzeros % 2 == 0):
        raise InputError(
            f"nonzeros must be even and from 2 to dimensions ({dimensions}), not {nonzeros!r}."
        )
    checked_text(settings.salt, "The salt")
    if (language := settings.language) is not None and not _LANGUAGE.fullmatch(str(language)):
        raise InputError(f"language is a code such as en, fr or en-GB, not {language!r}.")
    with closing(Connection(path, "create")) as db:
        upgrade(db, settings)
        db.pragma("journal_mode", JOURNAL_MODE)


def upgrade(db: Connection, settings: Settings | None = None) -> None:
    """Run the missing revisions as one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", migrations.__path__[0].replace("%", "%%"))
    if settings:
        config.attributes["settings"] = astuple(settings)
    with _transaction(db) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


@contextmanager
def migrating(path: Path) -> Iterator["sqlalchemy.Connection"]:
    """A transaction for the `alembic` command, on a store or a new file."""
    with explained(path), closing(Connection(path.resolve(), "create")) as db:
        if db.pragma("page_count"):
            is_current(db)
        with _transaction(db) as connection:
            yield connection


@contextmanager
def _transaction(db: Connection) -> Iterator["sqlalchemy.Connection"]:
    from sqlalchemy.exc import DBAPIError

    from nearword.store.sqlite.dbapi import borrowing_engine

    engine = borrowing_engine(db)
    try:
        with engine.begin() as connection:
            db.begin()  # Before the version is read, so that two processes don't both upgrade.
            yield connection
    except DBAPIError as error:
        raise error.orig or error from None
    finally:
        engine.dispose()


@contextmanager
def staged(path: Path, name: str | None = None) -> Iterator[Path]:
    """A temporary path beside `path`, moved there once it is whole. Never overwrites."""
    _refuse_existing(path)
    draft = path.with_name(f".{path.name}.{name or secrets.token_hex(4)}.part")
    with explained(path):
        try:
            _remove(draft, "", *SIDE_FILES)
            yield draft
            _refuse_existing(path)
            if Path(f"{draft}-wal").exists():
                raise StoreError(f"Can't finish writing {path}. Is the disk full?")
            # The log of a deleted store would be replayed into the new one.
            _remove(path, *SIDE_FILES)
            try:
                os.link(draft, path)
            except OSError:  # Someone was quicker, or the file system has no hard links.
                _refuse_existing(path)
                draft.rename(path)
        except StoreError as error:
            raise StoreError(str(error).replace(draft.name, path.name)) from error
        finally:
            _remove(draft, "", *SIDE_FILES)


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise StoreError(f"{path} already exists. Choose another name, or delete it first.")
    if not os.access(path.parent, os.W_OK):
        raise StoreError(f"Can't make {path}: its folder is missing or read-only.")


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)

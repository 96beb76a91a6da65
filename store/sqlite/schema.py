"""Making a store's schema, recognising it, and bringing it up to date."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path

import apsw
import sqlalchemy

from nearword import migrations
from nearword.models import limits
from nearword.models.checks import checked_text
from nearword.models.errors import InputError, StoreError
from nearword.models.files import Settings
from nearword.models.tables import PREFIX
from nearword.store.sqlite import locks
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import explained
from nearword.store.sqlite.guard import is_ours

# Not Alembic's usual one, which an application in the same file needs for itself.
VERSION_TABLE = f"{PREFIX}version"

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")
_VERBS = ("insert", "update", "delete")


class _Unchanged(Exception):
    """Rolls a migration's preparations back."""


def is_current(db: Connection) -> bool:
    """Whether the schema is the latest. Refuses a file that is newer, or not ours."""
    if db.pragma("application_id") != migrations.APPLICATION_ID:
        raise StoreError(f"{db.path} is not a Nearword store. Name a new file to make one.")
    if (revision := _revision(db)) not in migrations.REVISIONS:
        raise StoreError(
            f"{db.path} was written by a newer Nearword (schema {revision}). Upgrade to open it."
        )
    return revision == migrations.REVISIONS[-1]


def faults(db: Connection) -> list[str]:
    """The damage that SQLite itself finds in the file."""
    try:
        found = db.execute("PRAGMA integrity_check(5)").fetchall()
    except apsw.SQLError:  # An index of the user's needs a function that only their program has.
        found = [
            row
            for name in _names(db, "table")
            if is_ours(name)
            for row in db.execute("SELECT * FROM pragma_integrity_check(?) LIMIT 5", (name,))
        ]
    return [str(fault) for (fault,) in found if fault != "ok"]


def create(path: Path, settings: Settings, fill: Callable[[Connection], None]) -> None:
    """Write an empty store at a path that nobody else knows yet. `fill` may add to it."""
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
        upgrade(db, lambda: fill(db), settings)
        db.pragma("journal_mode", locks.JOURNAL_MODE)


def upgrade(db: Connection, then: Callable[[], None], settings: Settings | None = None) -> None:
    """Run the missing revisions, and `then` what the new schema calls for, as one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", migrations.__path__[0].replace("%", "%%"))
    if settings:
        config.attributes["settings"] = astuple(settings)
    with _migration(db) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        then()


@contextmanager
def migrating(path: Path) -> Iterator[sqlalchemy.Connection]:
    """A transaction for the `alembic` command, on a store or a new file."""
    with suppress(_Unchanged), explained(path), closing(Connection(path.resolve(), "create")) as db:
        if db.pragma("page_count"):
            is_current(db)
        earlier = _revision(db)
        with _migration(db) as connection:
            yield connection
            if _revision(db) == earlier:  # A command that only looks, such as `check`.
                raise _Unchanged


@contextmanager
def _migration(db: Connection) -> Iterator[sqlalchemy.Connection]:
    """A transaction in which neither our guards nor the user's objects are in a revision's way."""
    from nearword.store.sqlite.dbapi import Adapter
    from nearword.store.sqlite.dialect import engine_on
    from nearword.store.sqlite.user_sql import Session

    db.fire_triggers(False)
    engine = engine_on(lambda: Adapter(Session(db, lambda: None), owned=False))
    try:
        with engine.begin() as connection:
            db.begin()  # Before the version is read, so that two processes don't both upgrade.
            # ALTER TABLE then skips what it can't resolve, such as a view over `neighbors()`.
            db.pragma("writable_schema", True)
            attached = _users_attachments(db)
            _move_version(db)
            _drop_guards(db)
            yield connection
            _add_guards(db)
            _put_back(db, attached)
    except sqlalchemy.exc.DBAPIError as error:
        raise (error.orig and error.orig.__cause__) or error from None
    finally:
        engine.dispose()
        db.pragma("writable_schema", False)


def _names(db: Connection, type_: str) -> list[str]:
    rows = db.execute("SELECT name FROM sqlite_schema WHERE type = ? ORDER BY name", (type_,))
    return [str(name) for (name,) in rows]


def _revision(db: Connection) -> str | None:
    if VERSION_TABLE in _names(db, "table"):
        found: str | None = db.execute(f"SELECT max(version_num) FROM {VERSION_TABLE}").get
        return found
    return "0001" if db.pragma("application_id") else None  # It had no table of its own.


def _move_version(db: Connection) -> None:
    tables = _names(db, "table")
    if VERSION_TABLE in tables or not _revision(db):
        return
    db.execute(
        f"CREATE TABLE {VERSION_TABLE} (version_num VARCHAR(32) NOT NULL PRIMARY KEY);"
        f"INSERT INTO {VERSION_TABLE} VALUES ('0001')"
    )
    if "alembic_version" in tables:
        db.execute("DELETE FROM alembic_version WHERE version_num = '0001'")
        if not db.execute("SELECT count(*) FROM alembic_version").get:
            db.execute("DROP TABLE alembic_version")


def _drop_guards(db: Connection) -> None:
    for name in filter(is_ours, _names(db, "trigger")):
        db.execute(f'DROP TRIGGER "{name}"')


def _add_guards(db: Connection) -> None:
    from nearword.migrations.versions.r0001_initial import GUARD

    _drop_guards(db)  # Those that a revision made.
    for table in _names(db, "table"):
        for verb in _VERBS if table.startswith(PREFIX) else ():
            db.execute(GUARD.format(table=table, verb=verb))


def _users_attachments(db: Connection) -> dict[str, str]:
    """The SQL of their indexes and triggers on our tables and views, which a DROP takes along."""
    rows = db.execute("SELECT name, tbl_name, sql FROM sqlite_schema WHERE sql NOTNULL")
    return {str(n): str(sql) for n, table, sql in rows if is_ours(str(table)) > is_ours(str(n))}


def _put_back(db: Connection, attached: dict[str, str]) -> None:
    for name in attached.keys() - _users_attachments(db).keys():
        try:
            db.execute(attached[name])
        except (apsw.SQLError, apsw.ConstraintError) as error:
            logging.getLogger("nearword").warning(
                "The upgraded %s has no place for this (%s): %s", db.path, error, attached[name]
            )

"""What opening and restoring a store read and write."""

from contextlib import suppress

import apsw
from sqlalchemy import ClauseElement, delete, insert, select

from nearword.models.files import Settings
from nearword.models.tables import access_tokens, settings
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection


def fixed_settings(db: Connection) -> Settings:
    """Those that no edit changes: all but the language."""
    return Settings(*_fixed.value(db))


def clear_tokens(db: Connection) -> None:
    _clear_tokens.run(db)


def carry_tokens(live: Connection, backup: Connection) -> None:
    """Give a backup the store's access tokens, so that restoring it revives none."""
    clear_tokens(backup)
    with suppress(apsw.CorruptError):  # A store that has lost them is the one to restore.
        _add_token.run_many(backup, _tokens.rows(live))


@Statement
def _tokens() -> ClauseElement:
    columns = access_tokens.c
    return select(columns.name, columns.role, columns.digest, columns.time)


@Statement
def _clear_tokens() -> ClauseElement:
    return delete(access_tokens)


@Statement
def _add_token(
    name: Parameter, role: Parameter, digest: Parameter, time: Parameter
) -> ClauseElement:
    return insert(access_tokens).values(name=name, role=role, digest=digest, time=time)


@Statement
def _fixed() -> ClauseElement:
    return select(settings.c.dimensions, settings.c.nonzeros, settings.c.salt)

"""Alembic's entry script, run by `Store` with a connection and by `alembic` without."""

import os
from pathlib import Path

from alembic import context
from sqlalchemy import Connection

from nearword.models.tables import PREFIX, metadata
from nearword.store.sqlite.schema import VERSION_TABLE, migrating


def _is_ours(name: str | None, type_: str, parents: object) -> bool:
    """Leave alone the user's own tables and vec0's shadow tables."""
    return type_ != "table" or (name or "").startswith(PREFIX)


def _run(connection: Connection) -> None:
    context.configure(
        connection, target_metadata=metadata, include_name=_is_ours, version_table=VERSION_TABLE
    )
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    _run(given)
else:
    named = context.get_x_argument(as_dictionary=True).get("db")
    with migrating(Path(named or os.environ.get("NEARWORD_DB") or "nearword.db")) as opened:
        _run(opened)

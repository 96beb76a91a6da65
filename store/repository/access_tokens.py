"""The server's named tokens. Only their digests are stored."""

from typing import Any

from sqlalchemy import ClauseElement, delete, insert, select

from nearword.models.tables import access_tokens as tokens
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection

Row = tuple[str, Any, str]  # Name, role and time.

_ROWS = select(tokens.c.name, tokens.c.role, tokens.c.time)


def every(db: Connection) -> list[Row]:
    return _every.rows(db)


def with_digest(db: Connection, digest: bytes) -> Row | None:
    return _with_digest.value(db, digest)  # type: ignore[no-any-return]


def add(db: Connection, name: str, role: str, time: str, digest: bytes) -> None:
    _add.run(db, name, role, time, digest)


def remove(db: Connection, name: str) -> None:
    _remove.run(db, name)


@Statement
def _every() -> ClauseElement:
    return _ROWS.order_by(tokens.c.name)


@Statement
def _with_digest(digest: Parameter) -> ClauseElement:
    return _ROWS.where(tokens.c.digest == digest)


@Statement
def _add(name: Parameter, role: Parameter, time: Parameter, digest: Parameter) -> ClauseElement:
    return insert(tokens).values(name=name, role=role, time=time, digest=digest)


@Statement
def _remove(name: Parameter) -> ClauseElement:
    return delete(tokens).where(tokens.c.name == name)

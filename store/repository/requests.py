"""Requests for edits, and what became of them."""

from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import ClauseElement, func, insert, or_, select, update

from nearword.models.tables import requests
from nearword.models.team import Call, Request, State
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection

_ROWS = select(*(requests.c[name] for name in Request.__slots__))


def get(db: Connection, id: int) -> Request | None:
    row = _get.value(db, id)
    return _request(*row) if row else None


def waiting(db: Connection, author: str | None, limit: int) -> list[Request]:
    """The open ones, oldest first. A negative limit is none."""
    return [_request(*row) for row in _waiting.run(db, author, limit)]


def latest(db: Connection, state: str | None, author: str | None, limit: int) -> list[Request]:
    return [_request(*row) for row in _latest.run(db, state, author, limit)]


def waiting_with(db: Connection, author: str, edits: str) -> int | None:
    """The id of an open request for these very edits."""
    return _waiting_with.value(db, author, edits)  # type: ignore[no-any-return]


def progress(db: Connection) -> tuple[int, int]:
    """How many are open, and the id of the last one made, or 0."""
    return _progress.value(db)  # type: ignore[no-any-return]


def reviewers(db: Connection, first: int, last: int) -> dict[int, str]:
    """Who accepted those of a range of revisions that were requests."""
    return dict(_reviewers.rows(db, first, last))


def add(
    db: Connection, time: str, author: str, reason: str | None, summary: str, edits: str
) -> int:
    _add.run(db, time, author, reason, summary, edits)
    return db.last_insert_rowid()


def close(
    db: Connection,
    id: int,
    state: State,
    reviewer: str,
    time: str,
    reply: str | None,
    revision: int | None,
) -> None:
    _close.run(db, id, state, reviewer, time, reply, revision)


def _request(*row: Any) -> Request:
    fields = dict(zip(Request.__slots__, row, strict=True))
    for name in ("time", "reviewed"):
        fields[name] = fields[name] and datetime.fromisoformat(fields[name])
    fields["edits"] = tuple(Call(**call) for call in orjson.loads(fields["edits"]))
    return Request(**fields)


def _matches(name: str, value: Parameter) -> Parameter:
    return or_(value.is_(None), requests.c[name] == value)


@Statement
def _get(id: Parameter) -> ClauseElement:
    return _ROWS.where(requests.c.id == id)


@Statement
def _waiting(author: Parameter, limit: Parameter) -> ClauseElement:
    found = _ROWS.where(requests.c.state == "open", _matches("author", author))
    return found.order_by(requests.c.id).limit(limit)


@Statement
def _latest(state: Parameter, author: Parameter, limit: Parameter) -> ClauseElement:
    found = _ROWS.where(_matches("state", state), _matches("author", author))
    return found.order_by(requests.c.id.desc()).limit(limit)


@Statement
def _waiting_with(author: Parameter, edits: Parameter) -> ClauseElement:
    same = requests.c.state == "open", requests.c.author == author, requests.c.edits == edits
    return select(func.min(requests.c.id)).where(*same)


@Statement
def _progress() -> ClauseElement:
    return select(
        select(func.count()).where(requests.c.state == "open").scalar_subquery(),
        select(func.coalesce(func.max(requests.c.id), 0)).scalar_subquery(),
    )


@Statement
def _reviewers(first: Parameter, last: Parameter) -> ClauseElement:
    accepted = select(requests.c.revision, requests.c.reviewer).where(
        requests.c.state == "accepted"
    )
    return accepted.where(requests.c.revision.between(first, last))


@Statement
def _add(
    time: Parameter, author: Parameter, reason: Parameter, summary: Parameter, edits: Parameter
) -> ClauseElement:
    return insert(requests).values(
        time=time, author=author, reason=reason, summary=summary, edits=edits, state="open"
    )


@Statement
def _close(
    id: Parameter,
    state: Parameter,
    reviewer: Parameter,
    time: Parameter,
    reply: Parameter,
    revision: Parameter,
) -> ClauseElement:
    return (
        update(requests)
        .where(requests.c.id == id)
        .values(state=state, reviewer=reviewer, reviewed=time, reply=reply, revision=revision)
    )

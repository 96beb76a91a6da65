"""Those who work on a dictionary together: what they may do, and what they ask for."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, get_args

Role = Literal["reader", "requester", "editor"]  # Each may do all that those before it may.
State = Literal["open", "accepted", "rejected"]

ROLES: tuple[Role, ...] = get_args(Role)
STATES: tuple[State, ...] = get_args(State)
GUEST = "guest"  # Marks the name of someone who came without a token.

REQUEST_LENGTH = 100_000  # bytes in the edits of one request
OPEN_REQUESTS = 10_000


@dataclass(frozen=True, slots=True)
class Token:
    """A named token, without its secret."""

    name: str
    role: Role
    time: datetime


@dataclass(frozen=True, slots=True)
class Call:
    """An edit, as the name of a `Store` method and its arguments."""

    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Request:
    """Edits that wait for an editor, or that one has decided on."""

    id: int
    time: datetime
    author: str
    reason: str | None
    summary: str  # As the history would give it.
    edits: tuple[Call, ...]
    state: State
    reviewer: str | None
    reviewed: datetime | None
    reply: str | None  # Why it was rejected.
    revision: int | None  # The one that accepting it made.


@dataclass(frozen=True, slots=True)
class Activity:
    """Three numbers that tell whether anything has happened."""

    revision: int
    open_requests: int
    last_request: int  # Its id, or 0.

"""Refusals: one JSON form for all, and a status for each of our errors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
from starlette.responses import Response

from nearword.models.errors import (
    ConflictError,
    NearwordError,
    NotFoundError,
    StoreError,
    UnknownTermError,
)
from nearword.models.history import BlockedUndoError
from nearword.models.stopping import StoppedError

MEANINGS = {
    400: "The store can't take these values",
    401: "The token is missing, wrong or revoked",
    403: "The caller's role doesn't allow this, or the request is another site's",
    404: "No such term, entry, revision, request or source",
    409: "The edit contradicts what the store holds",
    413: "The body is too large",
    415: "The body has the wrong `Content-Type`",
    422: "The request doesn't match this description",
    429: "A caller without a token has passed the rate",
    503: "The store is busy, read-only, damaged or out of space, or the time limit has passed",
}
_STATUSES = {
    NotFoundError: 404,
    ConflictError: 409,
    StoreError: 503,
    StoppedError: 503,
    NearwordError: 400,
}


@dataclass(frozen=True)
class Problem:
    detail: str
    suggestions: tuple[str, ...] = ()  # For an unknown term, those spelled most like it.
    revisions: tuple[int, ...] = ()  # For a blocked undo, those to undo first.


def refusal(
    status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    return Response(orjson.dumps(Problem(detail, **more)), status, headers, "application/json")


def failure(error: NearwordError, store: Path) -> Response:
    """The answer for one of our errors. It names the store's file, but not its folder."""
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    detail = str(error)
    if isinstance(error, StoreError):  # Others quote the request, and could confirm a guess.
        detail = detail.replace(str(store), store.name)
    if isinstance(error, UnknownTermError):
        return refusal(status, detail, suggestions=error.suggestions)
    if isinstance(error, BlockedUndoError):
        return refusal(status, detail, revisions=error.revisions)
    return refusal(status, detail)


def causes(found: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's errors as sentences."""
    return " ".join(
        f"{'.'.join(map(str, cause['loc']))[:80] or 'The body'}: {cause['msg']}."
        for cause in found[:5]
    )

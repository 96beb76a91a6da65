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

MEANINGS = {
    400: "The store can't take these values",
    401: "The token is missing or wrong",
    403: "Another site's request, or an edit on a read-only server",
    404: "No such term, entry, revision or source",
    409: "The edit contradicts what the store holds",
    413: "The body is too large",
    415: "The body is not declared as JSON",
    422: "The request doesn't match this description",
    503: "The store is busy, read-only, damaged or out of space",
}
_STATUSES = {NotFoundError: 404, ConflictError: 409, StoreError: 503, NearwordError: 400}


@dataclass(frozen=True)
class Problem:
    detail: str
    suggestions: tuple[str, ...] = ()  # For an unknown term, those spelled most like it.


def refusal(
    status: int,
    detail: str,
    suggestions: tuple[str, ...] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    body = orjson.dumps(Problem(detail, suggestions))
    return Response(body, status, headers, "application/json")


def failure(error: NearwordError, store: Path) -> Response:
    """The answer for one of our errors. It names the store's file, but not its folder."""
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    detail = str(error)
    if isinstance(error, StoreError):  # Others quote the request, and could confirm a guess.
        detail = detail.replace(str(store), store.name)
    return refusal(status, detail, error.suggestions if isinstance(error, UnknownTermError) else ())


def mismatch(found: Sequence[Mapping[str, Any]]) -> Response:
    """The answer for pydantic's errors."""
    causes = (
        f"{'.'.join(map(str, cause['loc']))[:80] or 'The body'}: {cause['msg']}."
        for cause in found[:5]
    )
    return refusal(422, " ".join(causes))

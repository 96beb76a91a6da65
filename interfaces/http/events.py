"""The stream of revisions. It polls the store, so it sees the edits of every process alike."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from time import monotonic
from typing import Annotated, TypeVar

from fastapi import Header, Query, Request
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException

from nearword.interfaces.http.results import encoded
from nearword.interfaces.http.routes import Api
from nearword.models.errors import NearwordError
from nearword.models.team import Activity

T = TypeVar("T")

_POLL = 0.1  # Seconds.
_POLLS_TO_A_HEARTBEAT = 150  # Proxies close a silent connection.
_READY = b"id: %d\nevent: ready\ndata: %d\n\n"


class _EventStream(StreamingResponse):
    media_type = "text/event-stream"


def add_events(api: Api) -> None:
    def read(call: Callable[[], T]) -> "asyncio.Future[T]":
        return api.workers.read(call, asyncio.Event().wait)

    @lru_cache(maxsize=1)
    def state_at(tick: int) -> "asyncio.Future[Activity]":
        """One read serves all the streams."""
        return read(api.store.state)

    async def stream(seen: int, authorization: bytes) -> AsyncIterator[bytes]:
        yield _READY % (seen, seen)
        # The stream ends with its token or the server. A client that comes back is told why.
        with suppress(HTTPException, NearwordError):
            for polls in count(1):
                await asyncio.sleep(_POLL)
                if api.workers.stopping:
                    return
                now = (await asyncio.shield(state_at(int(monotonic() / _POLL)))).revision
                if now != seen:
                    await api.callers.identify(authorization)
                    now = (await read(api.store.state)).revision
                    if now < seen:  # A backup was restored.
                        yield _READY % (now, now)
                    found = await read(partial(api.store.history, after=seen, before=now + 1))
                    for each in reversed(found):
                        yield b"id: %d\nevent: revision\ndata: %b\n\n" % (
                            each.revision,
                            encoded(each),
                        )
                    seen = now
                elif not polls % _POLLS_TO_A_HEARTBEAT:
                    yield b":\n\n"

    @api.app.get(
        "/api/events", tags=["History"], operation_id="events", response_class=_EventStream
    )
    async def events(
        request: Request,
        after: Annotated[int | None, Query(ge=0)] = None,
        last_event_id: Annotated[int | None, Header(ge=0)] = None,
    ) -> _EventStream:
        """Server-sent events: `ready`, then a `revision` for each one past `after`, in order.

        A revision has the form that `history` gives. By default the stream starts now. After a
        backup is restored, `ready` comes again.
        """
        now = (await read(api.store.state)).revision
        asked = after if last_event_id is None else last_event_id
        start = now if asked is None else min(asked, now)
        authorization = request.headers.get("authorization", "").encode("latin-1")
        headers = {"X-Accel-Buffering": "no"}  # For nginx.
        return _EventStream(stream(start, authorization), headers=headers)

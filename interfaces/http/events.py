"""The stream of revisions. It polls the history, so it sees the edits of every process alike."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import count
from typing import Annotated

import orjson
from fastapi import FastAPI, Header, Query
from fastapi.responses import StreamingResponse

from nearword.interfaces.http.workers import Workers
from nearword.store.store import Store

_POLL = 0.1  # Seconds.
_POLLS_TO_A_HEARTBEAT = 150  # Proxies close a silent connection.


class _EventStream(StreamingResponse):
    media_type = "text/event-stream"


def add_events(app: FastAPI, store: Store, workers: Workers, stopping: Callable[[], bool]) -> None:
    async def stream(seen: int) -> AsyncIterator[bytes]:
        yield b"id: %d\nevent: ready\ndata: %d\n\n" % (seen, seen)
        for polls in count(1):
            for revision in reversed(await workers.read(partial(store.history, after=seen))):
                seen = revision.revision
                yield b"id: %d\nevent: revision\ndata: %b\n\n" % (seen, orjson.dumps(revision))
            if not polls % _POLLS_TO_A_HEARTBEAT:
                yield b":\n\n"
            await asyncio.sleep(_POLL)
            if stopping():
                return

    @app.get("/api/events", tags=["Review"], operation_id="events", response_class=_EventStream)
    async def events(
        after: Annotated[int | None, Query(ge=0)] = None,
        last_event_id: Annotated[int | None, Header(ge=0)] = None,
    ) -> _EventStream:
        """Server-sent events: `ready`, then a `revision` for each one past `after`, in order.

        A revision has the form that `history` gives. By default the stream starts now.
        """
        latest = await workers.read(partial(store.history, 1))
        now = latest[0].revision if latest else 0
        asked = after if last_event_id is None else last_event_id
        start = now if asked is None else min(asked, now)
        return _EventStream(stream(start), headers={"X-Accel-Buffering": "no"})  # For nginx.

"""Calls to the store, kept off the event loop."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import anyio

T = TypeVar("T")
_Job = tuple[Callable[[], Any], "asyncio.Future[Any]"]
_Outcome = tuple["asyncio.Future[Any]", Any, Exception | None]

_READERS = 16
_TIMEOUT = 0.01  # Seconds that the loop stands still for a round of reads.


class Workers:
    """A pool for reads, and one turn at a time for writes.

    Most reads take less time than two threads lose in passing the interpreter's lock to and fro.
    So the reads that arrive together go to one thread, and the loop stands still until they are
    done. If that takes long, the loop goes on, and those not yet begun get threads of their own.
    """

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_READERS, "nearword-reader")
        self._writer = anyio.CapacityLimiter(1)
        self._arrived: deque[_Job] = deque()

    def read(self, call: Callable[[], T]) -> "asyncio.Future[T]":
        loop = asyncio.get_running_loop()
        if not self._arrived:
            loop.call_soon(self._round)
        answer = loop.create_future()
        self._arrived.append((call, answer))
        return answer

    async def write(self, call: Callable[[], T]) -> T:
        """A write may wait minutes for another process, so it takes no reader's thread."""
        return await anyio.to_thread.run_sync(call, abandon_on_cancel=True, limiter=self._writer)

    def _round(self) -> None:
        jobs, self._arrived = self._arrived, deque()
        outcomes: deque[_Outcome] = deque()
        done = threading.Lock()
        done.acquire()
        work = self._pool.submit(_work, jobs, outcomes)
        work.add_done_callback(lambda _: done.release())
        if not done.acquire(timeout=_TIMEOUT):
            more = (self._pool.submit(_work, jobs, outcomes, 1) for _ in range(len(jobs)))
            for each in (work, *more):
                asyncio.wrap_future(each).add_done_callback(lambda _: _deliver(outcomes))
        _deliver(outcomes)


def _work(jobs: deque[_Job], outcomes: deque[_Outcome], most: int = -1) -> None:
    while most:
        try:
            call, answer = jobs.popleft()
        except IndexError:
            return
        try:
            outcomes.append((answer, call(), None))
        except Exception as error:
            outcomes.append((answer, None, error))
        most -= 1


def _deliver(outcomes: deque[_Outcome]) -> None:
    while outcomes:
        answer, value, error = outcomes.popleft()
        if answer.cancelled():
            continue
        if error:
            answer.set_exception(error)
        else:
            answer.set_result(value)

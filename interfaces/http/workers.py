"""Calls to the store, kept off the event loop, and out of each other's way."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from queue import SimpleQueue
from time import thread_time
from typing import Any, TypeVar

from nearword.models.stopping import StoppedError, stop_when
from nearword.store.queries.lookup import quietly

T = TypeVar("T")
Departure = Callable[[], Awaitable[object]]  # Ends when the client has gone.

_ROUND = 0.01  # Seconds that the loop stands still for a round of reads.
_STOPPING = "The server is stopping. Nothing was changed."


class _Lane:
    """Threads for the jobs that have had less than `seconds` of the processor."""

    def __init__(self, width: int, seconds: float = inf, slower: "_Lane | None" = None) -> None:
        self.seconds, self.slower = seconds, slower
        self.places = threading.Semaphore(width)
        self.tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        for _ in range(width):  # As daemons, they never hold up the end of the process.
            threading.Thread(target=self._work, name="nearword-worker", daemon=True).start()

    def _work(self) -> None:
        while True:
            self.tasks.get()()


@dataclass(slots=True, eq=False)
class _Job:
    call: Callable[[], Any]
    left: Departure
    answer: "asyncio.Future[Any]"
    lane: _Lane
    writes: bool = False
    held: _Lane | None = None  # The lane in which it has a place.
    began: float = 0.0  # On its thread's clock.
    stopped: str | None = None  # Why.
    outgrown: bool = False

    def must_stop(self) -> bool:
        """A job that outgrows its lane moves to the slower one, if that has a place at once."""
        if self.stopped or self.outgrown:
            return True
        if thread_time() - self.began > self.lane.seconds:
            if not (slower := self.lane.slower):
                self.stopped = f"This takes over {self.lane.seconds:g} seconds. Ask an editor."
                return True
            self.lane, self.outgrown = slower, not slower.places.acquire(blocking=False)
            if not self.outgrown:
                self.leave()
                self.held = slower
        return self.outgrown

    def leave(self) -> None:
        if self.held:
            self.held.places.release()
        self.held = None


class Workers:
    """Reads start in a wide lane. Those that prove slow share narrow ones, or wait for them.

    Most reads take less time than two threads lose in passing the interpreter's lock to and fro.
    So the reads that arrive together go to one thread, and the loop stands still until they are
    done. If that takes long, the loop goes on, and those not yet begun get threads of their own.
    """

    def __init__(self, time_limit: float, trial_limit: float) -> None:
        self.stopping = False
        self._time_limit = time_limit
        # A quick query on a new connection also loads the norms, and must still count as quick.
        self._quick = _Lane(32, 0.1, _Lane(2, 0.5, _Lane(2)))
        self._edits, self._trials, self._exports = _Lane(8), _Lane(2, trial_limit), _Lane(1)
        self._arrived: deque[_Job] = deque()
        self._outcomes: deque[tuple[_Job, Any, Exception | None]] = deque()
        self._standing_still = False
        self._watched: dict[_Job, asyncio.Task[None]] = {}

    def read(self, call: Callable[[], T], left: Departure) -> "asyncio.Future[T]":
        """It is stopped at the time limit. It may be started over, so it must change nothing."""
        loop = asyncio.get_running_loop()
        if not self._arrived:
            loop.call_soon(self._round)
        self._arrived.append(job := _Job(call, left, loop.create_future(), self._quick))
        return job.answer

    def write(self, call: Callable[[], T], left: Departure, *, trial: bool) -> "asyncio.Future[T]":
        """A `trial` is for someone who may not edit, and so may not hold the store for long."""
        return self._start(call, left, self._trials if trial else self._edits, writes=True)

    def export(self, call: Callable[[], T], left: Departure) -> "asyncio.Future[T]":
        return self._start(call, left, self._exports, writes=False)

    def stop(self) -> None:
        self.stopping = True
        for job in self._watched:
            _abandon(job, _STOPPING)

    def _start(
        self, call: Callable[[], T], left: Departure, lane: _Lane, *, writes: bool
    ) -> "asyncio.Future[T]":
        job = _Job(call, left, asyncio.get_running_loop().create_future(), lane, writes)
        self._watch(job, None)
        lane.tasks.put(partial(self._run_in_turn, job))
        return job.answer

    def _round(self) -> None:
        jobs, self._arrived = self._arrived, deque()
        everyone, done = list(jobs), threading.Lock()

        def run_all() -> None:
            while self._run_next(jobs):
                pass
            done.release()

        done.acquire()
        self._standing_still = True
        self._quick.tasks.put(run_all)
        if not done.acquire(timeout=_ROUND):
            for _ in range(len(jobs)):
                self._quick.tasks.put(partial(self._run_next, jobs))  # type: ignore[arg-type]
        self._standing_still = False
        self._deliver()
        for job in everyone:
            if not job.answer.done():
                self._watch(job, self._time_limit)

    def _run_next(self, jobs: deque[_Job]) -> bool:
        try:
            job = jobs.popleft()
        except IndexError:
            return False
        self._run(job)
        return True

    def _run_in_turn(self, job: _Job) -> None:
        job.lane.places.acquire()
        job.held, job.outgrown = job.lane, False
        self._run(job)

    def _run(self, job: _Job) -> None:
        value, failure = None, None
        job.began = thread_time()
        try:
            if job.stopped:
                raise StoppedError(job.stopped)
            with stop_when(job.must_stop), quietly():
                value = job.call()
        except Exception as error:
            stopped = job.stopped and isinstance(error, StoppedError)
            failure = StoppedError(job.stopped) if stopped else error
        finally:
            job.leave()
        if failure and job.outgrown:
            job.lane.tasks.put(partial(self._run_in_turn, job))
            return
        self._outcomes.append((job, value, failure))
        loop = job.answer.get_loop()
        if not (self._standing_still or loop.is_closed()):
            loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        while self._outcomes:
            job, value, failure = self._outcomes.popleft()
            if job.answer.done():
                continue
            if failure:
                job.answer.set_exception(failure)
            else:
                job.answer.set_result(value)

    def _watch(self, job: _Job, seconds: float | None) -> None:
        async def watch() -> None:
            try:
                await asyncio.wait_for(job.left(), seconds)
                _abandon(job, "The client has gone.")
            except TimeoutError:
                _abandon(job, f"No answer within the limit of {seconds:g} seconds. Ask for less.")

        def forget(_: object) -> None:
            job.stopped = job.stopped or _STOPPING  # In case the answer was cancelled.
            self._watched.pop(job).cancel()

        self._watched[job] = asyncio.create_task(watch())
        job.answer.add_done_callback(forget)
        if self.stopping:
            _abandon(job, _STOPPING)


def _abandon(job: _Job, why: str) -> None:
    """A read is refused at once. A write may be about to commit, so only its thread can say."""
    job.stopped = job.stopped or why
    if not (job.writes or job.answer.done()):
        job.answer.set_exception(StoppedError(why))

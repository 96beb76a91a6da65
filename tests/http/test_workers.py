import asyncio
import threading
from functools import partial
from time import thread_time

import pytest

from nearword.interfaces.http.workers import Workers
from nearword.models.stopping import StoppedError, check_stop


def staying():
    return asyncio.Event().wait()


class Endless:
    """Work that only a stop ends. It counts the calls that are under way."""

    def __init__(self):
        self.running = []

    def __call__(self):
        self.running.append(None)
        try:
            while True:
                check_stop()
        finally:
            self.running.pop()

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition(len(self.running)):
                await asyncio.sleep(0.01)


def run(test, time_limit=60):
    async def with_workers():
        workers = Workers(time_limit, 0.05)
        try:
            await test(workers)
        finally:
            workers.stop()

    asyncio.run(with_workers())


def test_a_slow_read_holds_up_neither_the_loop_nor_the_reads_that_came_with_it():
    released = threading.Event()

    async def test(workers):
        read = partial(workers.read, left=staying)
        before, slow = read(lambda: "before"), read(lambda: released.wait(20))
        failing, after = read(lambda: 1 / 0), read(lambda: "after")

        assert (await before, await after) == ("before", "after")
        with pytest.raises(ZeroDivisionError):
            await failing
        assert await read(lambda: "later") == "later"
        assert not slow.done()
        released.set()
        assert await slow

    run(test)


def test_a_cancelled_read_does_not_lose_the_others():
    async def test(workers):
        reads = [workers.read(lambda number=number: number, staying) for number in range(3)]
        reads.pop(1).cancel()
        assert await asyncio.gather(*reads) == [0, 2]

    run(test)


def test_more_slow_reads_than_threads_keep_no_quick_one_waiting_and_end_with_their_clients():
    async def test(workers):
        work, gone = Endless(), asyncio.Event()
        slow = [workers.read(work, gone.wait) for _ in range(36)]

        assert await workers.read(lambda: "quick", staying) == "quick"
        await work.until(lambda running: running <= 4)
        assert not any(each.done() for each in slow)

        gone.set()
        ends = await asyncio.gather(*slow, return_exceptions=True)
        assert {type(end) for end in ends} == {StoppedError}
        await work.until(lambda running: not running)

    run(test)


def test_a_read_that_had_to_give_way_is_still_answered():
    def lengthy(number):
        start = thread_time()
        while thread_time() < start + 0.04:
            check_stop()
        return number

    async def test(workers):
        reads = (workers.read(partial(lengthy, number), staying) for number in range(6))
        assert await asyncio.gather(*reads) == list(range(6))

    run(test)


def test_work_ends_at_the_time_limit():
    async def test(workers):
        work = Endless()
        with pytest.raises(StoppedError, match=r"limit of 0\.05 seconds"):
            await workers.read(work, staying)
        with pytest.raises(StoppedError, match="Ask an editor"):
            await workers.write(work, staying, trial=True)
        await work.until(lambda running: not running)

    run(test, time_limit=0.05)


def test_stopping_ends_all_work_but_reports_a_write_that_was_made():
    async def test(workers):
        work, released = Endless(), threading.Event()

        def commit():
            work.running.append(None)
            return released.wait(20)

        ended = workers.read(work, staying), workers.write(work, staying, trial=False)
        committing = workers.write(commit, staying, trial=False)
        await work.until(lambda running: running == 3)

        workers.stop()
        released.set()

        assert await committing
        for each in ended:
            with pytest.raises(StoppedError, match="stopping"):
                await each

    run(test)

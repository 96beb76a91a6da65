import asyncio
import threading

import pytest

from nearword.interfaces.http.workers import Workers


def test_a_slow_read_holds_up_neither_the_loop_nor_the_reads_that_came_with_it():
    released = threading.Event()

    async def ask():
        workers = Workers()
        before = workers.read(lambda: "before")
        slow = workers.read(lambda: released.wait(20))
        failing, after = workers.read(lambda: 1 / 0), workers.read(lambda: "after")

        assert (await before, await after) == ("before", "after")
        with pytest.raises(ZeroDivisionError):
            await failing
        assert await workers.read(lambda: "later") == "later"
        assert not slow.done()
        released.set()
        assert await slow

    asyncio.run(ask())


def test_a_cancelled_read_does_not_lose_the_others():
    async def ask():
        workers = Workers()
        reads = [workers.read(lambda number=number: number) for number in range(3)]
        reads.pop(1).cancel()
        return await asyncio.gather(*reads)

    assert asyncio.run(ask()) == [0, 2]

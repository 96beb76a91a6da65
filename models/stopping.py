"""Ending a call early, as a server does when its client has left or its time is up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from nearword.models.errors import StoreError

_condition: ContextVar[Callable[[], bool] | None] = ContextVar("stop_when", default=None)


class StoppedError(StoreError):
    """A call that `stop_when` ended. It changed nothing."""


@contextmanager
def stop_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Make the store's calls in this block raise `StoppedError` once `condition()` is true.

    It is asked in the calling thread: when a call starts, while it waits for another writer, and
    often while it works. An edit that is stopped is rolled back.

        deadline = time.monotonic() + 2
        with stop_when(lambda: time.monotonic() > deadline):
            rows = store.sql(query)
    """
    token = _condition.set(condition)
    try:
        yield
    finally:
        _condition.reset(token)


def check_stop() -> None:
    """For a long loop that reads nothing from the store."""
    if (condition := _condition.get()) and condition():
        raise StoppedError("The call was stopped before it finished. Nothing was changed.")

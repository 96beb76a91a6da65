"""Who is making a write transaction: a thread and, under asyncio, one of its tasks."""

import asyncio
from contextvars import ContextVar
from threading import get_ident

# Tasks and `asyncio.to_thread` inherit this from the code that starts them.
_begun: ContextVar[tuple["Turn", ...]] = ContextVar("turns", default=())


class Turn:
    def __init__(self, *, portable: bool) -> None:
        """A `portable` turn may end in another thread, as a web request's session does."""
        self.over = False
        self.edits = 0  # How many calls have edited the dictionary in it.
        self.guest: object = None  # The user's SQL session that has uncommitted writes in it.
        self.spoiled = False  # Whether that session's rollback took back some of the edits.
        self._thread, self._task, self._portable = get_ident(), _current_task(), portable
        _begun.set((*(turn for turn in _begun.get() if not turn.over), self))

    def is_callers(self) -> bool:
        """Whether the caller's edits belong in it. One begun outside any task takes in all."""
        return (
            self._thread == get_ident()
            and self in _begun.get()
            and self._task in (None, _current_task())
        )

    def waits_for_caller(self) -> bool:
        """Whether it might never end while the caller waits for it."""
        if self in _begun.get():
            return True
        return self._thread == get_ident() and not (self._portable and _current_task() is None)


def _current_task() -> object:
    try:
        return asyncio.current_task()
    except RuntimeError:
        return None

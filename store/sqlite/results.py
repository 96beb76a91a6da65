"""The rows of the user's statement, fetched as they are asked for and never without bound."""

from collections.abc import Iterator
from operator import length_hint
from typing import Any

from nearword.models import sql_limits
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import SqlLimitError

Row = tuple[Any, ...]

_AHEAD = 32_000  # Bytes of rows fetched at a time. A short result so ends its statement at once.


class Result:
    def __init__(self, db: Connection) -> None:
        self.db, self.cursor = db, db.cursor()
        self.description: tuple[tuple[str, str], ...] = ()  # Each column's name and type.
        self.changes, self.last_id = -1, 0
        self.ahead: list[Row] = []  # Fetched, and not yet handed out.
        self.finished = False

    def __iter__(self) -> Iterator[Row]:
        while self.ahead or not self.finished:
            if not self.ahead:
                self.db.enter()
                try:
                    self.db.refuse_if_closed()
                    self.fetch()
                finally:
                    self.db.leave()
            rows, self.ahead = self.ahead, []
            yield from rows

    def fetch(self, size: int = _AHEAD) -> None:
        """Read ahead until the rows take about this many bytes."""
        keep, frame = self.ahead.append, 50 + 50 * len(self.description)  # Python's own share.
        for row in self.cursor:
            keep(row)
            size -= sum(map(length_hint, row), frame)
            if size < 0:
                return
        self.finished = True

    def finish(self) -> None:
        """Hold all the remaining rows, so that the statement ends."""
        if not self.finished:
            self.fetch(sql_limits.RESULT_BYTES)
        if not self.finished:
            self.close()
            raise SqlLimitError(
                f"The result has passed the limit of {sql_limits.RESULT_BYTES:,} bytes of rows in "
                "memory. Add a LIMIT, or read it row by row with `stream_sql` or `engine`."
            )

    def close(self) -> None:
        """Reading on is then an error, unless all had been fetched."""
        if not (self.finished or self.db.closed):
            self.ahead.clear()
            self.cursor.close(True)

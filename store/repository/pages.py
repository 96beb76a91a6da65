"""Tables of numbered pages, which a reader loads at once and then keeps up with.

A rewritten page gets a new, higher stamp, so a reader fetches only those past the last that it saw.
"""

from sqlalchemy import ClauseElement, Table, delete, func, insert, select

from nearword.engine.ragged import Ints
from nearword.models import tables
from nearword.store.repository.statements import Parameter, Statement, as_numbers, each_number
from nearword.store.sqlite.connection import Connection


class Pages:
    def __init__(self, pages: Table) -> None:
        stamp, page, data = pages.c.stamp, pages.c.page, pages.c.data

        def of_numbers(numbers: Parameter) -> ClauseElement:
            wanted = each_number(numbers)
            return select(data).select_from(wanted.outerjoin(pages, page == wanted.c.value))

        self._read = Statement(of_numbers)
        # With a bare parameter as its LIMIT, SQLite would compile this again on every run.
        self._after = Statement(
            lambda seen, most: select(pages).where(stamp > seen).order_by(stamp).limit(most + 0)
        )
        self._stamp = Statement(lambda: select(func.max(stamp)))
        self._outside = Statement(lambda last: select(page).where(~page.between(0, last)))
        self._write = Statement(
            lambda at, blob: insert(pages).prefix_with("OR REPLACE").values(page=at, data=blob)
        )
        self._remove = Statement(lambda at: delete(pages).where(page == at))

    def read(self, db: Connection, numbers: Ints) -> list[bytes | None]:
        return self._read.column(db, as_numbers(numbers))

    def written_after(
        self, db: Connection, stamp: int, most: int = -1
    ) -> list[tuple[int, int, bytes]]:
        """Stamp, number and data, in the order of writing."""
        return self._after.rows(db, stamp, most)

    def stamp(self, db: Connection) -> int:
        """The latest."""
        return int(self._stamp.value(db) or 0)

    def numbers_outside(self, db: Connection, last: int) -> list[int]:
        """Those that aren't from 0 to `last`."""
        return self._outside.column(db, last)

    def write(self, db: Connection, number: int, data: bytes) -> None:
        self._write.run(db, number, data)

    def remove(self, db: Connection, number: int) -> None:
        self._remove.run(db, number)


norms = Pages(tables.norms)
signatures = Pages(tables.signatures)

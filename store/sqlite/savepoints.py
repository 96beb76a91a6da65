"""Undoing a part of a transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nearword.store.sqlite.connection import Connection


@contextmanager
def savepoint(db: Connection) -> Iterator[Callable[[], object]]:
    """The block's writes are undone if it raises, or if it calls what it is given."""
    db.execute("SAVEPOINT part")
    try:
        yield lambda: db.execute("ROLLBACK TO part")
    except BaseException:
        if db.in_transaction:  # On a full disk, SQLite has already rolled back everything.
            db.execute("ROLLBACK TO part; RELEASE part")
        raise
    db.execute("RELEASE part")

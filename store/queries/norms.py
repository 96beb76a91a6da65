"""Each term's norm and parts of speech, kept in pages so that a reader loads them all at once.

A query needs them for every candidate. A rewritten page gets a new, higher stamp, so a reader
catches up by fetching only the pages past the last stamp that it saw.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, distinct
from nearword.store.sqlite.connection import Connection, carray, damaged

PAGE = 64  # Terms.
_RECORD = np.dtype([("lengths", "<f8", PAGE), ("parts", "u1", PAGE)])


class Norms:
    """Arrays indexed by term id."""

    def __init__(self) -> None:
        self.lengths: Floats = np.zeros(0)
        self.parts = np.zeros(0, np.uint8)
        self.slots: Ints = np.zeros(0, np.int64)  # Scratch space for `profiles.gather`.
        self._stamp = 0

    def refreshed(self, db: Connection) -> "Norms":
        if rows := db.rows("SELECT stamp, page, data FROM nw_norms WHERE stamp > ?", self._stamp):
            stamps, numbers, blobs = zip(*rows, strict=True)
            if {*map(len, blobs)} != {_RECORD.itemsize}:
                raise damaged(db.path, "a page of norms is unreadable")
            self.reserve(PAGE * (max(numbers) + 1))
            pages, where = np.frombuffer(b"".join(blobs), _RECORD), np.array(numbers)
            self.lengths.reshape(-1, PAGE)[where] = pages["lengths"]
            self.parts.reshape(-1, PAGE)[where] = pages["parts"]
            self._stamp = max(stamps)
        return self

    def reserve(self, size: int) -> None:
        """Make room for ids below `size`, and a little more."""
        if size > len(self.lengths):
            more = (size + size // 8) // PAGE * PAGE + PAGE - len(self.lengths)
            self.lengths = np.pad(self.lengths, (0, more))
            self.parts = np.pad(self.parts, (0, more))
            self.slots = np.empty(len(self.lengths), np.int64)


def write(db: Connection, **fields: tuple[Ints, NDArray[Any]]) -> None:
    """Set `lengths` and `parts`, each given as ids and their values. A removed term has zeros."""
    numbers = distinct(*(ids // PAGE for ids, _ in fields.values()))
    sql = "SELECT data FROM carray(?) LEFT JOIN nw_norms ON page = value"
    empty = bytes(_RECORD.itemsize)
    before = [blob or empty for blob in db.column(sql, carray(numbers))]
    pages = np.frombuffer(bytearray().join(before), _RECORD)
    for name, (ids, values) in fields.items():
        pages[name][numbers.searchsorted(ids // PAGE), ids % PAGE] = values
    for number, old, page in zip(numbers.tolist(), before, pages, strict=True):
        if (new := page.tobytes()) == empty:
            db.execute("DELETE FROM nw_norms WHERE page = ?", (number,))
        elif new != old:
            db.execute("REPLACE INTO nw_norms (page, data) VALUES (?, ?)", (number, new))

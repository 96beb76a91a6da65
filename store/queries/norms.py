"""What a query needs to know of every candidate, kept in pages so that it is all read at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, distinct
from nearword.store.repository import pages
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import damaged

PAGE = 64  # Terms.
_FIELDS = {"lengths": "<f8", "frequencies": "<u4", "links": "<u2", "parts": "u1"}
_RECORD = np.dtype([(name, kind, PAGE) for name, kind in _FIELDS.items()])
MOST_FREQUENT = 2**32 - 1


class Norms:
    """Arrays indexed by term id."""

    def __init__(self) -> None:
        self.lengths: Floats = np.zeros(0)  # Of the profiles.
        self.frequencies = np.zeros(0, np.uint32)
        self.links = np.zeros(0, np.uint16)  # How many.
        self.parts = np.zeros(0, np.uint8)  # As in a `Graph`.
        self.slots: Ints = np.zeros(0, np.int64)  # Scratch space for `profiles.gather`.
        self._stamp = 0
        self._version: int | None = None  # Of the committed data that was last seen.

    def refreshed(self, db: Connection) -> "Norms":
        """Call it in a read or a write: only their start shows what others have committed."""
        version = None if db.in_transaction else db.data_version()
        if version is not None and version == self._version:
            return self
        if rows := pages.norms.written_after(db, self._stamp):
            stamps, numbers, blobs = zip(*rows, strict=True)
            if {*map(len, blobs)} != {_RECORD.itemsize}:
                raise damaged(db.path, "a page of norms is unreadable")
            self.reserve(PAGE * (max(numbers) + 1))
            found, where = np.frombuffer(b"".join(blobs), _RECORD), np.array(numbers)
            for name in _FIELDS:
                getattr(self, name).reshape(-1, PAGE)[where] = found[name]
            self._stamp = stamps[-1]
        self._version = version
        return self

    def reserve(self, size: int) -> None:
        """Make room for ids below `size`, and a little more."""
        if size > len(self.lengths):
            more = (size + size // 8) // PAGE * PAGE + PAGE - len(self.lengths)
            for name in _FIELDS:
                setattr(self, name, np.pad(getattr(self, name), (0, more)))
            self.slots = np.empty(len(self.lengths), np.int64)


def write(db: Connection, removed: Ints, **fields: tuple[Ints, NDArray[Any]]) -> None:
    """Set some fields, each given as ids and their values, and clear all of the removed terms'."""
    numbers = distinct(np.concatenate([removed, *(ids for ids, _ in fields.values())]) // PAGE)
    empty = bytes(_RECORD.itemsize)
    before = [blob or empty for blob in pages.norms.read(db, numbers)]
    found = np.frombuffer(bytearray().join(before), _RECORD)
    for name, (ids, values) in fields.items():
        found[name][numbers.searchsorted(ids // PAGE), ids % PAGE] = values
    for name in _FIELDS if len(removed) else ():
        found[name][numbers.searchsorted(removed // PAGE), removed % PAGE] = 0
    # Readers who hold the vectors learn of a new one by its page's stamp.
    moved = set((fields["lengths"][0] // PAGE).tolist())
    for number, old, page in zip(numbers.tolist(), before, found, strict=True):
        if (new := page.tobytes()) == empty:
            pages.norms.remove(db, number)
        elif new != old or number in moved:
            pages.norms.write(db, number, new)

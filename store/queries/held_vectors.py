"""A store's vectors in memory, for `method="vectors"`. All connections to a file share one copy.

They follow the pages of norms, since a page is written again whenever a vector in it is.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from weakref import WeakValueDictionary

import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.space.scan import Block, scales_of
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.norms import PAGE
from nearword.store.repository import pages, space
from nearword.store.sqlite import vectors

MOST_BYTES = 200_000_000  # The vectors of a larger store are read from its file for each query.
_BYTES_AT_ONCE = 1 << 23

# For each page, a hash of its stamp and content: a stamp alone is used again after a rollback.
Marks = dict[int, int]


class _Held:
    """The vectors of whichever state of the store was last asked about."""

    def __init__(self) -> None:
        self.lock = Lock()
        self._marks: Marks = {}
        self._slots: dict[int, int] = {}  # Where each page's vectors are, in pages.
        self._room = _zeros(0, 0)

    def block(self, lexicon: Lexicon, marks: Marks) -> Block:
        if marks is not self._marks:
            self._catch_up(lexicon, marks)
        return self._room.part(0, PAGE * len(self._slots))

    def _catch_up(self, lexicon: Lexicon, marks: Marks) -> None:
        old, self._marks = self._marks, {}  # If reading is stopped, the next query starts afresh.
        if not old or PAGE * len(self._slots.keys() | marks.keys()) > len(self._room.ids):
            old, self._slots = {}, {}
            self._room = _zeros(len(marks) + len(marks) // 8 + 1, lexicon.settings.dimensions)
        changed = sorted({page for page, _ in old.items() ^ marks.items()})
        for block in _read(lexicon, changed):
            numbers = (block.ids[::PAGE] // PAGE).tolist()
            rows = _spread([self._slots.setdefault(page, len(self._slots)) for page in numbers])
            self._room.ids[rows], self._room.vectors[rows], self._room.scales[rows] = block
        self._marks = marks


_HELD: WeakValueDictionary[object, _Held] = WeakValueDictionary()


class _View:
    """What one connection sees of the pages. It keeps the shared vectors alive."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.held = _HELD.setdefault((lexicon.db.path, lexicon.settings), _Held())
        self._marks: Marks = {}
        self._stamp = 0

    def marks(self, lexicon: Lexicon) -> Marks:
        """A new dictionary whenever a page has changed."""
        rows = pages.norms.written_after(lexicon.db, self._stamp)
        if rows:
            self._marks = self._marks | {row[1]: hash(row) for row in rows}
            self._stamp = rows[-1][0]
        if len(self._marks) > space.page_count(lexicon.db):  # A page has lost all its terms.
            self._marks, self._stamp = {}, 0
            return self.marks(lexicon)
        return self._marks


@contextmanager
def all_vectors(lexicon: Lexicon) -> Iterator[Iterator[Block]]:
    """Every term's vector, for one pass within the `with` block."""
    if "vectors" not in lexicon.kept:
        lexicon.kept["vectors"] = _View(lexicon)
    view: _View = lexicon.kept["vectors"]
    marks = view.marks(lexicon)
    if PAGE * len(marks) * lexicon.settings.dimensions > MOST_BYTES:
        yield _read(lexicon, sorted(marks))
        return
    with view.held.lock:
        yield iter([view.held.block(lexicon, marks)])


def _read(lexicon: Lexicon, numbers: list[int]) -> Iterator[Block]:
    """The vectors of these pages. An id that is no term gets zeros."""
    dimensions = lexicon.settings.dimensions
    step = 1 + _BYTES_AT_ONCE // (PAGE * max(dimensions, 128))
    for start in range(0, len(numbers), step):
        ids = _spread(numbers[start : start + step])
        rows = np.zeros((len(ids), dimensions), np.int8)
        vectors.read_into(lexicon.db, ids, rows)
        yield Block(ids, rows, scales_of(rows))


def _spread(numbers: list[int]) -> Ints:
    """The ids, or rows, of whole pages."""
    return (np.array(numbers, np.int64)[:, None] * PAGE + np.arange(PAGE)).ravel()


def _zeros(count: int, dimensions: int) -> Block:
    rows = count * PAGE
    return Block(np.zeros(rows, np.int64), np.zeros((rows, dimensions), np.int8), np.zeros(rows))

"""Each term's signature, in pages that a reader loads at once and then keeps up with.

As with the norms, a rewritten page gets a new, higher stamp. An emptied page stays as an empty row,
since that is how readers learn of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from nearword.engine.spelling.signatures import RECORD, Records, Signatures, records
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import terms
from nearword.store.repository.pages import signatures
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import damaged

PAGE = 64  # Terms: as many records as fit one page of the file.
_PAGES_AT_ONCE = 1024


@dataclass(slots=True)
class _Loaded:
    index: Signatures = field(default_factory=Signatures)
    stamp: int = 0


def current(lexicon: Lexicon) -> Signatures:
    """The signatures of exactly the terms that this connection sees."""
    loaded: _Loaded = lexicon.kept.get(__name__) or lexicon.kept.setdefault(__name__, _Loaded())
    db = lexicon.db
    if (latest := stamp(db)) != loaded.stamp:
        loaded.index.update((_last_page(db) + 1) * PAGE, _written_after(db, loaded.stamp))
        loaded.stamp = latest
    return loaded.index


def stamp(db: Connection) -> int:
    """It rises whenever a term comes or goes."""
    return signatures.stamp(db)


def terms_changed(
    lexicon: Lexicon, added: Sequence[tuple[int, str]], removed: Sequence[tuple[int, str]]
) -> None:
    db, fresh = lexicon.db, _paged(added)
    gone = {id for id, _ in removed}
    shrinking = {id // PAGE for id, _ in removed}
    pages = sorted(fresh.keys() | shrinking)
    for page, stored in zip(pages, signatures.read(db, np.array(pages, np.int64)), strict=True):
        data = stored or b""
        if page in shrinking:
            old = _decoded(db, [page], [data])
            data = old[[id not in gone for id in old["id"].tolist()]].tobytes()
        signatures.write(db, page, data + fresh.get(page, b""))


def verify(lexicon: Lexicon) -> Iterator[str]:
    for page, data in _differing(lexicon.db):
        which = f"term ids {page * PAGE} to {(page + 1) * PAGE - 1}"
        yield f"The spelling index {'is wrong for' if data else 'holds the removed'} {which}."


def rebuild(lexicon: Lexicon) -> None:
    db = lexicon.db
    for page in signatures.numbers_outside(db, _last_page(db)):
        signatures.remove(db, page)
    for page, data in _differing(db):
        signatures.write(db, page, data)


def _written_after(db: Connection, seen: int) -> Iterator[tuple[list[slice], Records]]:
    while rows := signatures.written_after(db, seen, _PAGES_AT_ONCE):
        stamps, pages, blobs = zip(*rows, strict=True)
        found, seen = _decoded(db, pages, blobs), stamps[-1]
        yield [slice(page * PAGE, (page + 1) * PAGE) for page in pages], found


def _differing(db: Connection) -> Iterator[tuple[int, bytes]]:
    """The pages that aren't as a fresh build has them, with what they should hold."""
    last = _last_page(db)
    for first in range(0, last + 1, _PAGES_AT_ONCE):
        stop = min(first + _PAGES_AT_ONCE, last + 1)
        wanted = _paged(terms.keys_between(db, first * PAGE, stop * PAGE))
        for page, stored in enumerate(signatures.read(db, np.arange(first, stop)), first):
            if wanted.get(page, b"") != (stored or b""):
                yield page, wanted.get(page, b"")
    for page in signatures.numbers_outside(db, last):
        yield page, b""


def _last_page(db: Connection) -> int:
    return (terms.first_unused_id(db) - 1) // PAGE


def _paged(keys: Sequence[tuple[int, str]]) -> dict[int, bytes]:
    rows = records(sorted(keys))
    pages = (rows["id"] // PAGE).tolist()
    ends = dict(zip(pages, range(1, len(pages) + 1), strict=True))
    starts = [0, *ends.values()]
    return {
        page: rows[start:end].tobytes()
        for start, (page, end) in zip(starts, ends.items(), strict=False)
    }


def _decoded(db: Connection, pages: Sequence[int], blobs: Sequence[bytes]) -> Records:
    if all(type(blob) is bytes and not len(blob) % RECORD.itemsize for blob in blobs):
        rows = np.frombuffer(b"".join(blobs), RECORD)
        owners = np.repeat(pages, [len(blob) // RECORD.itemsize for blob in blobs])
        if 0 <= min(pages) <= max(pages) <= _last_page(db) and (rows["id"] // PAGE == owners).all():
            return rows
    raise damaged(db.path, "the spelling index is unreadable")

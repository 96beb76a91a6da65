"""Each term's signature, in pages that a reader loads at once and then keeps up with.

As with the norms, a rewritten page gets a new, higher stamp. An emptied page stays as an empty row,
since that is how readers learn of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from nearword.engine.spelling.signatures import RECORD, Records, Signatures, records
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite.connection import Connection, damaged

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
    return int(db.value("SELECT max(stamp) FROM nw_signatures") or 0)


def terms_changed(
    lexicon: Lexicon, added: Sequence[tuple[int, str]], removed: Sequence[tuple[int, str]]
) -> None:
    db, fresh = lexicon.db, _paged(added)
    gone = {id for id, _ in removed}
    shrinking = {id // PAGE for id, _ in removed}
    for page in sorted(fresh.keys() | shrinking):
        data = db.value("SELECT data FROM nw_signatures WHERE page = ?", page) or b""
        if page in shrinking:
            old = _decoded(db, [page], [data])
            data = old[[id not in gone for id in old["id"].tolist()]].tobytes()
        _write(db, page, data + fresh.get(page, b""))


def verify(lexicon: Lexicon) -> Iterator[str]:
    for page, data in _differing(lexicon.db):
        which = f"term ids {page * PAGE} to {(page + 1) * PAGE - 1}"
        yield f"The spelling index {'is wrong for' if data else 'holds the removed'} {which}."


def rebuild(lexicon: Lexicon) -> None:
    db = lexicon.db
    db.execute("DELETE FROM nw_signatures WHERE page NOT BETWEEN 0 AND ?", (_last_page(db),))
    for page, data in _differing(db):
        _write(db, page, data)


def _written_after(db: Connection, seen: int) -> Iterator[tuple[list[slice], Records]]:
    sql = "SELECT stamp, page, data FROM nw_signatures WHERE stamp > ? ORDER BY stamp LIMIT ?"
    while rows := db.rows(sql, seen, _PAGES_AT_ONCE):
        stamps, pages, blobs = zip(*rows, strict=True)
        found, seen = _decoded(db, pages, blobs), stamps[-1]
        yield [slice(page * PAGE, (page + 1) * PAGE) for page in pages], found


def _differing(db: Connection) -> Iterator[tuple[int, bytes]]:
    """The pages that aren't as a fresh build has them, with what they should hold."""
    last = _last_page(db)
    for first in range(0, last + 1, _PAGES_AT_ONCE):
        stop = min(first + _PAGES_AT_ONCE, last + 1)
        sql = "SELECT id, key FROM nw_terms WHERE id >= ? AND id < ?"
        wanted = _paged(db.rows(sql, first * PAGE, stop * PAGE))
        sql = "SELECT page, data FROM nw_signatures WHERE page >= ? AND page < ?"
        stored = dict(db.rows(sql, first, stop))
        for page in sorted(wanted.keys() | stored.keys()):
            if wanted.get(page, b"") != stored.get(page, b""):
                yield page, wanted.get(page, b"")
    for page in db.column("SELECT page FROM nw_signatures WHERE page NOT BETWEEN 0 AND ?", last):
        yield page, b""


def _last_page(db: Connection) -> int:
    return (db.next_id("nw_terms") - 1) // PAGE


def _paged(terms: Sequence[tuple[int, str]]) -> dict[int, bytes]:
    rows = records(sorted(terms))
    pages = (rows["id"] // PAGE).tolist()
    ends = dict(zip(pages, range(1, len(pages) + 1), strict=True))
    starts = [0, *ends.values()]
    return {
        page: rows[start:end].tobytes()
        for start, (page, end) in zip(starts, ends.items(), strict=False)
    }


def _write(db: Connection, page: int, data: bytes) -> None:
    db.execute("REPLACE INTO nw_signatures (page, data) VALUES (?, ?)", (page, data))


def _decoded(db: Connection, pages: Sequence[int], blobs: Sequence[bytes]) -> Records:
    if all(type(blob) is bytes and not len(blob) % RECORD.itemsize for blob in blobs):
        rows = np.frombuffer(b"".join(blobs), RECORD)
        owners = np.repeat(pages, [len(blob) // RECORD.itemsize for blob in blobs])
        if 0 <= min(pages) <= max(pages) <= _last_page(db) and (rows["id"] // PAGE == owners).all():
            return rows
    raise damaged(db.path, "the spelling index is unreadable")

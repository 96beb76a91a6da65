"""The sqlite-vec table of term vectors.

Some of this reaches into vec0's shadow tables, which is one reason why its version is pinned.
"""

from collections.abc import Iterable
from typing import Any

import apsw
import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Ints, distinct
from nearword.migrations import VECTOR_TABLE
from nearword.store.sqlite.connection import Connection, carray
from nearword.store.sqlite.errors import damaged

_CHUNK = 8  # Vectors, as `VECTOR_TABLE` says.
_FEW = 3  # So many vectors are quicker to ask vec0 for than to take from their chunks.
_BYTES_AT_ONCE = 1 << 21
_SLOTS = "carray(?) LEFT JOIN term_vectors_rowids AS slots ON slots.rowid = value"
_CHUNKS = (
    "SELECT vectors FROM carray(?)"
    " CROSS JOIN term_vectors_vector_chunks00 AS chunks ON chunks.rowid = value"
)


def write(db: Connection, ids: Ints, vectors: NDArray[np.int8]) -> None:
    """Overwrite in place the vectors that exist, and insert the others.

    vec0 can't update an int8 column, and never reuses the slot of a deleted row, so deleting and
    inserting would cost several pages a vector and nearly triple the table over time.
    """
    slots: list[Any] = db.execute(
        f"SELECT chunk_id, chunk_offset FROM {_SLOTS}", (carray(ids),)
    ).fetchall()
    new = []
    for id, (chunk, offset), vector in zip(ids.tolist(), slots, vectors, strict=True):
        if chunk is None:
            new.append((id, vector.tobytes()))
            continue
        with db.blob_open("main", "term_vectors_vector_chunks00", "vectors", chunk, True) as blob:
            blob.seek(offset * len(vector))
            blob.write(vector.tobytes())
    if new:
        db.executemany("INSERT INTO term_vectors (rowid, embedding) VALUES (?, vec_int8(?))", new)


def delete(db: Connection, ids: Iterable[int]) -> None:
    db.executemany("DELETE FROM term_vectors WHERE rowid = ?", zip(ids))


def reset(db: Connection, dimensions: int) -> None:
    db.execute("DROP TABLE IF EXISTS term_vectors;" + VECTOR_TABLE.format(dimensions=dimensions))


def read(db: Connection, ids: Ints) -> NDArray[np.int8]:
    """(ids, dimensions)"""
    if 0 < len(ids) <= _FEW and all(blobs := [blob_of(db, id) for id in ids.tolist()]):
        return np.frombuffer(b"".join(blobs), np.int8).reshape(len(ids), -1)
    found = np.empty((len(ids), db.execute("SELECT dimensions FROM nw_settings").get), np.int8)
    if read_into(db, ids, found) < len(ids):
        raise damaged(db.path, "a vector is missing")
    return found


def read_into(db: Connection, ids: Ints, rows: NDArray[np.int8]) -> int:
    """Fill the row of each id that has a vector, and say how many do. Each chunk is read once."""
    sql = f"SELECT coalesce(chunk_id * {_CHUNK} + chunk_offset, -1) FROM {_SLOTS}"
    slots = np.array([slot for (slot,) in db.execute(sql, (carray(ids),))], np.int64)
    order = slots.argsort()[np.count_nonzero(slots < 0) :]
    step = 1 + _BYTES_AT_ONCE // (_CHUNK * rows.shape[1])
    for start in range(0, len(order), step):
        places = order[start : start + step]
        chunks, offsets = np.divmod(slots[places], _CHUNK)
        wanted = distinct(chunks)
        whole = b"".join([blob for (blob,) in db.execute(_CHUNKS, (carray(wanted),))])
        if len(whole) != len(wanted) * _CHUNK * rows.shape[1]:
            raise damaged(db.path, "a vector is unreadable")
        stored = np.frombuffer(whole, np.int8).reshape(len(wanted), _CHUNK, -1)
        rows[places] = stored[wanted.searchsorted(chunks), offsets]
    return len(order)


def blob_of(db: Connection, id: int) -> bytes:
    """Empty if the vector is missing or unreadable."""
    try:
        return db.execute("SELECT embedding FROM term_vectors WHERE rowid = ?", (id,)).get or b""
    except apsw.SQLError:
        return b""


def slots(db: Connection) -> tuple[set[tuple[int, int, int]], set[tuple[int, int, int]]]:
    """Each vector's id, chunk and offset: as a look-up finds them, and as a scan does."""
    scanned = {
        (id, chunk, offset)
        for chunk, valid, ids in db.execute(
            "SELECT chunk_id, validity, rowids FROM term_vectors_chunks"
        )
        for offset, id in enumerate(np.frombuffer(ids, "<i8", len(ids) // 8).tolist())
        if int.from_bytes(valid, "little") >> offset & 1
    }
    listed: Any = db.execute("SELECT rowid, chunk_id, chunk_offset FROM term_vectors_rowids")
    return set(listed), scanned

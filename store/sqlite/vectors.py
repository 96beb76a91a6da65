"""The sqlite-vec table of term vectors.

Some of this reaches into vec0's shadow tables, which is one reason why its version is pinned.
"""

from collections.abc import Iterable

import apsw
import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Ints
from nearword.migrations import VECTOR_TABLE
from nearword.store.sqlite.connection import Connection, carray, damaged, json_text

MOST_NEAREST = 4096


def write(db: Connection, ids: Ints, vectors: NDArray[np.int8]) -> None:
    """Overwrite in place the vectors that exist, and insert the others.

    vec0 can't update an int8 column, and never reuses the slot of a deleted row, so deleting and
    inserting would cost several pages a vector and nearly triple the table over time.
    """
    slots = db.rows(
        "SELECT chunk_id, chunk_offset"
        " FROM carray(?) LEFT JOIN term_vectors_rowids AS slots ON slots.rowid = value",
        carray(ids),
    )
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
    blobs = [blob_of(db, id) for id in ids.tolist()]
    if not all(blobs):
        raise damaged(db.path, "a vector is missing")
    return np.frombuffer(b"".join(blobs), np.int8).reshape(len(ids), -1)


def blob_of(db: Connection, id: int) -> bytes:
    """Empty if the vector is missing or unreadable."""
    try:
        return db.value("SELECT embedding FROM term_vectors WHERE rowid = ?", id) or b""
    except apsw.SQLError:
        return b""


def nearest(db: Connection, query: NDArray[np.int8], k: int, allowed: Ints | None) -> Ints:
    """The k nearest by cosine, of all terms or of those `allowed`."""
    sql = "SELECT rowid FROM term_vectors WHERE embedding MATCH vec_int8(?) AND k = ?"
    parameters = [query.tobytes(), min(k, MOST_NEAREST)]
    if allowed is not None:
        sql += " AND rowid IN (SELECT value FROM json_each(?))"
        parameters.append(json_text(allowed.tolist()))
    return np.array(db.column(sql, *parameters), np.int64)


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
    return set(db.rows("SELECT rowid, chunk_id, chunk_offset FROM term_vectors_rowids")), scanned

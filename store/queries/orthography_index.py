"""Every term's full orthographic vector, for the architectures that the user asked to have kept."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from nearword.engine.ragged import Floats, Ints
from nearword.engine.spelling.architectures import ARCHITECTURES, Architecture, Vectors
from nearword.engine.spelling.demarcators import SPACINGS
from nearword.engine.spelling.encoding import Encoder
from nearword.models.checks import checked_between, checked_choice
from nearword.models.errors import NotFoundError
from nearword.models.files import Progress, no_progress
from nearword.models.text_results import IndexInfo
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite.connection import Connection, damaged

MOST_EDGE_WEIGHT = 10
TERMS = "SELECT id, key FROM nw_terms ORDER BY id"
_AT_ONCE = 512
_SAME = 0.999  # Platforms may round a sine differently, and with it a stored byte.


def encoder_for(
    lexicon: Lexicon, architecture: str, spacing: str = "angle", edge_weight: float = 1
) -> Encoder:
    checked_choice(architecture, ARCHITECTURES, "architecture")
    checked_choice(spacing, SPACINGS, "spacing")
    checked_between(edge_weight, 1, MOST_EDGE_WEIGHT, "edge_weight")
    return _encoder(lexicon.settings.salt, architecture, spacing, edge_weight)


@lru_cache(4)
def _encoder(salt: str, architecture: str, spacing: str, edge_weight: float) -> Encoder:
    return Encoder(ARCHITECTURES[architecture](salt), spacing, edge_weight)


def built(db: Connection) -> list[str]:
    return db.column("SELECT name FROM nw_architectures")


def describe(db: Connection) -> list[IndexInfo]:
    sql = (
        "SELECT name, count(term_id), coalesce(sum(length(vector)), 0) FROM nw_architectures"
        " LEFT JOIN nw_orthographic_vectors ON architecture = name GROUP BY name"
    )
    return [IndexInfo(*row) for row in db.rows(sql)]


def serves(lexicon: Lexicon, words: Encoder) -> bool:
    """Whether an index holds this encoder's vectors. Indexes use the paper's settings."""
    usual = (words.spacing, words.edge_weight) == ("angle", 1)
    return usual and words.space.name in built(lexicon.db)


def build(transaction: Transaction, architecture: str, progress: Progress) -> None:
    lexicon, db = transaction.lexicon, transaction.db
    words = encoder_for(lexicon, architecture)
    transaction.flush()
    if architecture not in built(db):
        with transaction.step():
            db.execute("INSERT INTO nw_architectures VALUES (?)", (architecture,))
            _insert(db, words, db.rows(TERMS), progress)
        transaction.large = True


def drop(transaction: Transaction, architecture: str) -> None:
    db = transaction.db
    if architecture not in built(db):
        raise NotFoundError(f"{db.path.name} has no {architecture} index. `indexes` lists them.")
    with transaction.step():
        db.execute("DELETE FROM nw_orthographic_vectors WHERE architecture = ?", (architecture,))
        db.execute("DELETE FROM nw_architectures WHERE name = ?", (architecture,))


def scan(db: Connection, space: Architecture, vector: Vectors) -> tuple[Ints, Floats]:
    """Every term's id, and the similarity of its stored vector with this one."""
    sql = "SELECT term_id, vector FROM nw_orthographic_vectors WHERE architecture = ?"
    cursor, size = db.execute(sql, (space.name,)), len(space.pack(vector))
    all_ids: list[int] = []
    scores = [np.zeros(0)]
    while rows := list(islice(cursor, _AT_ONCE)):
        ids, blobs = zip(*rows, strict=True)
        if not all(type(blob) is bytes and len(blob) == size for blob in blobs):
            raise damaged(db.path, "an orthographic vector is unreadable")
        all_ids += ids
        packed = np.frombuffer(b"".join(blobs), np.uint8).reshape(-1, size)
        scores.append(space.compare(packed, vector))
    return np.array(all_ids, np.int64), np.concatenate(scores)


def terms_changed(
    lexicon: Lexicon, added: Sequence[tuple[int, str]], removed: Sequence[tuple[int, str]]
) -> None:
    for name in built(lexicon.db):
        lexicon.db.executemany(
            "DELETE FROM nw_orthographic_vectors WHERE architecture = ? AND term_id = ?",
            [(name, id) for id, _ in removed],
        )
        _insert(lexicon.db, encoder_for(lexicon, name), added, no_progress)


def verify(lexicon: Lexicon) -> Iterator[str]:
    db = lexicon.db
    for name, id in db.rows(
        "SELECT architecture, term_id FROM nw_orthographic_vectors"
        " WHERE architecture NOT IN nw_architectures OR term_id NOT IN (SELECT id FROM nw_terms)"
    ):
        yield f"The {name} index holds a vector for the id {id}, which it shouldn't."
    for name in built(db):
        words = encoder_for(lexicon, name)
        for key, stored in db.execute(
            "SELECT key, vector FROM nw_terms"
            " LEFT JOIN nw_orthographic_vectors ON architecture = ? AND term_id = id",
            (name,),
        ):
            if not _holds(words.space, stored, words.word(key)):
                yield f"The {name} orthographic vector of {key!r} is missing or wrong."


def rebuild(lexicon: Lexicon) -> None:
    lexicon.db.execute("DELETE FROM nw_orthographic_vectors")
    for name in built(lexicon.db):
        _insert(lexicon.db, encoder_for(lexicon, name), lexicon.db.rows(TERMS), no_progress)


def _insert(
    db: Connection, words: Encoder, terms: Sequence[tuple[int, str]], progress: Progress
) -> None:
    space = words.space
    for start in range(0, len(terms), _AT_ONCE):
        part = terms[start : start + _AT_ONCE]
        rows = [(space.name, id, space.pack(words.word(key))) for id, key in part]
        db.executemany("INSERT INTO nw_orthographic_vectors VALUES (?, ?, ?)", rows)
        progress(f"Encoding {space.name} vectors", start + len(part), len(terms))


def _holds(space: Architecture, stored: object, vector: Vectors) -> bool:
    fresh = space.pack(vector)
    if stored == fresh:
        return True
    if not isinstance(stored, bytes) or len(stored) != len(fresh):
        return False
    return bool(space.compare(np.frombuffer(stored, np.uint8), vector) > _SAME)

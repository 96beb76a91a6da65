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
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import orthography, terms
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import damaged

MOST_EDGE_WEIGHT = 10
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


def serves(lexicon: Lexicon, words: Encoder) -> bool:
    """Whether an index holds this encoder's vectors. Indexes use the paper's settings."""
    usual = (words.spacing, words.edge_weight) == ("angle", 1)
    return usual and words.space.name in orthography.built(lexicon.db)


def scan(db: Connection, space: Architecture, vector: Vectors) -> tuple[Ints, Floats]:
    """Every term's id, and the similarity of its stored vector with this one."""
    cursor, size = orthography.scan(db, space.name), len(space.pack(vector))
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


def describe(db: Connection) -> list[IndexInfo]:
    return [IndexInfo(*row) for row in orthography.sizes(db)]


def build(lexicon: Lexicon, words: Encoder, progress: Progress) -> None:
    if words.space.name not in orthography.built(db := lexicon.db):
        orthography.add_architecture(db, words.space.name)
        _insert(db, words, terms.keys_between(db), progress)


def drop(db: Connection, architecture: str) -> None:
    if architecture not in orthography.built(db):
        raise NotFoundError(f"{db.path.name} has no {architecture} index. `indexes` lists them.")
    orthography.remove_architecture(db, architecture)


def terms_changed(
    lexicon: Lexicon, added: Sequence[tuple[int, str]], removed: Sequence[tuple[int, str]]
) -> None:
    for name in orthography.built(lexicon.db):
        orthography.remove(lexicon.db, name, (id for id, _ in removed))
        _insert(lexicon.db, encoder_for(lexicon, name), added, no_progress)


def verify(lexicon: Lexicon) -> Iterator[str]:
    db = lexicon.db
    for name, id in orthography.strays(db):
        yield f"The {name} index holds a vector for the id {id}, which it shouldn't."
    for name in orthography.built(db):
        words = encoder_for(lexicon, name)
        for key, stored in orthography.by_key(db, name):
            if not _holds(words.space, stored, words.word(key)):
                yield f"The {name} orthographic vector of {key!r} is missing or wrong."


def rebuild(lexicon: Lexicon) -> None:
    orthography.clear(db := lexicon.db)
    for name in orthography.built(db):
        _insert(db, encoder_for(lexicon, name), terms.keys_between(db), no_progress)


def _insert(
    db: Connection, words: Encoder, keys: Sequence[tuple[int, str]], progress: Progress
) -> None:
    space = words.space
    for start in range(0, len(keys), _AT_ONCE):
        part = keys[start : start + _AT_ONCE]
        rows = [(space.name, id, space.pack(words.word(key))) for id, key in part]
        orthography.add(db, rows)
        progress(f"Encoding {space.name} vectors", start + len(part), len(keys))


def _holds(space: Architecture, stored: object, vector: Vectors) -> bool:
    fresh = space.pack(vector)
    if stored == fresh:
        return True
    if not isinstance(stored, bytes) or len(stored) != len(fresh):
        return False
    return bool(space.compare(np.frombuffer(stored, np.uint8), vector) > _SAME)

"""Write what `derive` worked out."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Ints, pack, unpack
from nearword.engine.space.projection import project
from nearword.engine.space.seeds import seed_hash
from nearword.engine.update.cliques import Clique
from nearword.models.files import Progress
from nearword.models.terms import loose_key
from nearword.store.editing.derive import Derived
from nearword.store.queries import norms
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite import vectors
from nearword.store.sqlite.connection import Connection, carray, json_text


def write_tables(lexicon: Lexicon, derived: Derived) -> None:
    """All but the vectors."""
    db, changes = lexicon.db, derived.update
    _write_terms(db, derived, lexicon.settings.salt)
    _write_links(db, changes.pairs, changes.relations)
    _write_cliques(db, changes.cliques_added, changes.cliques_removed)
    rows, gone = changes.rows, changes.removed
    db.executemany("DELETE FROM nw_profiles WHERE term_id = ?", zip(derived.removed))
    db.executemany(
        "REPLACE INTO nw_profiles VALUES (?, ?)", zip(rows.ids.tolist(), rows.blobs(), strict=True)
    )
    zeros = np.zeros(len(gone), np.int64)
    norms.write(
        db,
        lengths=(np.concatenate([rows.ids, gone]), np.concatenate([rows.norms(), zeros])),
        parts=(np.concatenate([derived.ids, gone]), np.concatenate([derived.graph.parts, zeros])),
    )


def write_vectors(lexicon: Lexicon, derived: Derived, progress: Progress) -> None:
    vectors.delete(lexicon.db, derived.removed)
    for ids, block in projected(lexicon, derived, progress):
        vectors.write(lexicon.db, ids, block)


def projected(
    lexicon: Lexicon, derived: Derived, progress: Progress
) -> Iterator[tuple[Ints, NDArray[np.int8]]]:
    """The vectors that change, a block at a time. Call it after `write_tables`."""
    rows, moved, settings = derived.update.rows, derived.update.moved, lexicon.settings
    if not moved.all():
        rows = rows.take(moved.nonzero()[0])
    done = 0
    for ids, block in project(rows, lexicon.hashes, settings.dimensions, settings.nonzeros):
        yield ids, block
        done += len(ids)
        progress("Computing vectors", done, len(rows.ids))


def _write_terms(db: Connection, derived: Derived, salt: str) -> None:
    found, ids = derived.graph, derived.ids.tolist()
    db.executemany("DELETE FROM nw_terms WHERE id = ?", zip(derived.removed))
    terms = zip(ids, found.keys, found.spellings, found.senses, found.frequencies, strict=True)
    db.executemany(
        "INSERT INTO nw_terms VALUES (?1, ?2, ?3, nullif(?4, ?2), ?5, ?6, ?7)"
        " ON CONFLICT (id) DO UPDATE SET term = ?3, senses = ?6, frequency = ?7"
        " WHERE (term, senses, frequency) != (?3, ?6, ?7)",
        (
            (id, key, term, loose_key(key), seed_hash(key, salt), senses, frequency)
            for id, key, term, senses, frequency in terms
        ),
    )
    stored = db.rows(
        "SELECT nw_aliases.* FROM carray(?) CROSS JOIN nw_aliases ON term_id = value",
        carray(np.concatenate([derived.ids, derived.update.removed])),
    )
    wanted = {(ids[term], *alias) for term, *alias in found.aliases}
    db.executemany(
        "DELETE FROM nw_aliases WHERE (term_id, key, kind, pos) = (?, ?, ?, ?)", {*stored} - wanted
    )
    db.executemany("INSERT INTO nw_aliases VALUES (?, ?, ?, ?)", sorted(wanted - {*stored}))


def _write_links(db: Connection, pairs: Ints, relations: Ints) -> None:
    a, b = unpack(pairs[relations == 0])
    db.executemany(
        "DELETE FROM nw_links WHERE term_id = ? AND other_id = ?",
        zip(a.tolist(), b.tolist(), strict=True),
    )
    # Three numbers in one, since SQLite reads an array far faster than Python can bind rows.
    a, b = unpack(pairs)
    db.execute(
        "REPLACE INTO nw_links SELECT value >> 33, value >> 3 & 0x3FFFFFFF, value & 7"
        " FROM carray(?)",
        (carray((a << 33 | b << 3 | relations)[relations > 0]),),
    )


def _write_cliques(
    db: Connection, cliques_added: list[Clique], cliques_removed: list[Clique]
) -> None:
    held: dict[int, dict[str, int]] = {}  # For a few terms, the ids of their cliques.
    for clique in cliques_removed:
        term = next((term for term in clique if term in held), clique[0])
        if term not in held:
            held[term] = dict(
                db.rows(
                    "SELECT members, id FROM nw_memberships CROSS JOIN nw_cliques ON id = clique_id"
                    " WHERE term_id = ?",
                    term,
                )
            )
        id, members = held[term].get(json_text(clique)), json_text(clique)
        db.execute(
            "DELETE FROM nw_cliques WHERE id = ?; DELETE FROM nw_memberships"
            " WHERE clique_id = ? AND term_id IN (SELECT value FROM json_each(?))",
            (id, id, members),
        )
    first = db.value("SELECT coalesce(max(id), 0) + 1 FROM nw_cliques")
    db.executemany(
        "INSERT INTO nw_cliques VALUES (?, ?)", enumerate(map(json_text, cliques_added), first)
    )
    ids = np.arange(first, first + len(cliques_added)).repeat(
        np.fromiter(map(len, cliques_added), np.int64)
    )
    memberships = np.sort(pack(np.fromiter(chain.from_iterable(cliques_added), np.int64), ids))
    db.execute(
        "INSERT INTO nw_memberships SELECT value >> 32, value & 0xFFFFFFFF FROM carray(?)",
        (carray(memberships),),
    )

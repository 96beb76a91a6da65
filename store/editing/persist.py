"""Write a draft, and what `plan` worked out from it."""

from collections.abc import Iterator

import numpy as np
import orjson
from numpy.typing import NDArray

from nearword.engine.ragged import Ints
from nearword.engine.space.projection import project
from nearword.engine.space.seeds import seed_hash
from nearword.engine.update.draft import INDEXES, Draft
from nearword.engine.update.plan import Delta
from nearword.engine.update.reader import Versions
from nearword.models.files import Progress
from nearword.models.records import body_of, to_record
from nearword.models.terms import loose_key
from nearword.store.queries import norms
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import (
    cliques,
    entries,
    journal,
    links,
    mentions,
    profiles,
    suppressions,
    terms,
)
from nearword.store.sqlite import vectors
from nearword.store.sqlite.connection import Connection


def write_draft(db: Connection, draft: Draft, revision: int) -> None:
    """Store the changes, and journal what each replaces. The draft is then spent."""
    replaced, new_ids, gone, rows = [], [], [], []
    for id, old, new in draft.changed_entries():
        if not old.given:
            new_ids.append(id)
        elif old.given != new.given:
            replaced.append(("entry", str(id), _json([old.given.source, to_record(old.given)])))
        if new.given:
            rows.append(row(new, draft.bodies.get(id)))
        else:
            gone.append(id)
    filed = {index: draft.entry_ids(index, draft.changed_keys(index)) for index in INDEXES}
    if replaced:
        journal.note(db, revision, replaced)
        entries.remove(db, gone)
    if rows:
        journal.note_new_entries(db, revision, new_ids)
        entries.write(db, rows)
    for index, ids in filed.items():
        if ids:
            mentions.write(db, index, ids)
    if pending := draft.corrections.pending:
        notes = (("suppression", _json([*s]), None if on else "") for s, on in pending.items())
        journal.note(db, revision, notes)
        suppressions.write(db, pending)


def row(versions: Versions, body: str | None = None) -> tuple[int, str, str, str | None]:
    """An entry as `entries.write` takes it. `body` is that of the given version, if known."""
    given, corrected = versions
    assert given and given.source
    body = body or body_of(given)
    if corrected is given or corrected == given:
        return given.id, given.source, body, None
    return given.id, given.source, body_of(corrected) if corrected else entries.REMOVED, body


def write_tables(lexicon: Lexicon, delta: Delta) -> None:
    """All the derived data but the vectors."""
    db, changes, graph = lexicon.db, delta.update, delta.graph
    rows = changes.rows
    if delta.removed:
        terms.remove(db, delta.removed)
        profiles.remove(db, delta.removed)
    _write_terms(db, delta, lexicon.settings.salt)
    links.write(db, changes.pairs, changes.stated, delta.first_new_id)
    cliques.remove(db, changes.cliques_removed)
    cliques.add(db, changes.cliques_added)
    profiles.write(db, rows)
    norms.write(
        db,
        changes.removed,
        lengths=(rows.ids, rows.norms()),
        links=(rows.ids, rows.links()),
        parts=(delta.ids, graph.parts),
        frequencies=(delta.ids, np.array(graph.frequencies, float).clip(0, norms.MOST_FREQUENT)),
    )


def write_vectors(lexicon: Lexicon, delta: Delta, progress: Progress) -> None:
    vectors.delete(lexicon.db, delta.removed)
    for ids, block in projected(lexicon, delta, progress):
        vectors.write(lexicon.db, ids, block)


def projected(
    lexicon: Lexicon, delta: Delta, progress: Progress
) -> Iterator[tuple[Ints, NDArray[np.int8]]]:
    """The vectors that change, a block at a time. Call it after `write_tables`."""
    rows, moved, settings = delta.update.rows, delta.update.moved, lexicon.settings
    if not moved.all():
        rows = rows.take(moved.nonzero()[0])
    done = 0
    for ids, block in project(rows, lexicon.hashes, settings.dimensions, settings.nonzeros):
        yield ids, block
        done += len(ids)
        progress("Computing vectors", done, len(rows.ids))


def _write_terms(db: Connection, delta: Delta, salt: str) -> None:
    graph, ids = delta.graph, delta.ids.tolist()
    columns = graph.keys, graph.identities, graph.spellings, graph.senses, graph.frequencies
    terms.write(
        db,
        (
            (id, key, identity, text, loose_key(key), seed_hash(identity, salt), senses, frequency)
            for id, key, identity, text, senses, frequency in zip(ids, *columns, strict=True)
        ),
    )
    wanted = {(ids[term], key, kind, pos) for term, key, kind, pos in graph.aliases}
    terms.set_aliases(db, np.concatenate([delta.ids, delta.update.removed]), wanted)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()

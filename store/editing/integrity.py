"""Checking the derived data against a fresh build, and building it afresh."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nearword.engine.update.corrections import Corrections
from nearword.engine.update.draft import INDEXES, filed_under
from nearword.engine.update.plan import Delta, plan_afresh
from nearword.engine.update.reader import Index, Versions
from nearword.models.checks import checked_choice
from nearword.models.entries import WEIGHTINGS, Weighting
from nearword.models.errors import listed
from nearword.models.files import Progress
from nearword.store.editing import persist
from nearword.store.editing.indexes import indexes
from nearword.store.editing.past import index_journal
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import derived, entries, mentions, settings
from nearword.store.sqlite import schema, vectors
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import StatementError


def verify(lexicon: Lexicon, progress: Progress) -> list[str]:
    """Build afresh in a scratch file, with the same term ids, and compare."""
    db = lexicon.db
    progress("Checking the file", 0, None)
    if faults := schema.faults(db):
        return [f"SQLite finds the file damaged: {fault}" for fault in faults]
    with TemporaryDirectory() as folder:
        build = _afresh(lexicon, progress)
        found = [_difference("nw_entries", [f"{e.id}" for e, _ in build.miscorrected if e])]
        found *= bool(build.miscorrected)
        with closing(Connection(Path(folder, "fresh.db").resolve(), "create")) as scratch:
            scratch.pragma("journal_mode", "off")
            scratch.pragma("synchronous", "off")
            scratch.begin()
            derived.create(scratch)
            fresh = Lexicon(scratch, lexicon.settings)
            _write(fresh, build)
            progress("Comparing tables", 0, None)
            found += _table_differences(db, scratch)
            found += _vector_differences(db, fresh, build.delta, progress)
    return found + [difference for index in indexes() for difference in index.verify(lexicon)]


def rebuild(transaction: Transaction, progress: Progress) -> None:
    lexicon, db = transaction.lexicon, transaction.db
    with transaction.step(), db.large_cache():
        build = _afresh(lexicon, progress)
        progress("Writing tables", 0, None)
        entries.write(db, map(persist.row, build.miscorrected))
        derived.clear(db)
        vectors.reset(db, lexicon.settings.dimensions)
        _write(lexicon, build)
        persist.write_vectors(lexicon, build.delta, progress)
        for index in indexes():
            index.rebuild(lexicon)
        index_journal(db)
        settings.set_current(db)
    transaction.large = True


def set_weighting(transaction: Transaction, weighting: Weighting, progress: Progress) -> None:
    """It rebuilds the store, unless no entry has a strength and so nothing changes."""
    transaction.flush()
    if checked_choice(weighting, WEIGHTINGS, "weighting") != transaction.lexicon.weighting():
        settings.set_weighting(transaction.db, weighting)
        if entries.have_strengths(transaction.db):
            rebuild(transaction, progress)


class _Build(NamedTuple):
    miscorrected: list[Versions]  # The entries whose stored corrections are wrong, put right.
    filed: dict[Index, defaultdict[str, list[int]]]
    delta: Delta


def _afresh(lexicon: Lexicon, progress: Progress) -> _Build:
    progress("Reading entries", 0, None)
    corrections = Corrections(lexicon)
    corrections.load(None)
    filed: dict[Index, defaultdict[str, list[int]]] = {i: defaultdict(list) for i in INDEXES}
    standing, miscorrected = [], []
    for given, body, differs in entries.all_given(lexicon.db):
        entry = corrections.applied_to(given) if differs or not corrections.are_none() else given
        if (differs or entry is not given) and persist.row(Versions(given, entry))[2] != body:
            miscorrected.append(Versions(given, entry))
        if entry:
            standing.append(entry)
            for index, keys in filed_under(entry):
                for key in keys:
                    filed[index][key].append(entry.id)
    keys = filed["mentions"].keys() | filed["listings"].keys()
    return _Build(miscorrected, filed, plan_afresh(lexicon, standing, keys, progress))


def _write(lexicon: Lexicon, build: _Build) -> None:
    for index, ids in build.filed.items():
        mentions.write(lexicon.db, index, ids)
    persist.write_tables(lexicon, build.delta)


def _table_differences(stored: Connection, fresh: Connection) -> Iterator[str]:
    for table in derived.TABLES:
        odd: set[tuple[object, ...]] = set()
        differs = False
        for pair in zip_longest(derived.content(stored, table), derived.content(fresh, table)):
            if pair[0] != pair[1]:
                differs = True
                odd ^= {row for row in pair if row}
        if differs:
            yield _difference(table.name, sorted({str(row[0] or "no term") for row in odd}))


def _vector_differences(
    db: Connection, fresh: Lexicon, delta: Delta, progress: Progress
) -> Iterator[str]:
    try:
        looked_up, scanned = vectors.slots(db)
    except StatementError as error:
        yield f"term_vectors can't be read: {error}."
        return
    keys = dict(zip(delta.ids.tolist(), delta.graph.keys, strict=True))
    wrong = {id for id, _, _ in looked_up ^ scanned} | {id for id, _, _ in looked_up} - keys.keys()
    for ids, block in persist.projected(fresh, delta, progress):
        for id, vector in zip(ids.tolist(), block, strict=True):
            if vectors.blob_of(db, id) != vector.tobytes():
                wrong.add(id)
    if wrong:
        yield _difference("term_vectors", sorted(keys.get(id, f"rowid {id}") for id in wrong))


def _difference(table: str, places: list[str]) -> str:
    return f"{table} differs from a fresh build in {len(places):,}: {listed(places)}."

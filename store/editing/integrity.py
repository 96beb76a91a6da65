"""Checking the derived data against a fresh build, building it afresh, and copying the store."""

import shutil
import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import apsw

from nearword.models.bulk import collector_paused
from nearword.models.errors import listed
from nearword.models.files import Progress
from nearword.store.editing import persist
from nearword.store.editing.derive import Derived, derive_afresh
from nearword.store.editing.draft import all_entries, write_mentions
from nearword.store.editing.indexes import indexes
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite import schema, vectors
from nearword.store.sqlite.connection import Connection

# For each derived table, its rows in a fixed order, each led by the key of the term it concerns.
_KEY = "(SELECT key FROM nw_terms WHERE id = term_id)"
_CONTENT = {
    "nw_mentions": "SELECT * FROM nw_mentions ORDER BY key",
    "nw_terms": "SELECT key, * FROM nw_terms ORDER BY id",
    "nw_aliases": f"SELECT {_KEY}, * FROM nw_aliases ORDER BY term_id, key, kind, pos",
    "nw_links": f"SELECT {_KEY}, group_concat(other_id || ':' || relation ORDER BY other_id)"
    " FROM nw_links GROUP BY term_id",
    "nw_cliques": "SELECT (SELECT key FROM nw_terms WHERE id = substr(members, 2) + 0), members"
    " FROM nw_cliques ORDER BY members",
    "nw_memberships": f"SELECT {_KEY}, group_concat(coalesce(members, '?') ORDER BY members)"
    " FROM nw_memberships LEFT JOIN nw_cliques ON id = clique_id GROUP BY term_id",
    "nw_profiles": f"SELECT {_KEY}, * FROM nw_profiles ORDER BY term_id",
    "nw_norms": "SELECT 'page ' || page, data FROM nw_norms ORDER BY page",
}


def verify(lexicon: Lexicon, progress: Progress) -> list[str]:
    """Build afresh in a scratch file, with the same term ids, and compare."""
    db = lexicon.db
    progress("Checking the file", 0, None)
    if (faults := db.column("PRAGMA integrity_check(5)")) != ["ok"]:
        return [f"SQLite finds the file damaged: {fault}" for fault in faults]
    with collector_paused(), TemporaryDirectory() as folder:
        mentions, derived = _afresh(lexicon, progress)
        with closing(Connection(Path(folder, "fresh.db").resolve(), "create")) as scratch:
            scratch.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF").fetchall()
            scratch.begin()
            for table in _CONTENT:
                scratch.execute(db.value("SELECT sql FROM sqlite_schema WHERE name = ?", table))
            fresh = Lexicon(scratch, lexicon.settings)
            write_mentions(scratch, mentions)
            persist.write_tables(fresh, derived)
            progress("Comparing tables", 0, None)
            found = [*_table_differences(db, scratch)]
            found += _vector_differences(db, fresh, derived, progress)
    return found + [difference for index in indexes() for difference in index.verify(lexicon)]


def rebuild(transaction: Transaction, progress: Progress) -> None:
    lexicon, db = transaction.lexicon, transaction.db
    with transaction.step(), collector_paused(), db.large_cache():
        mentions, derived = _afresh(lexicon, progress)
        progress("Writing tables", 0, None)
        for table in _CONTENT:
            db.execute(f"DELETE FROM {table}")
        vectors.reset(db, lexicon.settings.dimensions)
        write_mentions(db, mentions)
        persist.write_tables(lexicon, derived)
        persist.write_vectors(lexicon, derived, progress)
        for index in indexes():
            index.rebuild(lexicon)
    transaction.large = True


def backup(db: Connection, path: Path) -> None:
    """Copy the state that `db` is reading. Writers go on meanwhile."""
    with (
        schema.staged(path) as draft,
        closing(Connection(draft, "create")) as copy,
        copy.backup("main", db, "main") as job,
    ):
        shutil.copymode(db.path, draft)  # Before the data: a private store makes a private copy.
        draft.chmod(draft.stat().st_mode | stat.S_IWUSR)
        job.step()


def _afresh(lexicon: Lexicon, progress: Progress) -> tuple[dict[str, list[int]], Derived]:
    progress("Reading entries", 0, None)
    entries = all_entries(lexicon.db)
    mentions = defaultdict(list)
    for entry in entries:
        for key in {*entry.keys}:
            mentions[key].append(entry.id)
    return mentions, derive_afresh(lexicon, entries, mentions, progress)


def _table_differences(stored: Connection, fresh: Connection) -> Iterator[str]:
    for table, sql in _CONTENT.items():
        odd: set[tuple[object, ...]] = set()
        differs = False
        for pair in zip_longest(stored.execute(sql), fresh.execute(sql)):
            if pair[0] != pair[1]:
                differs = True
                odd ^= {row for row in pair if row}
        if differs:
            yield _difference(table, sorted({str(row[0] or "no term") for row in odd}))


def _vector_differences(
    db: Connection, fresh: Lexicon, derived: Derived, progress: Progress
) -> Iterator[str]:
    try:
        looked_up, scanned = vectors.slots(db)
    except apsw.SQLError as error:
        yield f"term_vectors can't be read: {error}."
        return
    keys = dict(zip(derived.ids.tolist(), derived.graph.keys, strict=True))
    wrong = {id for id, _, _ in looked_up ^ scanned} | {id for id, _, _ in looked_up} - keys.keys()
    for ids, block in persist.projected(fresh, derived, progress):
        for id, vector in zip(ids.tolist(), block, strict=True):
            if vectors.blob_of(db, id) != vector.tobytes():
                wrong.add(id)
    if wrong:
        yield _difference("term_vectors", sorted(keys.get(id, f"rowid {id}") for id in wrong))


def _difference(table: str, places: list[str]) -> str:
    return f"{table} differs from a fresh build in {len(places):,}: {listed(places)}."

"""Sources: bringing a file's entries in, by difference from its last version, and out again."""

from collections import Counter
from itertools import islice
from pathlib import Path

from nearword.models.checks import checked_text
from nearword.models.entries import USER, Entry
from nearword.models.errors import InputError, NotFoundError, listed
from nearword.models.files import Dictionary, ImportReport, Progress
from nearword.store.editing import source_names, texts
from nearword.store.editing.draft import Draft, body_of
from nearword.store.editing.precedence import respect_edits
from nearword.store.editing.source_names import FACTS, put
from nearword.store.editing.transaction import Transaction
from nearword.store.sqlite.connection import Connection


def drop(transaction: Transaction, name: str) -> None:
    if name == USER:
        raise InputError("Your own edits are not a file to drop. Use `undo` or `remove`.")
    db = transaction.db
    ids = list(_bodies(db, checked_text(name, "The source's name")).values())
    if texts.held(db, name):
        with transaction.step():
            texts.put(transaction, name, None)
    elif ids:  # Set to what it is, so that a later import under this name bars an undo.
        put(transaction, "source", name, db.value(FACTS["source"][0], name))
    else:
        known = listed(source.name for source in source_names.sources(transaction.db)) or "none"
        raise NotFoundError(f'No source "{name}". This store has: {known}.')
    transaction.draft.load(ids)
    for id in ids:
        transaction.draft.put(id, None)
    transaction.record("drop", f"drop {name}")


def bring(
    transaction: Transaction,
    dictionary: Dictionary,
    path: Path | None,
    name: str | None,
    progress: Progress,
) -> ImportReport:
    """Make the source hold the dictionary's entries. It takes them: the list is left empty."""
    db = transaction.db
    if name is not None and texts.held(db, source_names.checked_name(name)):
        raise InputError(f'"{name}" is the name of a learned text in this store. Choose another.')
    transaction.flush()
    draft, left_out = transaction.draft, Counter(dictionary.left_out)
    progress("Comparing entries", 0, None)
    with transaction.step():
        entries, dictionary.entries = respect_edits(draft, dictionary, left_out), []
        # Entries that name their own source come from a store's export. They join what is there.
        restored = [entry for entry in entries if entry.source]
        own = {body_of(entry): entry for entry in entries if not entry.source}
        del entries
        name, versioned = name or _name_for(draft, path, own), bool(own) or not restored
        stale = _bodies(db, name) if versioned else {}
        continued = bool(stale)
        added = _restore(transaction, restored, dictionary.format)
        unchanged = len(restored) - added
        for body in own.keys() & stale.keys():
            del own[body], stale[body]
            unchanged += 1
        draft.add_all(own.items(), name)
        added += len(own)
        del own, restored
        draft.load(stale.values())
        for id in stale.values():
            draft.put(id, None)

        changed, place = bool(draft.changes), source_names.place_of(path)
        if changed and versioned:
            source_names.register(transaction, name, dictionary.format, new=not continued)
            if place:
                put(transaction, "place", place, name)
        elif continued and place:  # A copy, or the file after a move: no revision, but a place.
            db.execute(FACTS["place"][1], (place, name))
        if changed:
            if dictionary.language and not transaction.lexicon.language():
                put(transaction, "language", "1", dictionary.language)
            transaction.record("import", f"import {name}: {added:,} entries in, {len(stale):,} out")
        derived = transaction.flush(progress)
    return ImportReport(
        transaction.revision if changed else None,
        name,
        dictionary.format,
        dictionary.language,
        added,
        len(stale),
        unchanged,
        int((derived.ids >= derived.first_new_id).sum()) if derived else 0,
        len(derived.removed) if derived else 0,
        dict(left_out),
        tuple(dictionary.skipped),
    )


def _restore(transaction: Transaction, entries: list[Entry], format: str) -> int:
    db = transaction.db
    held = {name: _bodies(db, name) for name in {entry.source or "" for entry in entries}}
    new = [entry for entry in entries if body_of(entry) not in held[entry.source or ""]]
    for name in dict.fromkeys(entry.source or "" for entry in new):
        if name != USER and not held[name]:
            source_names.register(transaction, name, format, new=True)
    for entry in new:
        transaction.draft.add(entry, entry.source)
    return len(new)


def _bodies(db: Connection, name: str) -> dict[str, int]:
    """A source's entry ids, by content. A repeat, which a rename can make, gets its own key."""
    rows = db.rows(
        "SELECT body, e.id FROM nw_sources s JOIN nw_entries e ON source_id = s.id WHERE name = ?",
        name,
    )
    bodies = dict(rows)
    if len(bodies) < len(rows):
        bodies |= {f"{id}": id for body, id in rows if bodies[body] != id}
    return bodies


def _name_for(draft: Draft, path: Path | None, entries: dict[str, Entry]) -> str:
    """The source that the file is a version or a copy of, or else a new name."""
    db, name = draft.db, source_names.file_name(path) if path else "stdin"
    known = source_names.read_from(db, source_names.place_of(path))
    if known := known or _source_holding(draft, entries):
        return known
    if path and name != USER and not source_names.places(db, name):
        # A source restored from an export has no place. It is this file's if they mostly agree.
        held = _bodies(db, name)
        if 2 * len(held.keys() & entries.keys()) > len(held):
            return name
    return source_names.free_name(name, source_names.names(db))


def _source_holding(draft: Draft, entries: dict[str, Entry]) -> str | None:
    """The source that has exactly these entries, as when a copy of its file is imported."""
    for body, first in islice(entries.items(), 1):
        for other in draft.mentioning(first.keys[:1]):
            likely = other.source != USER and body_of(other) == body
            if likely and _bodies(draft.db, other.source or "").keys() == entries.keys():
                return other.source
    return None

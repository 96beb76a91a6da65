"""Sources: bringing a file's entries in, by difference from its last version, and out again."""

from collections import Counter
from pathlib import Path

from nearword.engine.update.draft import Draft
from nearword.models.checks import checked_text
from nearword.models.entries import USER, Entry
from nearword.models.errors import InputError, NotFoundError, listed
from nearword.models.files import Dictionary, ImportReport, Progress
from nearword.models.records import body_of
from nearword.store.editing import precedence, source_names, texts
from nearword.store.editing.transaction import Transaction
from nearword.store.repository import entries as stored
from nearword.store.repository import layouts
from nearword.store.sqlite.connection import Connection

_REMOVED = "entries that you removed or corrected"


def drop(transaction: Transaction, name: str) -> None:
    if name == USER:
        raise InputError("Your own edits are not a file to drop. Use `undo` or `remove`.")
    db, draft = transaction.db, transaction.draft
    ids = [id for id, _, _ in stored.bodies_of(db, checked_text(name, "The source's name"))]
    if texts.held(db, name):
        with transaction.step():
            texts.put(transaction, name, None)
    elif ids:
        source_names.release(transaction, name)
        _keep_layout(transaction, name, None)
    else:
        known = listed(source.name for source in source_names.sources(db)) or "none"
        raise NotFoundError(f'No source "{name}". This store has: {known}.')
    _delete(draft, ids)
    transaction.record("drop", f"Dropped {name}")


def bring(
    transaction: Transaction,
    dictionary: Dictionary,
    path: Path | None,
    name: str | None,
    progress: Progress,
) -> ImportReport:
    """Make the source hold the dictionary's entries. It takes them: the list is left empty."""
    db = transaction.db
    transaction.flush()
    # Entries that name their own source come from a store's export. They join what is there.
    versioned = not dictionary.entries or not all(entry.source for entry in dictionary.entries)
    if versioned:
        name = source_names.identify(db, path, name)
    name = name or (source_names.file_name(path) if path else "stdin")
    draft, left_out = transaction.draft, Counter(dictionary.left_out)
    progress("Comparing entries", 0, None)
    with transaction.step():
        entries, dictionary.entries = precedence.as_stored(db, draft, dictionary, left_out), []
        _count_corrected(draft, entries, left_out)
        restored = [entry for entry in entries if entry.source]
        own = {body_of(entry): entry for entry in entries if not entry.source}
        del entries
        stale = _bodies(db, name) if versioned else {}
        continued = bool(stale)
        added = _restore(transaction, restored, dictionary.format)
        given = len(restored) + len(own) - left_out[_REMOVED]
        _match(draft, own, stale)
        draft.add_all(own.items(), name)
        hidden = (not draft.versions(entry.id).corrected for entry in own.values())
        added += len(own) - (sum(hidden) if left_out[_REMOVED] else 0)
        del own, restored
        _delete(draft, list(stale.values()))

        changed = bool(draft.changes)
        if versioned:
            changed |= continued and dictionary.layout != layouts.layout_of(db, name)
            new = not continued
            source_names.remember(
                transaction, name, dictionary.format, path, new=new, changed=changed
            )
            if changed:
                _keep_layout(transaction, name, dictionary.layout)
        if changed:
            if dictionary.language and not transaction.lexicon.language():
                source_names.put(transaction, "language", "1", dictionary.language)
            transaction.record(
                "import", f"Imported {name}: {added:,} entries in, {len(stale):,} out"
            )
        delta = transaction.flush(progress)
    return ImportReport(
        transaction.revision if changed else None,
        name,
        dictionary.format,
        dictionary.language,
        added,
        len(stale),
        given - added,
        int((delta.ids >= delta.first_new_id).sum()) if delta else 0,
        len(delta.removed) if delta else 0,
        dict(left_out),
        tuple(dictionary.skipped),
        tuple(dictionary.sample),
    )


def _count_corrected(draft: Draft, entries: list[Entry], left_out: Counter[str]) -> None:
    for entry in () if draft.corrections.are_none() else entries:
        if not (corrected := draft.corrections.applied_to(entry)):
            left_out[_REMOVED] += 1
        elif corrected is not entry and not entry.source:
            left_out["spellings that you renamed"] += 1


def _match(draft: Draft, entries: dict[str, Entry], stale: dict[str, int]) -> None:
    """Take what the source already holds out of both."""
    same = {body: body for body in entries.keys() & stale.keys()}
    if stale and not draft.corrections.are_none():
        # Entries from an export, or from format 0001, were stored with their renames applied.
        for body in entries.keys() - same.keys():
            corrected = draft.corrections.applied_to(entries[body])
            if corrected and (today := body_of(corrected)) in stale:
                same.setdefault(today, body)
    for held, body in same.items():
        del stale[held], entries[body]


def _restore(transaction: Transaction, entries: list[Entry], format: str) -> int:
    """Add those of an export's entries that their sources lack. Returns how many."""
    db, draft = transaction.db, transaction.draft
    names = dict.fromkeys(entry.source or "" for entry in entries)
    held = {name: {body for _, body, _ in stored.bodies_of(db, name)} for name in names}
    new = [
        entry
        for entry in entries
        if (today := draft.corrections.applied_to(entry))
        and body_of(today) not in held[entry.source or ""]
    ]
    for name in dict.fromkeys(entry.source or "" for entry in new):
        if name != USER and not held[name]:
            source_names.register(transaction, name, format, new=True)
    for entry in new:
        draft.add(entry, entry.source)
    return len(new)


def _delete(draft: Draft, ids: list[int]) -> None:
    draft.load(ids)
    for id in ids:
        draft.put(id, None)


def _keep_layout(transaction: Transaction, name: str, layout: str | None) -> None:
    if layout != layouts.layout_of(transaction.db, name):
        source_names.put(transaction, "layout", name, layout)


def _bodies(db: Connection, name: str) -> dict[str, int]:
    """A source's entry ids, by their content as given. A repeat gets a key of its own."""
    rows = [(given or body, id) for id, body, given in stored.bodies_of(db, name)]
    bodies = dict(rows)
    if len(bodies) < len(rows):
        bodies |= {f"{id}": id for body, id in rows if bodies[body] != id}
    return bodies

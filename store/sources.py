"""Sources: bringing a file's entries in, by difference from its last version, and out again."""

import os
from collections import Counter
from hashlib import blake2b
from itertools import count, islice
from pathlib import Path

from nearword.models.entries import USER, Entry, checked_text
from nearword.models.errors import InputError, NotFoundError, listed
from nearword.models.files import Dictionary, ImportReport, Progress
from nearword.models.results import Source
from nearword.store import corpus_texts
from nearword.store.connection import Connection
from nearword.store.draft import Draft, body_of, refusal_of
from nearword.store.edits import respelled
from nearword.store.transaction import Transaction


def sources(db: Connection) -> list[Source]:
    rows = db.rows(
        "SELECT name, format, (SELECT count(*) FROM nw_entries WHERE source_id = s.id) AS entries"
        " FROM nw_sources s WHERE entries ORDER BY id"
    )
    texts = [Source(text.source, "text", text.words) for text in corpus_texts.texts(db)]
    return [Source(*row) for row in rows] + texts


def names(db: Connection) -> set[str]:
    """Those that a new source can't have."""
    return {USER, *(source.name for source in sources(db))}


def checked_name(name: str) -> str:
    if checked_text(name, "The source's name").strip() in (USER, ""):
        raise InputError(f"A source can't be named {name!r}.")
    return name


def drop(transaction: Transaction, name: str) -> None:
    if name == USER:
        raise InputError("Your own edits are not a file to drop. Use `undo` or `remove`.")
    ids = list(_bodies(transaction.db, checked_text(name, "The source's name")).values())
    if corpus_texts.held(transaction.db, name):
        with transaction.step():
            corpus_texts.put(transaction, name, None)
    elif not ids:
        known = listed(source.name for source in sources(transaction.db)) or "none"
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
    if name is not None and corpus_texts.held(transaction.db, checked_name(name)):
        raise InputError(f'"{name}" is the name of a learned text in this store. Choose another.')
    transaction.settle()
    db, draft, left_out = transaction.db, transaction.draft, Counter(dictionary.left_out)
    progress("Comparing entries", 0, None)
    # Entries that name their own source come from a store's export. They join what is there.
    entries, dictionary.entries = _respecting_edits(draft, dictionary.entries, left_out), []
    own = {body_of(entry): entry for entry in entries if not entry.source}
    restored = [entry for entry in entries if entry.source]
    del entries

    place = place_of(path)
    name = name or _named_before(db, place) or _source_holding(draft, own)
    name = name or free_name(file_name(path) if path else "stdin", names(db))
    with transaction.step():
        added = _restore(draft, restored, dictionary.format)
        unchanged = len(restored) - added
        for suppression in dictionary.suppressions:
            draft.suppress(suppression)
        stale = _bodies(db, name) if own or not restored else {}
        for body in own.keys() & stale.keys():
            del own[body], stale[body]
            unchanged += 1
        draft.add_all(own.items(), name)
        added += len(own)
        del own, restored
        draft.load(stale.values())
        for id in stale.values():
            draft.put(id, None)
        changed = bool(draft.changes)
        if changed:
            _register(db, name, dictionary.format, place, moved=True)
            db.execute(
                "UPDATE nw_settings SET language = ? WHERE language IS NULL", (dictionary.language,)
            )
            transaction.record("import", f"import {name}: {added:,} entries in, {len(stale):,} out")
        derived = transaction.settle(progress)
    return ImportReport(
        transaction.revision if changed else None,
        name,
        dictionary.format,
        added,
        len(stale),
        unchanged,
        int((derived.ids >= derived.first_new_id).sum()) if derived else 0,
        len(derived.removed) if derived else 0,
        dict(left_out),
        tuple(dictionary.skipped),
    )


def _respecting_edits(draft: Draft, entries: list[Entry], left_out: Counter[str]) -> list[Entry]:
    """The entries with the user's renames, and without those that the user removed or corrected."""
    suppressions = draft.suppressions_on()
    renames = {a: b for kind, a, b in suppressions if kind == "rename"}
    refused = {suppression for suppression in suppressions if suppression.kind == "entry"}
    if not (renames or refused):
        return entries
    kept = []
    for entry in entries:
        # What a store exported already has its renames, and may use an old name anew.
        as_given = entry.source or renames.keys().isdisjoint(entry.keys)
        forms = [entry] if as_given else [entry, respelled(entry, renames)]
        if refused and entry.source != USER and not refused.isdisjoint(map(refusal_of, forms)):
            left_out["entries that you removed or corrected"] += 1
        else:
            kept.append(forms[-1])
    return kept


def _restore(draft: Draft, entries: list[Entry], format: str) -> int:
    held = {}
    for source in dict.fromkeys(entry.source or "" for entry in entries):
        _register(draft.db, source, format, None, moved=False)
        held[source] = _bodies(draft.db, source)
    new = [entry for entry in entries if body_of(entry) not in held[entry.source or ""]]
    for entry in new:
        draft.add(entry, entry.source)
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


def _register(db: Connection, name: str, format: str, place: str | None, *, moved: bool) -> None:
    db.execute(
        "INSERT INTO nw_sources (name, format, place) VALUES (?1, ?2, ?3)"
        " ON CONFLICT (name) DO UPDATE SET format = ?2, place = ?3 WHERE ?4",
        (name, format, place, moved),
    )


def path_of(origin: object) -> Path | None:
    """None for a stream. Not resolved: a link pointed at a newer file stays the same source."""
    named = isinstance(origin, str | os.PathLike)
    return Path(os.path.abspath(origin)) if named else None  # type: ignore[call-overload]  # noqa: PTH100


def place_of(path: Path | None) -> str | None:
    """Stands for where a file lies, without telling it to those whom the store is passed on to."""
    return blake2b(os.fsencode(path), digest_size=12).hexdigest() if path else None


def _named_before(db: Connection, place: str | None) -> str | None:
    sql = "SELECT name FROM nw_sources WHERE place = ? ORDER BY id LIMIT 1"
    return db.value(sql, place)  # type: ignore[no-any-return]


def _source_holding(draft: Draft, entries: dict[str, Entry]) -> str | None:
    """The source that has exactly these entries, as when a copy of its file is imported."""
    for body, first in islice(entries.items(), 1):
        for other in draft.mentioning(first.keys[:1]):
            likely = other.source != USER and body_of(other) == body
            if likely and _bodies(draft.db, other.source or "").keys() == entries.keys():
                return other.source
    return None


def file_name(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def free_name(name: str, taken: set[str]) -> str:
    """The name, numbered if another file has it: a namesake never replaces a source."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate not in taken)

"""Which source a file is: names, the places that they were read from, and journalling both."""

import os
from hashlib import blake2b
from itertools import count
from pathlib import Path

from nearword.models.checks import checked_text
from nearword.models.entries import USER
from nearword.models.errors import ConflictError, InputError
from nearword.models.results import Source
from nearword.store.editing import texts
from nearword.store.editing.transaction import Transaction
from nearword.store.sqlite.connection import Connection

# The small facts that an import sets and an undo restores: how to read, set and clear each.
FACTS = {
    "source": (
        "SELECT format FROM nw_sources WHERE name = ?",
        "INSERT INTO nw_sources (name, format) VALUES (?1, ?2)"
        " ON CONFLICT (name) DO UPDATE SET format = ?2",
        "SELECT ?",  # The row stays: without entries, it is no source.
    ),
    "place": (
        "SELECT source FROM nw_places WHERE place = ?",
        "REPLACE INTO nw_places VALUES (?, ?)",
        "DELETE FROM nw_places WHERE place = ?",
    ),
    "language": (
        "SELECT language FROM nw_settings WHERE id = ?",
        "UPDATE nw_settings SET language = ?2 WHERE id = ?1",
        "UPDATE nw_settings SET language = NULL WHERE id = ?",
    ),
}


def put(transaction: Transaction, kind: str, subject: str, value: str | None) -> None:
    """Set one of the `FACTS`, as part of the revision."""
    db, (read, write, clear) = transaction.db, FACTS[kind]
    if kind == "source" and texts.held(db, subject):
        raise ConflictError(f'"{subject}" is now the name of a learned text. Drop that first.')
    transaction.journal(kind, subject, db.value(read, subject))
    db.rows(*((clear, subject) if value is None else (write, subject, value)))


def register(transaction: Transaction, name: str, format: str, *, new: bool) -> None:
    """Set a source's format. A `new` one doesn't inherit the places of an earlier namesake."""
    put(transaction, "source", name, format)
    for old in places(transaction.db, name) if new else ():
        put(transaction, "place", old, None)


def places(db: Connection, name: str) -> list[str]:
    return db.column("SELECT place FROM nw_places WHERE source = ?", name)


def read_from(db: Connection, place: str | None) -> str | None:
    """The source that was last imported from this place, if it is still there."""
    name: str | None = db.value(FACTS["place"][0], place)
    return (
        name if name and any(s.name == name and s.format != "text" for s in sources(db)) else None
    )


def sources(db: Connection) -> list[Source]:
    rows = db.rows(
        "SELECT name, format, (SELECT count(*) FROM nw_entries WHERE source_id = s.id) AS entries"
        " FROM nw_sources s WHERE entries ORDER BY id"
    )
    learned = [Source(text.source, "text", text.words) for text in texts.texts(db)]
    return [Source(*row) for row in rows] + learned


def names(db: Connection) -> set[str]:
    """Those that a new source can't have."""
    return {USER, *(source.name for source in sources(db))}


def checked_name(name: str) -> str:
    if checked_text(name, "The source's name").strip() in (USER, ""):
        raise InputError(f"A source can't be named {name!r}.")
    return name


def path_of(origin: object) -> Path | None:
    """None for a stream, as which a pipe or a device counts: its name comes round again."""
    if not isinstance(origin, str | os.PathLike):
        return None
    # Not resolved, so that a link pointed at a newer file stays the same source.
    path = Path(os.path.abspath(origin))  # noqa: PTH100
    passing = str(path).startswith(("/dev/fd/", "/dev/std", "/proc/"))
    return None if passing or path.is_fifo() else path


def place_of(path: Path | None) -> str | None:
    """Stands for where a file lies, without telling it to those whom the store is passed on to."""
    return blake2b(os.fsencode(path), digest_size=12).hexdigest() if path else None


def file_name(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def free_name(name: str, taken: set[str]) -> str:
    """The name, numbered if another file has it: a namesake never replaces a source."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate not in taken)

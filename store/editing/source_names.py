"""Which source a file is: names, the places that they were read from, and journalling both."""

import os
import shlex
from hashlib import blake2b
from itertools import count
from pathlib import Path

from nearword.models.checks import checked_text
from nearword.models.entries import USER
from nearword.models.errors import ConflictError, InputError
from nearword.models.results import Source
from nearword.store.editing import texts
from nearword.store.editing.transaction import Transaction
from nearword.store.repository import layouts
from nearword.store.repository import sources as stored
from nearword.store.sqlite.connection import Connection

# The small facts that an import sets and an undo restores: how to read and to set each.
ACCESSORS = {
    "source": (stored.format_of, stored.set_format),
    "place": (stored.source_at, stored.set_source_at),
    "language": (stored.language, stored.set_language),
    "layout": (layouts.layout_of, layouts.set_layout),
}


def identify(db: Connection, path: Path | None, name: str | None) -> str:
    """The source that a file is: the one named, else the one last read from its place, else new.

    Content never counts, since a copy may be the start of another dictionary.
    """
    if name is not None:
        if texts.held(db, checked_name(name)):
            raise InputError(f'"{name}" names a learned text in this store. Choose another.')
        return name
    taken = names(db)
    if path is None:
        return free_name("stdin", taken)
    place, old_place = places_of(db, path)
    own, filled = file_name(path), stored.names(db)
    if (known := stored.source_at(db, place)) in filled:
        return known
    if (known := stored.source_at(db, old_place)) in filled:
        if known == own or stored.brought_entries(db, old_place):
            return known
        own = known  # Format 0001 took any copy for its original.
    if own in filled:
        raise ConflictError(
            f'The source "{own}" came from another place than {path}. If this file is a newer '
            f"version of it, give --source {shlex.quote(own)}; if not, give --source a new name."
        )
    if own in taken:
        raise ConflictError(f'The name "{own}" is in use. Give --source another.')
    return own


def remember(
    transaction: Transaction, name: str, format: str, path: Path | None, *, new: bool, changed: bool
) -> None:
    """Note a source's format and place, after an import that `changed` its entries or not."""
    db = transaction.db
    if changed:
        register(transaction, name, format, new=new)
    if path and (changed or not new):
        for place, value in zip(places_of(db, path), (name, None), strict=True):
            if not changed:  # No revision is made for a file that only moved.
                stored.set_source_at(db, place, value)
            elif stored.source_at(db, place) != value:
                put(transaction, "place", place, value)


def put(transaction: Transaction, kind: str, subject: str, value: str | None) -> None:
    """Set one of the facts in `ACCESSORS`, as part of the revision."""
    db, (read, write) = transaction.db, ACCESSORS[kind]
    if kind == "source" and texts.held(db, subject):
        raise ConflictError(f'"{subject}" is now the name of a learned text. Drop that first.')
    transaction.journal(kind, subject, read(db, subject))
    write(db, subject, value)


def register(transaction: Transaction, name: str, format: str, *, new: bool) -> None:
    """Set a source's format. A `new` one doesn't inherit the places of an earlier namesake."""
    put(transaction, "source", name, format)
    for old in stored.places_of(transaction.db, name) if new else ():
        put(transaction, "place", old, None)


def release(transaction: Transaction, name: str) -> None:
    """Journal a dropped source, so that a later import under its name bars an undo of the drop."""
    put(transaction, "source", name, stored.format_of(transaction.db, name))


def sources(db: Connection) -> list[Source]:
    learned = [Source(text.source, "text", text.words) for text in texts.texts(db)]
    return [Source(*row) for row in stored.counted(db)] + learned


def names(db: Connection) -> set[str]:
    """Those that a new source can't have."""
    return {USER, *stored.names(db), *(text.source for text in texts.texts(db))}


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


def places_of(db: Connection, path: Path) -> tuple[str, str]:
    """Stand-ins for where a file lies: seen from the store, and as format 0001 had it, in full.

    They are hashes, which tell nothing to those whom the store is passed on to.
    """
    return _hashed(_seen_from(db.path.parent.resolve(), path)), _hashed(path)


def _seen_from(folder: Path, path: Path) -> str:
    """The way up from the folder, then down to the file as it was named, links and all."""
    above = [folder, *folder.parents]
    for parent in path.parents:
        if (real := parent.resolve()) in above:
            return "../" * above.index(real) + path.relative_to(parent).as_posix()
    return path.as_posix()  # On another drive.


def _hashed(path: str | Path) -> str:
    return blake2b(os.fsencode(path), digest_size=12).hexdigest()


def file_name(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def free_name(name: str, taken: set[str]) -> str:
    """The name, numbered if another file has it: a namesake never replaces a source."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate not in taken)

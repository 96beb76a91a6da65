"""Keeping the built-in store up to date."""

from contextlib import AbstractContextManager
from pathlib import Path

from nearword.models.files import Progress
from nearword.store.database import Database
from nearword.store.editing import english


def building_lock(file: Path) -> AbstractContextManager[object]:
    """Held while the store is built or moved, which takes longer than a writer would wait."""
    from filelock import FileLock

    return FileLock(file.with_name(f".{file.name}.lock"))


def update_english(database: Database, progress: Progress) -> None:
    """Move a built-in store of version 0.1 to today's dictionary. Any other is left as it is."""
    with database.reading() as lexicon:
        if not english.is_outdated(lexicon.db):
            return
    from nearword import formats

    with building_lock(database.path), database.writing() as transaction:
        if english.is_outdated(transaction.db):
            progress("Updating the built-in dictionary", 0, None)
            english.move(transaction, formats.english(), progress)

"""Keeping the built-in store up to date."""

import logging
from contextlib import AbstractContextManager
from pathlib import Path

from nearword.models.files import Progress
from nearword.store.database import Database
from nearword.store.editing import english

log = logging.getLogger("nearword")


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
            log.warning("Updating the built-in dictionary, once. Your edits are kept.")
            progress("Reading the dictionary", 0, None)
            english.move(transaction, formats.english(), progress)

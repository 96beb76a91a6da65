"""The methods that describe the store's file, and look after it."""

from pathlib import Path

from nearword.models.errors import InputError
from nearword.models.files import Progress, no_progress
from nearword.models.results import Info
from nearword.store.api.base import Methods, PathLike
from nearword.store.api.operations import query
from nearword.store.database import backup_to_restore
from nearword.store.queries import info
from nearword.store.repository import upkeep
from nearword.store.sqlite import copies


class Upkeep(Methods):
    @property
    def language(self) -> str | None:
        """The code of the dictionary's language, such as `en`, or None if nothing has said."""
        with self._database.reading() as lexicon:
            return lexicon.language()

    @query
    def info(self) -> Info:
        """What the store holds, in counts, with its settings and the noise of its vectors.

        store.info().terms
        """
        with self._database.reading() as lexicon:
            return info.info(lexicon)

    def verify(self, progress: Progress = no_progress) -> list[str]:
        """Compare all derived data with a fresh build, and have SQLite check the file.

        The result is a sentence for each difference, and is empty when the store is sound.
        `progress` is called with a stage's name, the work done and the total.

            if store.verify():
                store.rebuild()
        """
        from nearword.store.editing.integrity import verify

        with self._database.reading() as lexicon:
            return verify(lexicon, progress)

    def rebuild(self, progress: Progress = no_progress) -> None:
        """Derive everything afresh from the entries and texts, which mends what `verify` finds.

        Term ids, the history and your own tables stay, and it is no revision. `progress` is as in
        `verify`. Raises `InputError` inside a batch.

            store.rebuild()
        """
        from nearword.store.editing.integrity import rebuild

        self._refuse_in_batch("rebuild")
        with self._database.writing() as transaction:
            rebuild(transaction, progress)

    def backup(self, path: PathLike) -> None:
        """Copy the store to a new file, with your own tables. Others may go on editing meanwhile.

        Raises `StoreError` if the file exists.

            store.backup("words-monday.db")
        """
        self._refuse_in_batch("backup")
        with self._database.reading() as lexicon:
            copies.back_up(lexicon.db, Path(path).absolute())

    def restore(self, path: PathLike) -> None:
        """Put a backup's content in place of the store's, history and your own tables included.

        It is one write: all who have the store open see the backup's state on their next call.
        It can't be undone, so make a `backup` first if in doubt. The server's access tokens stay
        as they are, and the backup is only read.

        Raises `StoreError`, and changes nothing, if the file is no store, is damaged or is newer.

            store.restore("words-monday.db")
        """
        self._refuse_in_batch("restore")
        database, backup = self._database, Path(path).resolve()
        if backup == database.path:
            raise InputError(f"{backup} is the store itself. Name a backup of it.")
        with database.connected() as db:
            copies.refuse_read_only(db)
            with backup_to_restore(backup, database.path) as source:
                upkeep.carry_tokens(db, source)
                copies.overwrite(db, source)

    def _erase_deleted(self) -> None:
        with self._database.connected() as db:
            copies.erase_deleted(db)

    def _refuse_in_batch(self, method: str) -> None:
        if self._database.transaction:
            raise InputError(f"`{method}` can't be part of a batch. Call it afterwards.")

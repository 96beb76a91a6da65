"""The methods that describe the store's file, and look after it."""

from pathlib import Path

from nearword.models.errors import InputError
from nearword.models.files import Progress, no_progress
from nearword.models.results import Info
from nearword.store.api.base import Methods, PathLike
from nearword.store.api.operations import query
from nearword.store.queries import info


class Upkeep(Methods):
    @property
    def language(self) -> str | None:
        with self._database.reading() as lexicon:
            return lexicon.language()

    @query
    def info(self) -> Info:
        with self._database.reading() as lexicon:
            return info.info(lexicon)

    def verify(self, progress: Progress = no_progress) -> list[str]:
        """The differences from a fresh build, a sentence each: empty when the store is sound."""
        from nearword.store.editing.integrity import verify

        with self._database.reading() as lexicon:
            return verify(lexicon, progress)

    def rebuild(self, progress: Progress = no_progress) -> None:
        """Derive everything afresh from the user's data. Term ids stay, and it is no revision."""
        from nearword.store.editing.integrity import rebuild

        self._refuse_in_batch("rebuild")
        with self._database.writing() as transaction:
            rebuild(transaction, progress)

    def backup(self, path: PathLike) -> None:
        """Copy the store to a new file: the one safe way while it is in use."""
        from nearword.store.editing.integrity import backup

        self._refuse_in_batch("backup")
        with self._database.reading() as lexicon:
            backup(lexicon.db, Path(path).absolute())

    def _refuse_in_batch(self, method: str) -> None:
        if self._database.transaction:
            raise InputError(f"`{method}` can't be part of a batch. Call it afterwards.")

"""The methods that move data between the store and files, and look after the store's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, TypedDict, Unpack

from nearword.models.bulk import collector_paused
from nearword.models.errors import InputError
from nearword.models.files import Dictionary, ExportReport, ImportReport, Progress, no_progress
from nearword.models.results import Info, Source
from nearword.store import info, source_names, sources
from nearword.store.api.base import Methods, PathLike


class ReadOptions(TypedDict, total=False):
    encoding: str | None
    language: str | None
    columns: Sequence[str] | None
    header: bool | None
    skip_bad: bool


class Files(Methods):
    def import_file(
        self,
        path: PathLike | BinaryIO,
        format: str | None = None,
        *,
        source: str | None = None,
        progress: Progress = no_progress,
        **options: Unpack[ReadOptions],
    ) -> ImportReport:
        """Import a file, a WordNet folder or a binary stream, all or nothing.

        A path that was imported before, or a `source` that exists, makes this a newer version: only
        the difference is applied, and the user's edits stay.
        """
        with collector_paused():
            dictionary = read(path, format, self.language, progress, options)
            return self._bring(dictionary, path, source, progress)

    def export_file(self, path: PathLike, format: str | None = None) -> ExportReport:
        """Write the dictionary as edited, or its vectors. The target is replaced atomically."""
        from nearword.store.exports import export

        with self._database.reading() as lexicon:
            return export(lexicon, Path(path), format)

    def sources(self) -> list[Source]:
        with self._database.reading() as lexicon:
            return source_names.sources(lexicon.db)

    @property
    def language(self) -> str | None:
        with self._database.reading() as lexicon:
            return lexicon.language()

    def info(self) -> Info:
        with self._database.reading() as lexicon:
            return info.info(lexicon)

    def verify(self, progress: Progress = no_progress) -> list[str]:
        """The differences from a fresh build, a sentence each: empty when the store is sound."""
        from nearword.store.integrity import verify

        with self._database.reading() as lexicon:
            return verify(lexicon, progress)

    def rebuild(self, progress: Progress = no_progress) -> None:
        """Derive everything afresh from the user's data. Term ids stay, and it is no revision."""
        from nearword.store.integrity import rebuild

        self._refuse_in_batch("rebuild")
        with self._database.writing() as transaction:
            rebuild(transaction, progress)

    def backup(self, path: PathLike) -> None:
        """Copy the store to a new file: the one safe way while it is in use."""
        from nearword.store.integrity import backup

        self._refuse_in_batch("backup")
        with self._database.reading() as lexicon:
            backup(lexicon.db, Path(path).absolute())

    def _bring(
        self, dictionary: Dictionary, origin: object, source: str | None, progress: Progress
    ) -> ImportReport:
        path = source_names.path_of(origin)
        with self._database.writing() as transaction:
            return sources.bring(transaction, dictionary, path, source, progress)

    def _refuse_in_batch(self, method: str) -> None:
        if self._database.transaction:
            raise InputError(f"`{method}` can't be part of a batch. Call it afterwards.")


def read(
    path: PathLike | BinaryIO,
    format: str | None,
    store_language: str | None,
    progress: Progress,
    options: ReadOptions,
) -> Dictionary:
    from nearword import formats

    progress("Reading", 0, None)
    return formats.read(path, format, store_language=store_language, **options)

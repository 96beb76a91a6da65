"""The methods that move data between the store and files."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, TypedDict, Unpack

from nearword.models.bulk import collector_paused
from nearword.models.files import Dictionary, ExportReport, ImportReport, Progress, no_progress
from nearword.models.results import Source
from nearword.store.api.base import PathLike
from nearword.store.api.operations import query
from nearword.store.api.upkeep import Upkeep
from nearword.store.editing import imports, source_names


class ReadOptions(TypedDict, total=False):
    encoding: str | None
    language: str | None
    columns: Sequence[str] | None
    header: bool | None
    skip_bad: bool


class Files(Upkeep):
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
        from nearword.store.queries.exports import export

        with self._database.reading() as lexicon:
            return export(lexicon, Path(path), format)

    @query
    def sources(self) -> list[Source]:
        with self._database.reading() as lexicon:
            return source_names.sources(lexicon.db)

    def _bring(
        self, dictionary: Dictionary, origin: object, source: str | None, progress: Progress
    ) -> ImportReport:
        path = source_names.path_of(origin)
        with self._database.writing() as transaction:
            return imports.bring(transaction, dictionary, path, source, progress)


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

"""The methods that move data between the store and files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from nearword.models.authors import Signature
from nearword.models.files import Dictionary, ExportReport, ImportReport, Progress, no_progress
from nearword.models.results import Source
from nearword.store.api.base import PathLike
from nearword.store.api.operations import query
from nearword.store.api.upkeep import Upkeep
from nearword.store.editing import imports, integrity, source_names


class ReadOptions(Signature, total=False):
    encoding: str | None
    language: str | None
    columns: Sequence[str] | None
    header: bool | None
    separator: str | None
    sheets: Sequence[str] | None
    transpose: bool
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

        Args:
            path: The file, folder or stream. A stream's `name` serves as the file's.
            format: Such as `solr` or `csv`. By default the file's content and name tell it.
            source: The source's name, by default the file's.
            progress: Called as the work advances.
            options: `encoding`, for text that isn't UTF-8; `language`, which also picks one from a
                multilingual file; `skip_bad`, to pass over a few bad lines. For spreadsheets:
                `columns` (headings, or each column's role), `header`, `separator`, `sheets`, and
                `transpose` where each column is a group. `author` and `reason` go to the history.

        Returns:
            What came and went, what was left out, and the first entries as they were read.

        Raises:
            FormatError: The file can't be read, or can be read in more ways than one.
            LimitError: It is past a limit.

        Example:
            >>> store.import_file("words.csv", columns=["word", "synonyms"]).terms_added
            3
        """
        dictionary = read(path, format, self.language, progress, options)
        return self._bring(dictionary, path, source, progress, options)

    def export_file(
        self,
        path: PathLike,
        format: str | None = None,
        *,
        language: str | None = None,
        force: bool = False,
    ) -> ExportReport:
        """Write the dictionary as edited, or its vectors, replacing the target in one step.

        The new file is no more readable than the store.

        Args:
            path: The file. A final `.gz` compresses it.
            format: Such as `solr` or `oxt`. By default the name tells it.
            language: The language to declare, by default the store's. An `.oxt` needs one.
            force: Replace a file even if it isn't an older export in this format.

        Returns:
            The files written, and how much the format couldn't hold.

        Raises:
            FormatError: The format is unknown, or the file can't or mustn't be replaced.

        Example:
            >>> store.export_file("synonyms.txt").format
            'solr'
        """
        from nearword.store.queries.exports import export

        with self._database.reading() as lexicon:
            return export(lexicon, Path(path), format, language, force)

    @query
    def sources(self) -> list[Source]:
        """Each imported file and learned text, and the user's own edits, with what it holds.

        Example:
            >>> [source.name for source in store.sources()]
            ['words.csv']
        """
        with self._database.reading() as lexicon:
            return source_names.sources(lexicon.db)

    def _bring(
        self,
        dictionary: Dictionary,
        origin: object,
        source: str | None,
        progress: Progress,
        signature: Signature | None = None,
    ) -> ImportReport:
        path = source_names.path_of(origin)
        with self._database.writing() as transaction:
            if signature:
                transaction.sign(signature.get("author"), signature.get("reason"))
            if dictionary.weighting and not source_names.sources(transaction.db):
                integrity.set_weighting(transaction, dictionary.weighting, progress)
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
    own: Any = {name: value for name, value in options.items() if name not in ("author", "reason")}
    return formats.read(path, format, store_language=store_language, **own)

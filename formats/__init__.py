"""Files to entries and entries to files. Each format's module is imported when it is needed."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from nearword.formats import detection, table
from nearword.formats.input import InputFile, codec, language_code, unpacked
from nearword.formats.output import Output
from nearword.formats.table import READABLE, SUFFIX_OF, WRITABLE
from nearword.models.bulk import collector_paused
from nearword.models.errors import FormatError, listed
from nearword.models.files import Dictionary, ExportReport

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LINKING = {"group", "list", "rule", "related", "antonym"}  # Only JSON Lines has the other kinds.
_SAMPLE = 3  # entries
_LANGUAGE = re.compile("[a-z]{2,3}")


__all__ = [
    "READABLE",
    "SUFFIX_OF",
    "WRITABLE",
    "english",
    "export_format",
    "read",
    "write",
    "write_vectors",
]


def read(
    source: str | os.PathLike[str] | BinaryIO,
    format: str | None = None,
    *,
    encoding: str | None = None,
    language: str | None = None,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    skip_bad: bool = False,
    store_language: str | None = None,
) -> Dictionary:
    """The content of a file, a WordNet folder or a binary stream, which is left open.

    `store_language` picks among the languages of a multilingual file when `language` doesn't.
    """
    format = format and format.lower()
    if format is not None and format not in READABLE:
        raise FormatError(f"Can't import {format!r}: --format is {listed(READABLE, 'or')}.")
    if encoding is not None and not codec(encoding):
        raise FormatError(f"No encoding {encoding!r}: --encoding takes names such as cp1252.")
    if language is not None and not _LANGUAGE.fullmatch(language_code(language)):
        raise FormatError(f"No language {language!r}: --language takes a code such as en or fr.")
    name = _name(source)
    file = InputFile(
        name,
        encoding=encoding and codec(encoding),
        language=language_code(language) if language else detection.language_in(name),
        store_language=store_language and language_code(store_language),
        columns=columns,
        header=header,
        skip_bad=skip_bad,
    )
    try:
        with collector_paused():
            if not isinstance(source, str | os.PathLike):
                _read_stream(file, source, format)
            elif "\0" in name:
                raise FormatError(f"No file can be named {name!r}.")
            elif Path(source).is_dir():
                _read_folder(file, Path(source), format)
            else:
                file.path = Path(source)
                with Path(source).open("rb") as stream:
                    _read_stream(file, stream, format)
    except OSError as error:
        raise FormatError(f"Can't read {name}: {error.strerror or error}.") from None
    return _finished(file)


def english() -> Dictionary:
    """The built-in dictionary: WordNet 3.0 without its glosses."""
    import zipfile
    from importlib.resources import files

    from nearword.formats.wordnet import read_folder

    file = InputFile("WordNet 3.0", dictionary=Dictionary(language="en", format="wordnet"))
    with (files(__name__) / "data" / "wordnet.zip").open("rb") as data, collector_paused():
        read_folder(file, zipfile.Path(data))
    return file.dictionary


def export_format(path: str | os.PathLike[str], format: str | None = None) -> str:
    """The format to write: `format` if given, else the one that the file's name stands for."""
    name, choices = os.fspath(path), listed(WRITABLE, "or")
    if "\0" in name or not Path(name).name:
        raise FormatError(f"No file can be named {name!r}.")
    named = (row.name for row in table.with_suffix(table.suffix(name)))
    found = format.lower() if format else next(named, None)
    if found is None:
        raise FormatError(f"The name {name} doesn't tell the format. Use --format with {choices}.")
    if found not in WRITABLE:
        raise FormatError(f"Can't export as {found!r}: --format is {choices}.")
    return found


def write(dictionary: Dictionary, path: str | os.PathLike[str], format: str) -> ExportReport:
    """Replace the file at `path` in one step. For word2vec, see `write_vectors`."""
    format = export_format(path, format)
    if format == "word2vec":
        raise FormatError("A word2vec file holds vectors, not entries: use write_vectors.")
    with collector_paused():
        lost: Counter[str] = Counter()
        if format != "jsonl":
            lost.update(f"{e.kind} entries" for e in dictionary.entries if e.kind not in _LINKING)
            kept = [entry for entry in dictionary.entries if entry.kind in _LINKING]
            dictionary = replace(dictionary, entries=kept)
        report: ExportReport = table.writer(format)(dictionary, Output(Path(path), format))
    return replace(report, left_out=report.left_out | lost)


def write_vectors(
    terms: Sequence[str],
    blocks: "Iterable[NDArray[Any]]",
    dimensions: int,
    path: str | os.PathLike[str],
) -> ExportReport:
    """Write a word2vec file: binary if the name ends in `.bin`, else text.

    `blocks` hold one row for each of `terms`, in order, as int8 or floats. Each row is written at
    unit length.
    """
    from nearword.formats import word2vec

    export_format(path, "word2vec")
    return word2vec.write(terms, blocks, dimensions, Output(Path(path), "word2vec"))


def _name(source: str | os.PathLike[str] | BinaryIO) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) and name != "<stdin>" else "standard input"


def _read_stream(file: InputFile, stream: BinaryIO, format: str | None) -> None:
    if isinstance(stream, io.TextIOBase):
        raise file.error(None, "Open the file in binary mode, or pass its path.")
    if format == "wordnet":
        raise file.error(None, "WordNet is read from its folder, the one with data.noun.")
    with unpacked(stream, file.name) as file.stream:
        found = detection.detect(file, format)
        _settle(file, found)
        if found in detection.LOOSE:
            from nearword.formats.plausibility import refuse_nonsense

            refuse_nonsense(file)
        table.reader(found)(file)


def _read_folder(file: InputFile, folder: Path, format: str | None) -> None:
    from nearword.formats.wordnet import read_folder

    if format not in (None, "wordnet"):
        raise file.error(None, f"This is a folder, not a {format} file.")
    _settle(file, "wordnet")
    read_folder(file, folder)


def _settle(file: InputFile, format: str) -> None:
    """Record the format, and refuse the options that it has no use for."""
    file.dictionary.format = format
    for option, value in (("--columns", file.columns), ("--header/--no-header", file.header)):
        if value is not None and format != "csv":
            raise file.error(None, f"{option} is for csv files, and this is read as {format}.")


def _finished(file: InputFile) -> Dictionary:
    dictionary = file.dictionary
    if not dictionary.entries and not dictionary.settings:
        if dictionary.skipped:
            first = dictionary.skipped[0]
            raise file.error(first.line, f"{first.cause} No other part could be read either.")
        raise file.error(None, f"Read as {dictionary.format}, the file holds no terms.")
    dictionary.sample = dictionary.entries[:_SAMPLE]
    code = file.language or language_code(dictionary.language or "")
    dictionary.language = code if _LANGUAGE.fullmatch(code) else None
    return dictionary

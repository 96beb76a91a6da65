"""Reading a file, folder or stream with the reader of its format."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from nearword.formats import detection, table
from nearword.formats.input import InputFile, codec, language_code, unpacked
from nearword.formats.separators import check_lines
from nearword.models.errors import FormatError, listed
from nearword.models.files import Dictionary

Source = str | os.PathLike[str] | BinaryIO

_SAMPLE = 3  # entries
_LANGUAGE = re.compile("[a-z]{2,3}")


def read(
    source: Source,
    format: str | None = None,
    *,
    encoding: str | None = None,
    language: str | None = None,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    sheets: Sequence[str] | None = None,
    transpose: bool = False,
    skip_bad: bool = False,
    store_language: str | None = None,
) -> Dictionary:
    """The content of a file, a WordNet folder or a binary stream, which is left open.

    `store_language` picks among the languages of a multilingual file when `language` doesn't.
    """
    format = format and format.lower()
    if format is not None and format not in table.READABLE:
        choices = listed(table.READABLE, "or", most=50)
        raise FormatError(f"Can't import {format!r}: --format is {choices}.")
    separator = "\t" if separator in ("tab", r"\t") else separator
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise FormatError(f"--separator takes one character, or tab, not {separator!r}.")
    with opened(source, encoding) as file:
        file.language = checked_language(language) if language else detection.language_in(file.name)
        file.tag, file.store_language = language, store_language and language_code(store_language)
        file.columns, file.header, file.separator = columns, header, separator
        file.sheets = [sheets] if isinstance(sheets, str) else sheets
        file.transpose, file.skip_bad, file.guessed = transpose, skip_bad, format is None
        if file.path and file.path.is_dir():
            _read_folder(file, file.path, format)
        else:
            _read_stream(file, format)
    return _finished(file)


@contextmanager
def opened(source: Source, encoding: str | None = None) -> Iterator[InputFile]:
    """The source as a reader takes it. A folder gets an empty stream."""
    if encoding is not None and not codec(encoding):
        raise FormatError(f"No encoding {encoding!r}: --encoding takes names such as cp1252.")
    file = InputFile(_name(source), encoding=encoding and codec(encoding))
    if "\0" in file.name:
        raise FormatError(f"No file can be named {file.name!r}.")
    try:
        if not isinstance(source, str | os.PathLike):
            if isinstance(source, io.TextIOBase):
                raise file.error(None, "Open the file in binary mode, or pass its path.")
            with unpacked(source, file.name) as file.stream:
                yield file
            return
        file.path = Path(source)
        if file.path.is_dir():
            yield file
            return
        with file.path.open("rb") as stream, unpacked(stream, file.name) as file.stream:
            yield file
    except OSError as error:
        raise FormatError(f"Can't read {file.name}: {error.strerror or error}.") from None


def checked_language(tag: str) -> str:
    if not _LANGUAGE.fullmatch(code := language_code(tag)):
        raise FormatError(f"No language {tag!r}: --language takes a code such as en or fr.")
    return code


def _name(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) and name != "<stdin>" else "standard input"


def _read_stream(file: InputFile, format: str | None) -> None:
    if format == "wordnet":
        raise file.error(None, "WordNet is read from its folder, the one with data.noun.")
    _set_format(file, found := detection.detect(file, format))
    if found == "solr":
        check_lines(file, ",|=>")
    table.reader(found)(file)


def _read_folder(file: InputFile, folder: Path, format: str | None) -> None:
    found = format or ("prolog" if (folder / "wn_s.pl").is_file() else "wordnet")
    if found not in ("wordnet", "prolog"):
        raise file.error(None, f"This is a folder, not a {format} file.")
    _set_format(file, found)
    if found == "wordnet":
        table.reader(found)(file, folder)
    else:
        from nearword.formats.prolog import read_all

        read_all(file, _parts(file, sorted(folder.glob("wn_*.pl"))))


def _parts(whole: InputFile, paths: list[Path]) -> Iterator[InputFile]:
    for path in paths:
        with opened(path) as part:
            yield replace(whole, name=part.name, stream=part.stream)


def _set_format(file: InputFile, format: str) -> None:
    """Record the format, and refuse the options that it has no use for."""
    file.dictionary.format = format
    useless = {"--sheet"} if format == "csv" else {"--separator"}
    for option in file.sheet_options():
        if format not in table.SHEETS or option in useless:
            kind = {"--sheet": "workbooks", "--separator": "csv files"}.get(option, "spreadsheets")
            raise file.error(None, f"{option} is for {kind}, and this is read as {format}.")


def _finished(file: InputFile) -> Dictionary:
    dictionary = file.dictionary
    file.refuse_bad(finished=True)
    if not dictionary.entries and not dictionary.settings:
        without = f" Left out: {listed(dictionary.left_out)}." if dictionary.left_out else ""
        raise file.error(None, f"Read as {dictionary.format}, the file holds no terms.{without}")
    dictionary.sample = dictionary.entries[:_SAMPLE]
    code = file.language or language_code(dictionary.language or "")
    dictionary.language = code if _LANGUAGE.fullmatch(code) else None
    return dictionary

"""Files to entries and entries to files. Each format's module is imported when it is needed."""

import gc
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from nearword.formats import detection
from nearword.formats.reading import Reading, codec, language_code, unpacked
from nearword.models.errors import FormatError, listed
from nearword.models.files import Dictionary

READABLE = ("mythes", "wordnet", "solr", "csv", "openthesaurus", "lmf", "skos", "jsonl")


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
    if language is not None and not re.fullmatch("[a-z]{2,3}", language_code(language)):
        raise FormatError(f"No language {language!r}: --language takes a code such as en or fr.")
    name = _name(source)
    reading = Reading(
        name,
        encoding=encoding and codec(encoding),
        language=language_code(language) if language else detection.language_in(name),
        store_language=store_language and language_code(store_language),
        columns=columns,
        header=header,
        skip_bad=skip_bad,
    )
    try:
        with _collector_paused():
            if not isinstance(source, str | os.PathLike):
                _read_stream(reading, source, format)
            elif "\0" in name:
                raise FormatError(f"No file can be named {name!r}.")
            elif Path(source).is_dir():
                _read_folder(reading, Path(source), format)
            else:
                with Path(source).open("rb") as stream:
                    _read_stream(reading, stream, format)
    except OSError as error:
        raise FormatError(f"Can't read {name}: {error.strerror or error}.") from None
    return _finished(reading)


def english() -> Dictionary:
    """The built-in dictionary: WordNet 3.0 without its glosses."""
    import zipfile
    from importlib.resources import files

    from nearword.formats.wordnet import read_folder

    reading = Reading("WordNet 3.0", dictionary=Dictionary(language="en", format="wordnet"))
    with (files(__name__) / "data" / "wordnet.zip").open("rb") as file, _collector_paused():
        read_folder(reading, zipfile.Path(file))
    return reading.dictionary


def _name(source: str | os.PathLike[str] | BinaryIO) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) and name != "<stdin>" else "standard input"


def _read_stream(reading: Reading, stream: BinaryIO, format: str | None) -> None:
    if isinstance(stream, io.TextIOBase):
        raise reading.error(None, "Open the file in binary mode, or pass its path.")
    if format == "wordnet":
        raise reading.error(None, "WordNet is read from its folder, the one with data.noun.")
    with unpacked(stream, reading.name) as reading.stream:
        found = detection.detect(reading, format)
        _settle(reading, found)
        import_module(f"{__name__}.{found}").read(reading)


def _read_folder(reading: Reading, folder: Path, format: str | None) -> None:
    from nearword.formats.wordnet import read_folder

    if format not in (None, "wordnet"):
        raise reading.error(None, f"This is a folder, not a {format} file.")
    _settle(reading, "wordnet")
    read_folder(reading, folder)


def _settle(reading: Reading, format: str) -> None:
    """Record the format, and refuse the options that it has no use for."""
    reading.dictionary.format = format
    for option, value in (("--columns", reading.columns), ("--header/--no-header", reading.header)):
        if value is not None and format != "csv":
            raise reading.error(None, f"{option} is for csv files, and this is read as {format}.")


def _finished(reading: Reading) -> Dictionary:
    dictionary = reading.dictionary
    if not dictionary.entries and not dictionary.settings:
        if dictionary.skipped:
            first = dictionary.skipped[0]
            raise reading.error(first.line, f"{first.cause} No other part could be read either.")
        raise reading.error(None, f"Read as {dictionary.format}, the file holds no terms.")
    dictionary.language = reading.language or dictionary.language
    return dictionary


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Entries form no cycles, and looking for some among them would double a reader's time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()

"""Writing a dictionary or its vectors with the writer of a format."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nearword.formats import table
from nearword.formats.output import Output
from nearword.formats.reader import opened, read
from nearword.models.entries import Entry
from nearword.models.errors import FormatError, NearwordError, listed
from nearword.models.files import Dictionary, ExportReport
from nearword.models.records import from_record, to_record

if TYPE_CHECKING:
    from numpy.typing import NDArray

LINKING = ("group", "list", "rule", "related", "antonym")  # Only JSON Lines has the other kinds.
# How a file starts that has no mark in the table, if it is what an export in the format writes.
_EXPORTED = {
    "mythes": r"[\w-]+\n\d+\n(?:.*\|\d+\n|$)|UTF-8\n$",  # An index, or an empty thesaurus.
    "solr": r"# Solr synonyms, written by Nearword",
    "csv": r"(?:\w+[,\t])*term 1[,\t]term 2",
    "elasticsearch": r'\s*\{\s*"synonyms_set"',
    "postgres-ths": r"#.*written by Nearword",
    "word2vec": r"\d+ \d+\n",
}


def export_format(path: str | os.PathLike[str], format: str | None = None) -> str:
    """The format to write: `format` if given, else the one that the file's name stands for."""
    name, choices = os.fspath(path), listed(table.WRITABLE, "or", most=50)
    if "\0" in name or not Path(name).name:
        raise FormatError(f"No file can be named {name!r}.")
    named = sorted(table.with_suffix(table.suffix(name)), key=lambda row: not row.writer)
    found = format.lower() if format else named[0].name if named else None
    if found is None:
        raise FormatError(f"The name {name} doesn't tell the format. Use --format with {choices}.")
    if found not in table.WRITABLE:
        raise FormatError(f"Can't export as {found!r}: --format is {choices}.")
    return found


def write(
    dictionary: Dictionary,
    path: str | os.PathLike[str],
    format: str,
    *,
    force: bool = False,
    like: Path | None = None,
) -> ExportReport:
    """Replace the file at `path` in one step. For word2vec, see `write_vectors`.

    Without `force`, only an older file of this format is replaced. The new one is no more
    readable than the file `like`.
    """
    format, entries = export_format(path, format), dictionary.entries
    if format == "word2vec":
        raise FormatError("A word2vec file holds vectors, not entries: use write_vectors.")
    lost: Counter[str] = Counter()
    if format != "jsonl":
        lost.update(f"{entry.kind} entries" for entry in entries if entry.kind not in LINKING)
        dictionary = replace(dictionary, entries=[e for e in entries if e.kind in LINKING])
    if format in table.FROM_RECORDS:
        records = ((entry.id, entry.source, to_record(entry)) for entry in dictionary.entries)
        report = write_records(records, dictionary, path, format, force=force, like=like)
    else:
        report = table.writer(format)(dictionary, _output(path, format, force, like, entries))
    return replace(report, left_out=report.left_out | lost)


def write_records(
    records: table.Records,
    dictionary: Dictionary,
    path: str | os.PathLike[str],
    format: str,
    *,
    force: bool = False,
    like: Path | None = None,
) -> ExportReport:
    """`write`, with records of the `LINKING` kinds in place of the dictionary's entries."""
    writer: Callable[..., ExportReport] = table.writer(format)
    if format in table.FROM_RECORDS:
        return writer(records, dictionary, _output(path, format, force, like, []))
    entries = [from_record(record, source, id) for id, source, record in records]
    return writer(replace(dictionary, entries=entries), _output(path, format, force, like, entries))


def write_vectors(
    terms: Sequence[str],
    blocks: "Iterable[NDArray[Any]]",
    dimensions: int,
    path: str | os.PathLike[str],
    *,
    force: bool = False,
    like: Path | None = None,
) -> ExportReport:
    """Write a word2vec file: binary if the name ends in `.bin`, else text.

    `blocks` hold one row for each of `terms`, in order, as int8 or floats. Each row is written at
    unit length.
    """
    from nearword.formats import word2vec

    output = _output(path, export_format(path, "word2vec"), force, like, [])
    return word2vec.write(terms, blocks, dimensions, output)


def _output(
    path: str | os.PathLike[str], format: str, force: bool, like: Path | None, entries: list[Entry]
) -> Output:
    return Output(Path(path), format, like, None if force else partial(_is_older, format, entries))


def _is_older(format: str, entries: list[Entry], path: Path) -> bool:
    """Whether the file at `path` is in this format, and so an older version of the export.

    Notes with a comma in each line pass for Solr, and many a table for a sheet of synonyms. So
    where a format has no mark, the file must also have a term in common with the export.
    """
    try:
        with opened(path) as file:
            head = file.head()
        if not head or table.marked(head) == format:
            return True
        if format in _EXPORTED and re.match(_EXPORTED[format], head):
            return True
        if format not in ("solr", "csv", "xlsx", "oxt", "postgres-syn", "postgres-ths"):
            return False
        old = read(path, format).entries
    except NearwordError:
        return False
    known = {key for entry in old if entry.keys[1:] for key in entry.keys}
    return format == "oxt" or any(not known.isdisjoint(entry.keys) for entry in entries)

"""Sheets saved as text, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from nearword.formats.columns import Row, odd_columns
from nearword.formats.headings import is_header, sounds_like_header
from nearword.formats.input import FENCE, InputFile
from nearword.formats.output import Output
from nearword.formats.sheet import SAMPLE, export_rows, read_rows, trimmed
from nearword.formats.table import suffix
from nearword.models import limits
from nearword.models.errors import LimitError, listed
from nearword.models.files import Dictionary, ExportReport
from nearword.models.spreadsheets import inert, restored

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)  # Excel's.
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')


def read(file: InputFile) -> None:
    file.separator = file.separator or _separator(file)
    read_rows(file, _rows(file, file.separator))


def is_table(head: str) -> bool:
    """Whether text shows signs of a spreadsheet that a Solr or OpenThesaurus file would lack."""
    if _DECLARED.match(head) or re.search(r'(?m)(?:^|[,;])"[^"\n]+"(?:[,;]|$)', head):
        return True
    if re.search(r"(?m)^#|=>|\\,", head):
        return False
    for mark in ",;":
        rows = _sample(head, mark)
        if any(map(is_header, rows[:11])):
            return True
        tight = ", " not in head.lstrip().partition("\n")[0]  # `right, correct` is Solr's style.
        if tight and any(row[1:] and sounds_like_header(row) for row in rows[:1]):
            return True
        spaced = mark == "," and re.search(r"\d, |, \d", head)  # Solr's `2, two`.
        odd = [] if spaced or len(rows) < 3 else odd_columns(rows).values()
        if any(role in ("pos", "relation", "id") for _, role in odd):
            return True
    return False


def _sample(head: str, separator: str) -> list[list[str]]:
    """The first rows that hold anything. A head is too short for any cell to be too long."""
    rows = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
    return [cells for row in islice(rows, SAMPLE) if (cells := trimmed(row))]


def _separator(file: InputFile) -> str:
    """The mark that splits the most rows. A header or the file's name breaks a tie."""
    head = file.head()
    if declared := _DECLARED.match(head):
        return declared[1]
    bare = re.sub(r'(?m)(?:^|(?<=[\t;,| ]))"(?:[^"]|"")*+"(?=[\t;,| ]|$)', "x", head)
    lines = [line for line in bare.split("\n") if line.strip(" \t;,|")][:SAMPLE]
    split = {mark: sum(mark in line.strip(" \t;,|") for line in lines) for mark in _SEPARATORS}
    most = max(split.values())
    if split["\t"] and (suffix(file.name) == ".tsv" or split["\t"] == most):
        return "\t"
    best = [mark for mark in _SEPARATORS if split[mark] == most]
    headed = [mark for mark in best if any(map(is_header, _sample(head, mark)[:11]))]
    if most and len(headed or best) > 1:
        marks = [f"{mark!r}" for mark in best]
        raise file.error(
            1,
            f"Both {listed(marks)} split as many rows, so either may be the separator. Name the "
            f"one between columns, as in --separator {marks[0]}.",
        )
    return max(headed or best, key=lambda mark: (bare.count(mark), mark == ","))


def _rows(file: InputFile, separator: str) -> Iterator[Row]:
    lines, at, tidy = list(file.lines()), 0, True
    while at < len(lines):
        number, line = lines[at]
        cells, taken = line.split(separator), 1
        if '"' in line:
            # After one stray quotation mark no cell may span lines, which keeps the work linear.
            record = _quoted(file, lines, at, len(lines) if tidy else at + 1, separator)
            if record:
                cells, taken = record
            elif separator == "\t":  # Few programs quote between tabs, so the marks are text.
                tidy = False
            elif line.count('"') % 2 or len(line) > csv.field_size_limit():
                file.bad(number, "A quotation mark opens here and is never closed.")
                cells, tidy = [], False
            else:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        at += taken
        cells = trimmed(map(restored, cells) if "'" in line or taken > 1 else cells)
        wrapping = FENCE.fullmatch(line) or (number == 1 and _DECLARED.match(line))
        if cells and not wrapping:
            yield number, cells


def _quoted(
    file: InputFile, lines: list[tuple[int, str]], start: int, end: int, separator: str
) -> tuple[list[str], int] | None:
    """The cells of the record at `start`, and how many lines it takes. None if it is misquoted."""

    def texts() -> Iterator[str]:
        size = 0
        for at in range(start, end):
            if (size := size + len(lines[at][1])) > limits.LINE_BYTES:
                cause = f"The limit on row length is {limits.LINE_BYTES:,}."
                raise file.error(lines[start][0], LimitError(cause))
            yield lines[at][1].rstrip(" ") + "\n"

    parser = csv.reader(texts(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(parser)
    except csv.Error:
        return None
    swallowed = separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells)
    return None if swallowed else (cells, parser.line_num)


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    table, lost = export_rows(dictionary.entries)
    separator, width = "\t" if suffix(output.path.name) == ".tsv" else ",", len(table[0])
    lines = [
        f"{separator.join(map(_cell, row))}{separator * (width - len(row))}\r" for row in table
    ]
    lines[0] = f"\ufeff{lines[0]}"  # Without the mark, Excel garbles accents.
    output.write_lines(lines)
    return output.report(len(table) - 1, lost)


@lru_cache(1 << 17)
def _cell(text: str) -> str:
    """Quoted if it holds any separator, since a spreadsheet may be set to another than ours."""
    text = inert(text.replace("\t", " "))  # Only a note may hold a tab.
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text

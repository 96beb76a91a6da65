"""Commands that read a column of terms from standard input, and print CSV."""

import codecs
import csv
import re
import sys
from collections.abc import Iterable, Sequence
from math import isnan

from nearword.interfaces.cli.app import Run
from nearword.interfaces.cli.output import counted, printable
from nearword.models.errors import InputError, listed
from nearword.models.spreadsheets import inert

STANDARD_INPUT = "-"


def neighbors(run: Run, k: int, among: list[str] | None, offensive: bool) -> None:
    terms = _terms()
    found = run.store.neighbors_many(terms, k, among, offensive=offensive)
    columns = {name: column.tolist() for name, column in found.items()}
    run.show(columns, lambda: _print_csv(list(columns), zip(*columns.values(), strict=True)))
    answered = set(columns["query"])
    _say_missed("No neighbours", [term for term in terms if term not in answered])


def similarities(run: Run) -> None:
    pairs = _pairs()
    found = run.store.similarities(pairs)
    rows = [(a, b, value) for (a, b), value in zip(pairs, found.tolist(), strict=True)]
    run.show(found, lambda: _print_csv(("a", "b", "similarity"), rows))
    _say_missed("No similarity", [f"{a}/{b}" for a, b, value in rows if isnan(value)])


def vectors(run: Run) -> None:
    terms = _terms()
    found = run.store.vectors(terms)
    rows = ((term, *vector.tolist()) for term, vector in zip(terms, found, strict=True))
    run.show(found, lambda: _print_csv(("term", *map(str, range(found.shape[1]))), rows))
    _say_missed("No vector", [t for t, row in zip(terms, found, strict=True) if isnan(row[0])])


def _lines() -> list[str]:
    data = sys.stdin.buffer.read()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} of the input is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError("The input holds NUL bytes, so it is no text. Save it as UTF-8.")
    return re.split("\r\n?|\n", text)


def _terms() -> list[str]:
    return [term for line in _lines() if (term := line.strip())]


def _pairs() -> list[list[str]]:
    """Two terms on each line, with a tab, a semicolon or a comma between them."""
    lines = {number: line for number, line in enumerate(_lines(), 1) if line.strip()}
    mark = next((mark for mark in "\t;" if mark in next(iter(lines.values()), "")), ",")
    pairs = []
    for number, line in lines.items():
        try:
            (cells,) = csv.reader([line], delimiter=mark, skipinitialspace=True)
            a, b = cells if any(cells[2:]) else cells[:2]
        except (csv.Error, ValueError):
            raise InputError(
                f"Line {number} of the input is not two terms with a tab or comma between them."
            ) from None
        pairs.append([a.strip(), b.strip()])
    return pairs


def _print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def written(value: object) -> object:
        if isinstance(value, float):
            return "" if isnan(value) else f"{value:.6g}"
        return inert(printable(value)) if isinstance(value, str) else value

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(written, row) for row in rows)


def _say_missed(what: str, texts: list[str]) -> None:
    if texts:
        message = f"{what} for {counted(len(texts), 'line')}: {listed(texts, most=5)}."
        print(printable(message), file=sys.stderr)

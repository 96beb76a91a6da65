"""The command that runs SQL."""

import codecs
import csv
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, islice
from typing import Annotated, Any

import orjson
import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.output import say, table
from nearword.interfaces.cli.queries import ASK
from nearword.models.errors import InputError
from nearword.models.spreadsheets import inert
from nearword.store.api.sql import RowStream

_PAGE = 2000  # Rows that are printed together. A table's columns are as wide as these need.


@command(ASK)
def sql(
    run: Run,
    query: Annotated[str, typer.Argument(help="The statements, or - for standard input.")],
    params: Annotated[list[str] | None, typer.Argument(help="A value for each ?.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Run SQL, with neighbors(), similarity() and the other functions."""
    with run.store.stream_sql(_piped() if query == "-" else query, params or ()) as rows:
        if run.json:
            _print_json(rows)
        elif not rows.columns:
            say(f"Done in {run.store.path}")
        elif as_csv:
            _print_csv(rows)
        else:
            _print_table(rows)


def _piped() -> str:
    """UTF-8 whatever the console's code page, or the UTF-16 that Windows PowerShell saves."""
    if sys.stdin.isatty():
        return sys.stdin.read()
    data = sys.stdin.buffer.read()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} of the SQL is not UTF-8. Save it as UTF-8.") from None


def _pages(rows: RowStream) -> Iterator[list[tuple[Any, ...]]]:
    rest = iter(rows)
    return iter(lambda: list(islice(rest, _PAGE)), [])


def _print_table(rows: RowStream) -> None:
    pages = _pages(rows)
    for page in chain([next(pages, [])], pages):
        table(rows.columns, page, "No rows.", numbers=".15g")


def _print_csv(rows: RowStream) -> None:
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows(map(_for_csv, row) for row in chain([rows.columns], rows))


def _for_csv(value: object) -> object:
    if isinstance(value, bytes):
        return value.hex()
    return inert(value) if isinstance(value, str) else value


def _print_json(rows: RowStream) -> None:
    # A JSON object can't repeat a key, as the columns of a join may.
    names = [f"{n}:{at}" if n in rows.columns[:at] else n for at, n in enumerate(rows.columns)]
    out, opening = sys.stdout.buffer, b"["
    for page in _pages(rows):
        objects = [dict(zip(names, row, strict=True)) for row in page]
        out.write(opening + orjson.dumps(objects, bytes.hex, orjson.OPT_INDENT_2)[1:-2])
        opening = b","
    out.write(b"[]\n" if opening == b"[" else b"\n]\n")

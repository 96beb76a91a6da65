"""The command that runs SQL."""

import csv
import sys
from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.output import say, table
from nearword.interfaces.cli.queries import ASK
from nearword.models.spreadsheets import inert


@command(ASK)
def sql(
    run: Run,
    query: Annotated[str, typer.Argument(help="The statements, or - for standard input.")],
    params: Annotated[list[str] | None, typer.Argument(help="A value for each ?.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Run SQL, with neighbors(), similarity() and the other functions."""
    rows = run.store.sql(sys.stdin.read() if query == "-" else query, params or ())
    # A JSON object can't repeat a key, as the columns of a join may.
    names = [f"{n}:{at}" if n in rows.columns[:at] else n for at, n in enumerate(rows.columns)]

    def as_table() -> None:
        if not names:
            say(f"Done in {run.store.path}")
        elif as_csv:
            csv.writer(sys.stdout, lineterminator="\n").writerows(
                map(_for_csv, row) for row in (rows.columns, *rows)
            )
        else:
            table(rows.columns, rows, "No rows.", numbers=".15g")

    run.show([dict(zip(names, row, strict=True)) for row in rows], as_table)


def _for_csv(value: object) -> object:
    if isinstance(value, bytes):
        return value.hex()
    return inert(value) if isinstance(value, str) else value

"""The command that draws a map."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, Term, command
from nearword.interfaces.cli.output import say
from nearword.interfaces.cli.queries import ASK, By, Offensive, Without, say_taken
from nearword.models.errors import FormatError, InputError


@command(ASK, "map")
def map_(
    run: Run,
    term: Term,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="Default: standard output.", metavar="FILE.svg"),
    ] = None,
    k: Annotated[int, typer.Option("-k", "--k", help="At most this many terms.")] = 60,
    method: By = "exact",
    without: Without = None,
    width: Annotated[int, typer.Option(help="At most this many pixels across.")] = 960,
    offensive: Offensive = False,
) -> None:
    """Draw a term's senses as SVG. JSON gives the positions."""
    from nearword.interfaces.drawing import svg

    if output and output.suffix.lower() != ".svg":  # A slip could overwrite a store or a text.
        raise InputError(f"The map is SVG, so its file's name ends in .svg, unlike {output}.")
    found = run.store.map(term, k, method, without or (), width=width, offensive=offensive)
    say_taken(run, term)
    picture = svg(found).encode()
    if output:
        try:
            output.write_bytes(picture)
        except OSError as error:
            raise FormatError(f"Can't write {output}: {error.strerror}.") from None
    run.show(found, lambda: say(f"Wrote {output}") if output else sys.stdout.buffer.write(picture))

"""Commands that serve a store over HTTP, and draw its maps."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, Term, command
from nearword.interfaces.cli.output import say
from nearword.interfaces.cli.queries import ASK, By, Without
from nearword.models.errors import FormatError, InputError

SERVE = "Serve"


@command(SERVE)
def serve(
    run: Run,
    host: Annotated[str, typer.Option(help="Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes a free one.", min=0, max=65535)] = 8000,
    token: Annotated[
        str | None, typer.Option(help="A secret that clients must send.", envvar="NEARWORD_TOKEN")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(help="Let this site or plug-in use the API. Repeatable.", metavar="ORIGIN"),
    ] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="Refuse all edits.")] = False,
) -> None:
    """Serve the HTTP API and its page."""
    from nearword.interfaces.http import guard, server

    policy = guard.Policy(token, tuple(map(guard.checked_origin, allow_origin or ())), read_only)
    with server.listen(host, port, policy) as listener:
        store, url = run.store, server.url_of(listener)
        run.show(
            {"store": str(store.path), "url": url, "read_only": read_only},
            lambda: say(f"Serving {store.path}{', read-only,' * read_only} at {url}"),
        )
        sys.stdout.flush()
        server.serve(store, policy, listener)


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
) -> None:
    """Draw a term's senses as SVG. JSON gives the positions."""
    from nearword.interfaces.drawing import svg

    if output and output.suffix.lower() != ".svg":  # A slip could overwrite a store or a text.
        raise InputError(f"The map is SVG, so its file's name ends in .svg, unlike {output}.")
    found = run.store.map(term, k, method, without or (), width=width)
    picture = svg(found).encode()
    if output:
        try:
            output.write_bytes(picture)
        except OSError as error:
            raise FormatError(f"Can't write {output}: {error.strerror}.") from None
    run.show(found, lambda: say(f"Wrote {output}") if output else sys.stdout.buffer.write(picture))

"""Commands that serve a store over HTTP."""

import sys
from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.output import say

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

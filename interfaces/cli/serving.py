"""Commands that serve a store over HTTP, and let people in."""

import sys
from ipaddress import ip_network
from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.model_option import ModelOption
from nearword.interfaces.cli.output import printable, say, table
from nearword.interfaces.http.policy import (
    GUEST_READS,
    GUEST_REQUESTS,
    LOCK_TIMEOUT,
    TIME_LIMIT,
    Policy,
    checked_origin,
)
from nearword.models.authors import author_or_default
from nearword.models.errors import InputError, listed
from nearword.store.editing.tokens import new_secret
from nearword.store.store import Store

SERVE = "Serve"

Name = Annotated[str, typer.Argument(help="A person's name.", show_default=False)]


@command(SERVE)
def serve(
    run: Run,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes a free one.", min=0, max=65535)] = 8000,
    token: Annotated[
        str | None,
        typer.Option(help="Your own secret. Default: a new one.", envvar="NEARWORD_TOKEN"),
    ] = None,
    author: Annotated[str | None, typer.Option(help="Your name, for your own token.")] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Let anyone read and request, without a token.")
    ] = False,
    read_only: Annotated[bool, typer.Option("--read-only", help="Refuse all edits.")] = False,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(help="Let this site or plug-in use the API. Repeatable.", metavar="ORIGIN"),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(help="Believe X-Forwarded-For from here. Repeatable.", metavar="ADDRESS"),
    ] = None,
    time_limit: Annotated[float, typer.Option(help="Seconds for a query.", min=0.1)] = TIME_LIMIT,
    model: ModelOption = None,
) -> None:
    """Serve the HTTP API and its page."""
    from nearword.interfaces.http import server

    with (
        server.listen(host, port) as listener,
        Store.open(run.store.path, timeout=LOCK_TIMEOUT) as store,
    ):
        run.store.close()
        named, url = store.tokens(), server.url_of(listener)
        made = None if token is not None or any(t.role == "editor" for t in named) else new_secret()
        policy = Policy(
            made or token,
            author_or_default(author),
            tuple(map(checked_origin, allow_origin or ())),
            tuple(map(_checked_network, proxy or ())),
            read_only,
            public,
            time_limit,
        )

        address = f"{url}#token={made}" if made else url

        def as_text() -> None:
            say(f"Serving {store.path}{', read-only,' * read_only} at {address}")
            if named:
                say(f"There are tokens for {listed(f'{t.name} ({t.role})' for t in named)}.")
            if public:
                requests = "" if read_only else f" and make {GUEST_REQUESTS} requests"
                say(f"Anyone at {url} may read {GUEST_READS} times{requests} a minute.")

        facts = {
            "url": url,
            "page": address,
            "token": made,
            "read_only": read_only,
            "public": public,
        }
        run.show({"store": str(store.path), **facts}, as_text)
        sys.stdout.flush()
        if model:
            store.use_model(model, then=_report_model)
        server.serve(store, policy, listener)


@command(SERVE)
def tokens(run: Run) -> None:
    """Who has a token for `serve`."""
    found = run.store.tokens()
    rows = ((each.name, each.role, f"{each.time.astimezone():%Y-%m-%d}") for each in found)
    run.show(found, lambda: table(("name", "role", "since"), rows, "No tokens. See `add-token`."))


@command(SERVE)
def add_token(
    run: Run,
    name: Name,
    role: Annotated[str, typer.Argument(help="reader, requester or editor.", show_default=False)],
) -> None:
    """Let someone use the server. Their secret is shown once."""
    secret = run.store.add_token(name, role)  # type: ignore[arg-type]

    def as_text() -> None:
        say(secret)
        print(printable(f"Give {name} the page's address with #token={secret}"), file=sys.stderr)

    run.show({"name": name, "role": role, "token": secret}, as_text)


@command(SERVE)
def revoke_token(run: Run, name: Name) -> None:
    """End someone's token, on running servers too."""
    run.store.revoke_token(name)
    run.show({"name": name}, lambda: say(f"Revoked the token of {name}."))


def _checked_network(text: str) -> str:
    try:
        return str(ip_network(text))
    except ValueError:
        raise InputError(
            f"{text!r} is no address or network, like 127.0.0.1 or 10.0.0.0/8."
        ) from None


def _report_model(error: BaseException | None) -> None:
    told = f"Going on without the model. {error}" if error else "The language model is ready."
    print(printable(told), file=sys.stderr)

"""Commands by which an editor decides on requests and proposals."""

import sys
from dataclasses import asdict
from typing import Annotated, Any

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.diffs import show_diff
from nearword.interfaces.cli.edits import REVIEW
from nearword.interfaces.cli.output import say, table
from nearword.models.errors import InputError, NotFoundError
from nearword.models.history import Diff
from nearword.models.team import Request

Editor = Annotated[
    str | None, typer.Option("--author", help="Default: NEARWORD_AUTHOR, else your login name.")
]


@command(REVIEW)
def requests(
    run: Run,
    id: Annotated[int | None, typer.Argument(help="Show this one, with its diff.")] = None,
    state: Annotated[str, typer.Option(help="open, accepted, rejected or all.")] = "open",
    author: Annotated[str | None, typer.Option(help="Only this person's.")] = None,
    limit: Annotated[int | None, typer.Option(help="How many.")] = None,
) -> None:
    """The edits that wait for an editor."""
    if id is not None:
        request = _numbered(run, id)
        diff = run.store.request_diff(id) if request.state == "open" else None
        run.show({**asdict(request), "diff": diff}, lambda: _show(request, diff))
        return
    chosen: Any = state
    found = run.store.requests(chosen, author, limit)
    rows = (
        (r.id, f"{r.time.astimezone():%Y-%m-%d}", r.author, r.summary, r.reason, _decision(r))
        for r in found
    )
    headers = "request", "date", "author", "change", "reason", ""
    run.show(found, lambda: table(headers, rows, "No requests."))


@command(REVIEW)
def accept(
    run: Run,
    id: Annotated[int, typer.Argument(help="As `requests` shows it.", show_default=False)],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")] = False,
    author: Editor = None,
) -> None:
    """Show a request's diff, and make its edits."""
    diff = run.store.request_diff(id)
    if not run.json:
        _show(_numbered(run, id), diff)
        if sys.stdin.isatty() and not yes:
            typer.confirm("Accept it?", abort=True)
    change = run.store.accept(id, author=author)
    outcome = f"as revision {change.revision}" if change.revision else "with nothing left to change"
    run.show({**asdict(change), "diff": diff}, lambda: say(f"Accepted request {id}, {outcome}."))


@command(REVIEW)
def reject(
    run: Run,
    subject: Annotated[list[str], typer.Argument(metavar="ID | A B", show_default=False)],
    reason: Annotated[str | None, typer.Option(help="Why. A request needs one.")] = None,
    author: Editor = None,
) -> None:
    """Turn down a request, or keep `propose` from offering a pair again."""
    match subject:
        case [id] if id.isdecimal():
            request = run.store.reject(int(id), reason or "", author=author)
            run.show(request, lambda: say(f"Rejected request {request.id}: {request.summary}"))
        case [a, b]:
            change = run.store.reject_proposal(a, b, author=author, reason=reason)
            run.show(change, lambda: say(change.summary or "That proposal is already rejected."))
        case _:
            raise InputError("Give a request's number, or the two terms of a proposal.")


def _numbered(run: Run, id: int) -> Request:
    for request in run.store.requests("all"):
        if request.id == id:
            return request
    raise NotFoundError(f"No request {id}. `requests` lists them.")


def _show(request: Request, diff: Diff | None) -> None:
    say(f"Request {request.id}, by {request.author}: {request.summary}")
    say(*filter(None, (request.reason and f"Reason: {request.reason}", _decision(request))))
    for call in request.edits:  # A diff has no labels or notes, and a summary is cut short.
        say(f"  {call.name}({', '.join(f'{n}={v!r}' for n, v in call.arguments.items() if v)})")
    if diff:
        show_diff(diff)


def _decision(request: Request) -> str:
    if request.state == "open":
        return ""
    return f"{request.state} by {request.reviewer}" + (
        f": {request.reply}" if request.reply else ""
    )

"""Commands that look back on the edits."""

from typing import Annotated

import typer

from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.edits import EDIT, REVIEW, DryRun, perform, show_shifts
from nearword.interfaces.cli.output import say, table


@command(EDIT)
def undo(
    run: Run,
    revision: Annotated[int | None, typer.Argument(help="Default: the latest edit.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Reverse a revision."""
    perform(run, lambda: run.store.undo(revision), dry_run)


@command(REVIEW)
def history(run: Run, limit: Annotated[int, typer.Option(help="How many.")] = 50) -> None:
    """The revisions, latest first."""
    found = run.store.history(limit)
    rows = (
        (r.revision, f"{r.time.astimezone():%Y-%m-%d %H:%M:%S}", r.summary, "undone" * r.undone)
        for r in found
    )
    run.show(found, lambda: table(("revision", "time", "change", ""), rows, "No revisions yet."))


@command(REVIEW)
def drift(
    run: Run,
    term: Term,
    start: Annotated[
        str | None, typer.Argument(help="A revision, date or time. Default: as first imported.")
    ] = None,
    end: Annotated[str | None, typer.Argument(help="Likewise. Default: now.")] = None,
    k: K = 20,
) -> None:
    """How a term's neighbours changed between two revisions or dates."""
    found = run.store.drift(term, start, end, k)

    def as_text() -> None:
        say(f"{found.term}, from revision {found.start} to {found.end}:")
        show_shifts(found)

    run.show(found, as_text)

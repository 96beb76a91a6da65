"""Commands that look back on the edits."""

from pathlib import Path
from typing import Annotated

import typer

from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.diffs import show_diff
from nearword.interfaces.cli.edits import EDIT, REVIEW, DryRun, perform, show_shifts
from nearword.interfaces.cli.output import say, table
from nearword.models.errors import InputError
from nearword.models.history import MEGABYTES, Revision
from nearword.models.terms import term_key
from nearword.store.api.history import diff_files
from nearword.store.editing.history import parsed_moment

Megabytes = Annotated[int, typer.Option(help="The most memory for rebuilding the past.")]


@command(EDIT, edits=True)
def undo(
    run: Run,
    revision: Annotated[int | None, typer.Argument(help="Default: your latest edit.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Reverse a revision."""
    perform(run, lambda: run.store.undo(revision, **run.signature), dry_run)


@command(REVIEW)
def history(
    run: Run,
    limit: Annotated[int, typer.Option(help="How many.")] = 50,
    author: Annotated[str | None, typer.Option(help="Only this person's.")] = None,
    term: Annotated[str | None, typer.Option(help="Only those that changed this term.")] = None,
    after: Annotated[int, typer.Option(help="Only those past this revision.")] = 0,
    before: Annotated[int | None, typer.Option(help="Only those short of this one.")] = None,
) -> None:
    """The revisions, latest first."""
    found = run.store.history(limit, after=after, before=before, author=author, term=term)
    rows = (
        (r.revision, f"{r.time.astimezone():%Y-%m-%d %H:%M:%S}", r.author, r.summary, _remarks(r))
        for r in found
    )
    run.show(
        found, lambda: table(("revision", "time", "author", "change", ""), rows, "No revisions.")
    )


def _remarks(revision: Revision) -> str:
    remarks = (
        revision.reason and f'"{revision.reason}"',
        revision.accepted_by and f"accepted by {revision.accepted_by}",
        f"undone by {revision.undone_by}" * revision.undone,
    )
    return ", ".join(filter(None, remarks))


@command(REVIEW)
def diff(
    run: Run,
    start: Annotated[
        str, typer.Argument(help="A revision, date or time, or a file.", show_default=False)
    ],
    end: Annotated[str | None, typer.Argument(help="Likewise. Default: now.")] = None,
    limit: Annotated[int | None, typer.Option(help="The most lines in each list.")] = None,
    megabytes: Megabytes = MEGABYTES,
) -> None:
    """The pairs that came and went between two revisions or dates, or two files."""
    files = [text for text in (start, end) if text is not None and parsed_moment(text) is None]
    if end is not None and len(files) == 2:
        found = diff_files(start, end, limit=limit)
    elif files and Path(files[0]).exists():
        raise InputError(
            "Give two files, or revisions and dates. To compare a file with the store, use "
            "`import --dry-run`."
        )
    else:
        found = run.store.diff(start, end, limit=limit, megabytes=megabytes)
    run.show(found, lambda: show_diff(found))


@command(REVIEW)
def suppressions(
    run: Run, term: Annotated[str | None, typer.Argument(help="Only those that name it.")] = None
) -> None:
    """The removals, renames, merges and rejected proposals that hold over every source."""
    found = run.store.suppressions()
    if term is not None:
        found = [each for each in found if term_key(term) in map(term_key, each[1:])]
    rows = ((kind, a, "" if kind == "entry" else b) for kind, a, b in found)
    data = [each._asdict() for each in found]
    run.show(data, lambda: table(("kind", "term", "other"), rows, "None."))


@command(REVIEW)
def drift(
    run: Run,
    term: Term,
    start: Annotated[
        str | None, typer.Argument(help="A revision, date or time. Default: as first imported.")
    ] = None,
    end: Annotated[str | None, typer.Argument(help="Likewise. Default: now.")] = None,
    k: K = 20,
    megabytes: Megabytes = MEGABYTES,
) -> None:
    """How a term's neighbours changed between two revisions or dates."""
    found = run.store.drift(term, start, end, k, megabytes=megabytes)

    def as_text() -> None:
        say(f"{found.term}, from revision {found.start} to {found.end}:")
        show_shifts(found)

    run.show(found, as_text)

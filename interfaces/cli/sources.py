"""Commands that list sources, and drop one."""

from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.edits import DryRun, perform
from nearword.interfaces.cli.files import FILES
from nearword.interfaces.cli.output import say, table


@command(FILES)
def sources(run: Run) -> None:
    """Where the entries and the learned text came from."""
    found = run.store.sources()
    rows = ((source.name, source.format, source.entries) for source in found)
    run.show(found, lambda: table(("source", "format", "entries"), rows, "The store is empty."))


@command(FILES, edits=True)
def drop(
    run: Run,
    source: Annotated[str, typer.Argument(help="As `sources` shows it.", show_default=False)],
    dry_run: DryRun = False,
) -> None:
    """Remove all that a source brought. It stays in the file, for `undo`, until `purge`."""
    perform(run, lambda: run.store.drop_source(source, **run.signature), dry_run)
    if not (dry_run or run.as_request or run.json):
        say(
            "So that this can be undone, all of it stays in the file and its backups until `purge`."
        )

"""Commands that change how a store weighs its dictionary, and what it remembers."""

from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.files import FILES
from nearword.interfaces.cli.output import counted, say
from nearword.models.entries import Weighting


@command(FILES)
def weighting(
    run: Run,
    name: Annotated[
        Weighting | None, typer.Argument(help="`cliques` is the paper's model.", show_default=False)
    ] = None,
) -> None:
    """Show or set whether a wordnet's strengths and associations count."""
    store = run.store
    if name:
        with run.progress() as progress:
            store.set_weighting(name, progress)
    data = {"store": str(store.path), "weighting": store.weighting}
    run.show(data, lambda: say(f"{store.path} is weighted by {data['weighting']}."))


@command(FILES, signed=True)
def purge(run: Run) -> None:
    """Forget the history, removed terms and dropped text for good. It can't be undone."""
    found = run.store.purge(**run.signature)
    counts = (
        counted(found.revisions, "revision"),
        counted(found.terms, "removed term"),
        counted(found.texts, "dropped text"),
    )
    run.show(
        found,
        lambda: say(
            f"Purged {run.store.path} of {counts[0]}, {counts[1]} and {counts[2]}.",
            "Earlier backups and exports still hold them.",
        ),
    )

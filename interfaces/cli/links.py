"""The command that lists a term's pairs."""

from nearword.interfaces.cli.app import Run, Term, command
from nearword.interfaces.cli.edits import EDIT
from nearword.interfaces.cli.output import table
from nearword.interfaces.cli.queries import Offensive, say_taken


@command(EDIT)
def links(run: Run, term: Term, offensive: Offensive = False) -> None:
    """Every pair that stands on a term, with its kind."""
    found = run.store.links(term, offensive=offensive)
    say_taken(run, term)
    rows = (
        (link.term, link.relation, link.direction.replace("both", ""), link.labels)
        for link in found
    )
    run.show(found, lambda: table(("term", "relation", "one way", "labels"), rows))

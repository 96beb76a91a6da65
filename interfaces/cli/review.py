"""Commands that look for what a dictionary lacks or has wrong."""

from collections import Counter
from typing import Annotated

import typer

from nearword.interfaces.cli.app import K, Run, command
from nearword.interfaces.cli.output import say, table
from nearword.interfaces.cli.queries import REVIEW


@command(REVIEW)
def propose(
    run: Run,
    term: Annotated[str | None, typer.Argument(help="Default: the whole dictionary.")] = None,
    k: K = 10,
) -> None:
    """Synonyms that seem to be missing."""
    found = run.store.propose(term, k)
    rows = ((p.term, p.synonym, p.score, p.similarity, p.shared) for p in found)
    run.show(found, lambda: table(("term", "synonym", "score", "similarity", "shared"), rows))


@command(REVIEW)
def check(
    run: Run,
    k: Annotated[int, typer.Option("-k", "--k", help="How many of each kind.", min=1)] = 10,
) -> None:
    """Suspect data: contradictions, lone terms and islands. JSON lists them all."""
    found = run.store.check()

    def as_text() -> None:
        kinds = Counter(finding.kind for finding in found)
        for kind, count in kinds.items():
            say(f"{kind}: {count:,}", *[f"  {f.message}" for f in found if f.kind == kind][:k])
        if not found:
            say("Nothing looks wrong.")

    run.show(found, as_text)

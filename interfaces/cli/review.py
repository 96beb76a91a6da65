"""Commands that look for what a dictionary lacks or has wrong."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from nearword.interfaces.cli.app import K, Run, command
from nearword.interfaces.cli.output import say, table
from nearword.interfaces.cli.queries import REVIEW, Offensive


def with_from_named(arguments: list[str]) -> list[str]:
    """Gives a bare `--from` an empty value, since Typer has no option that may lack one."""
    following = [*arguments[1:], "-"]
    return [
        "--from=" if each == "--from" and after.startswith("-") and "propose" in arguments else each
        for each, after in zip(arguments, following, strict=False)
    ]


@command(REVIEW)
def propose(
    run: Run,
    term: Annotated[str | None, typer.Argument(help="Default: the whole dictionary.")] = None,
    k: K = 10,
    from_: Annotated[
        str | None,
        typer.Option(
            "--from",
            help="Take synonyms from another store. Alone, it takes built-in English.",
            metavar="[STORE]",
        ),
    ] = None,
    offensive: Offensive = False,
) -> None:
    """Synonyms that seem to be missing."""
    if from_ is None:
        found = run.store.propose(term, k, offensive=offensive)
    else:
        run.named("propose --from")
        other = Run([Path(from_)] if from_ else [], run.json)
        with other.resources:
            found = run.store.propose_from(other.store, term, k, offensive=offensive)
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

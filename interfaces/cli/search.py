"""Commands for those who keep a search engine's synonyms."""

import re
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, get_args

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.output import counted, say, table
from nearword.interfaces.cli.queries import Offensive
from nearword.models.checks import checked_choice
from nearword.models.errors import InputError
from nearword.models.search import Dialect, ProblemKind
from nearword.store.api import search

SEARCH = "Search"


@command(SEARCH)
def expand(
    run: Run,
    query: Annotated[list[str], typer.Argument(help="Free text.", show_default=False)],
    dialect: Annotated[Dialect | None, typer.Option(help="Print a query for this engine.")] = None,
    related: Annotated[
        bool, typer.Option("--related", help="Also take related terms, with lower weights.")
    ] = False,
    offensive: Offensive = False,
) -> None:
    """Find the dictionary's terms in a search query, and what else to search for."""
    text = " ".join(query)
    if dialect:
        written = run.store.expand(text, dialect, related=related, offensive=offensive)
        run.show(written, lambda: say(written))
    else:
        spans = run.store.expand(text, related=related, offensive=offensive)
        rows = ((s.text, [*map(_weighted, s.alternatives, s.weights)]) for s in spans)
        run.show(spans, lambda: table(("text", "alternatives"), rows))


def _weighted(term: str, weight: float) -> str:
    return term if weight == 1 else f"{term} ({weight:g})"


@command(SEARCH)
def lint(
    run: Run,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Solr synonym files.")],
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    ignore: Annotated[
        list[str] | None, typer.Option(help="A kind to leave out, such as bridge.", metavar="KIND")
    ] = None,
    stop_words: Annotated[
        Path | None,
        typer.Option(help="Your stop words, one a line. Default: English.", metavar="FILE"),
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="If the files aren't UTF-8.")] = None,
) -> None:
    """Check synonym files, without a store. Exits with 1 if there is an error."""
    ignored = [checked_choice(kind, get_args(ProblemKind), "--ignore") for kind in ignore or ()]
    stops = _words_in(stop_words, encoding) if stop_words else None
    found = [
        (file, problem)
        for file in files
        for problem in search.lint(file, encoding=encoding, stop_words=stops)
        if problem.kind not in ignored
    ]
    counts = Counter(problem.severity for _, problem in found)

    def as_text() -> None:
        say(*(f"{file}:{p.line}: {p.severity}: {p.message} [{p.kind}]" for file, p in found))
        sys.stdout.flush()
        summary = counted(counts["error"], "error"), counted(counts["warning"], "warning")
        print(*summary, sep=", ", file=sys.stderr)

    run.show([{"file": file, **asdict(problem)} for file, problem in found], as_text)
    if counts["error"] or (strict and found):
        raise typer.Exit(1)


def _words_in(path: Path, encoding: str | None) -> list[str]:
    """A list of stop words as Solr keeps them, with comments after `#` or, in Snowball's, `|`."""
    try:
        text = path.read_text(encoding or "utf-8-sig")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"Can't read {path}: {error}. Check --encoding.") from None
    return re.sub("[#|].*", "", text).split()

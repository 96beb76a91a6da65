"""Commands that ask about terms."""

import sys
from typing import Annotated, Literal

import typer

from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.output import cell, counted, printable, say, table
from nearword.models.entries import PartOfSpeech
from nearword.models.errors import listed
from nearword.models.results import Method, Neighbor, Order

ASK, REVIEW = "Ask", "Review"

By = Annotated[Method, typer.Option(help="Exact profiles, or the projected vectors.")]
Terms = Annotated[list[str], typer.Argument(help="Words or phrases.", show_default=False)]
Pos = Annotated[PartOfSpeech | None, typer.Option(help="Only this part of speech.")]
Pattern = Annotated[str | None, typer.Option(help="Only terms like this: '*ful'.")]
Offensive = Annotated[bool, typer.Option("--offensive", help="Show offensive terms too.")]
Without = Annotated[
    list[str] | None, typer.Option(help="Subtract this term's meaning. Repeatable.", metavar="TERM")
]


def say_taken(run: Run, *texts: str) -> None:
    """Name on standard error the other terms that each text could have meant.

    Call it after the query, which itself reports a text that is no term.
    """
    for text in () if run.json else texts:
        match = run.store.lookup(text)
        if match.bases and match.by == "identity":
            _remark(f'"{match.term}" is also a form of {listed(match.bases)}.')
        if match.others:
            _remark(f'Using "{match.term}"; the dictionary also has {listed(match.others)}.')


def _remark(text: str) -> None:
    print(printable(text), file=sys.stderr)


def show_ranked(run: Run, found: list[Neighbor]) -> None:
    rows = ((each.term, each.similarity, each.relation) for each in found)
    run.show(found, lambda: table(("term", "similarity", "relation"), rows))


@command(ASK)
def neighbors(
    run: Run,
    terms: Terms,
    k: K = 20,
    method: By = "exact",
    without: Without = None,
    pos: Pos = None,
    prefix: Annotated[str | None, typer.Option(help="Only terms that start so.")] = None,
    pattern: Pattern = None,
    relation: Annotated[
        str | None, typer.Option(help="Only synonym, related, broader, narrower, indirect...")
    ] = None,
    among: Annotated[
        list[str] | None, typer.Option(help="Only these terms. Repeatable.", metavar="TERM")
    ] = None,
    min_similarity: Annotated[float, typer.Option(help="Only terms at least this similar.")] = 0.0,
) -> None:
    """The terms closest to a term, or to the centroid of several."""
    found = run.store.neighbors(
        terms,
        k,
        method,
        without or (),
        pos=pos,
        prefix=prefix,
        pattern=pattern,
        relation=relation,
        among=among,
        min_similarity=min_similarity,
    )
    say_taken(run, *terms)
    show_ranked(run, found)


@command(ASK)
def senses(
    run: Run,
    term: Term,
    method: By = "exact",
    without: Without = None,
    threshold: Annotated[
        float | None, typer.Option(help="From 0 (coarse) to 1 (fine). Default: 0.1.")
    ] = None,
    linkage: Annotated[
        Literal["average", "single"], typer.Option(help="How clusters are compared.")
    ] = "average",
) -> None:
    """A term's senses: clusters of its linked terms, each with the terms around it."""
    found = run.store.senses(term, method, without or (), threshold=threshold, linkage=linkage)
    say_taken(run, term)
    named = {run.store.lookup(term).term}.union(*(sense.terms for sense in found))
    rows: list[tuple[object, ...]] = []
    for number, sense in enumerate(found, 1):
        rows.append((number, sense.terms))
        if around := [other for other in sense.cohort if other not in named]:
            rows.append((None, f"  near: {cell(around[:10])}{', ...' * (len(around) > 10)}"))
    run.show(found, lambda: table(("sense", "terms"), rows))


@command(ASK)
def similarity(run: Run, a: Term, b: Term, method: By = "exact") -> None:
    """The cosine of two terms, from -1 to 1."""
    value = run.store.similarity(a, b, method)
    run.show(value, lambda: say(f"{value:.4f}"))


@command(ASK)
def distance(run: Run, a: Term, b: Term, method: By = "exact") -> None:
    """The Euclidean distance of two terms, from 0 to 2."""
    value = run.store.distance(a, b, method)
    run.show(value, lambda: say(f"{value:.4f}"))


@command(ASK)
def matrix(run: Run, terms: Terms, method: By = "exact") -> None:
    """The similarity of each term to each."""
    found = run.store.matrix(terms, method)
    rows = ((term, *row) for term, row in zip(found.terms, found.similarities, strict=True))
    run.show(found, lambda: table(("", *found.terms), rows))


@command(ASK)
def explain(run: Run, a: Term, b: Term, k: K = 10) -> None:
    """Which shared terms and cliques make two terms close."""
    found = run.store.explain(a, b)

    def as_text() -> None:
        say(f"Similarity {found.similarity:.4f}; relation: {found.relation or 'none'}.")
        rows = ((share.term, share.contribution) for share in found.shared[:k])
        table(("shared term", "contribution"), rows, "They share no term.")
        if rest := found.shared[k:]:
            say(f"{len(rest):,} more add {sum(share.contribution for share in rest):.3f}.")
        say(f"{counted(len(found.cliques), 'clique')} with both.")
        say(*(f"  {cell(clique)}" for clique in found.cliques[:k]))

    run.show(found, as_text)


@command(ASK)
def separation(run: Run, a: Term, b: Term) -> None:
    """The fewest links from one term to another, and the path."""
    found = run.store.separation(a, b)
    path = f"{found.degree}: {' > '.join(found.path)}" if found.path else "No path joins them."
    run.show(found, lambda: say(path))


@command(ASK)
def overlap(run: Run, a: Term, b: Term) -> None:
    """How many terms two neighbourhoods share."""
    value = run.store.overlap(a, b)
    run.show(value, lambda: say(str(value)))


@command(ASK)
def neighborhood(run: Run, term: Term) -> None:
    """The terms of all the cliques that hold a term."""
    found = run.store.neighborhood(term)
    run.show(found, lambda: say(*found))


@command(ASK)
def cliques(run: Run, term: Term) -> None:
    """The maximal cliques that hold a term."""
    found = run.store.cliques(term)
    run.show(found, lambda: say(*map(cell, found)))


@command(ASK)
def lookup(run: Run, term: Term) -> None:
    """The term that a word is taken for, and the others that it could be."""
    found = run.store.lookup(term)
    row = found.term, found.by, found.bases, found.others
    run.show(found, lambda: table(("term", "found by", "also a form of", "other terms"), [row]))


@command(ASK)
def terms(
    run: Run,
    prefix: Annotated[str, typer.Option(help="Only terms that start so.")] = "",
    limit: Annotated[int | None, typer.Option(help="At most this many.")] = None,
    offset: Annotated[int, typer.Option(help="Skip this many first.")] = 0,
    pattern: Pattern = None,
    pos: Pos = None,
    order: Annotated[Order, typer.Option(help="By usage, the commonest come first.")] = "alphabet",
    offensive: Offensive = False,
) -> None:
    """List the terms."""
    found = run.store.terms(
        prefix, limit, offset=offset, pattern=pattern, pos=pos, order=order, offensive=offensive
    )
    run.show(found, lambda: say(*found))


@command(ASK)
def vector(run: Run, term: Term) -> None:
    """A term's projected vector, at unit length."""
    found = run.store.vector(term)
    run.show(found, lambda: say(" ".join(f"{value:.6g}" for value in found)))

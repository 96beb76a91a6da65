"""Commands that ask about terms."""

import sys
from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from nearword.interfaces.cli import columns
from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.output import cell, counted, printable, say, table
from nearword.models.entries import PartOfSpeech
from nearword.models.errors import InputError, listed
from nearword.models.results import Method, Neighbor, Order, Sense

ASK, REVIEW = "Ask", "Review"
_STATED_TERMS, _NEAR_TERMS = 12, 6  # Shown for a sense; --json has all.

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


def marked(term: str, offensive: bool) -> str:
    return f"{term} (offensive)" if offensive else term


def _marked(run: Run, terms: Sequence[str], offensive: bool) -> list[str]:
    """For the results that are plain strings, and so carry no mark of their own."""
    unfit = set(run.store.offensive_among(terms)) if offensive else ()
    return [marked(term, term in unfit) for term in terms]


def show_ranked(run: Run, found: list[Neighbor]) -> None:
    rows = ((marked(each.term, each.offensive), each.similarity, each.relation) for each in found)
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
    offensive: Offensive = False,
) -> None:
    """The terms closest to a term, or to the centroid of several. - reads a term from each line."""
    if terms == [columns.STANDARD_INPUT]:
        if method != "exact" or without or pos or prefix or pattern or relation or min_similarity:
            raise InputError("Terms from standard input take only -k, --among and --offensive.")
        columns.neighbors(run, k, among, offensive)
        return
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
        offensive=offensive,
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
    offensive: Offensive = False,
) -> None:
    """A term's senses, the usual one first, each with its terms and those around it."""
    found = run.store.senses(
        term, method, without or (), threshold=threshold, linkage=linkage, offensive=offensive
    )
    say_taken(run, term)

    def as_text() -> None:
        named = {run.store.lookup(term).term}.union(*(sense.terms for sense in found))
        rows = (row for sense in found for row in _sense_rows(sense, named))
        table(("sense", "name", "pos", "terms"), rows)

    run.show(found, as_text)


def _sense_rows(sense: Sense, named: set[str]) -> list[tuple[object, ...]]:
    def some(terms: Sequence[str], most: int) -> str:
        shown = [marked(term, term in sense.offensive_terms) for term in terms[:most]]
        return cell(shown) + ", ..." * (len(terms) > most)

    # A wordnet's sense may have hundreds of narrower terms.
    terms = some(sense.terms, _STATED_TERMS if sense.stated else len(sense.terms))
    notes = [f"({cell(sense.labels)})" * bool(sense.labels), sense.definition or ""]
    around = [term for term in sense.cohort if term not in named]
    more = [" ".join(filter(None, notes)), f"near: {some(around, _NEAR_TERMS)}" * bool(around)]
    rows = [(sense.number, marked(sense.name, sense.offensive), sense.pos, terms)]
    return [*rows, *((None, None, None, f"  {line}") for line in more if line)]


@command(ASK)
def similarity(
    run: Run,
    a: Term,
    b: Annotated[str | None, typer.Argument(help="Another.", show_default=False)] = None,
    method: By = "exact",
) -> None:
    """The cosine of two terms, from -1 to 1. - alone reads a pair from each line."""
    if b is None:
        if a != columns.STANDARD_INPUT or method != "exact":
            raise InputError("Name two terms, or - alone for the exact similarities of many pairs.")
        columns.similarities(run)
        return
    value = run.store.similarity(a, b, method)
    say_taken(run, a, b)
    run.show(value, lambda: say(f"{value:.4f}"))


@command(ASK)
def distance(run: Run, a: Term, b: Term, method: By = "exact") -> None:
    """The Euclidean distance of two terms, from 0 to 2."""
    value = run.store.distance(a, b, method)
    say_taken(run, a, b)
    run.show(value, lambda: say(f"{value:.4f}"))


@command(ASK)
def matrix(run: Run, terms: Terms, method: By = "exact") -> None:
    """The similarity of each term to each."""
    found = run.store.matrix(terms, method)
    say_taken(run, *terms)
    rows = ((term, *row) for term, row in zip(found.terms, found.similarities, strict=True))
    run.show(found, lambda: table(("", *found.terms), rows))


@command(ASK)
def explain(run: Run, a: Term, b: Term, k: K = 10, offensive: Offensive = False) -> None:
    """Which shared terms and cliques make two terms close."""
    found = run.store.explain(a, b, offensive=offensive)
    say_taken(run, a, b)

    def as_text() -> None:
        say(f"Similarity {found.similarity:.4f}; relation: {found.relation or 'none'}.")
        rows = ((marked(s.term, s.offensive), s.contribution) for s in found.shared[:k])
        table(("shared term", "contribution"), rows, "They share no term.")
        if rest := found.shared[k:]:
            say(f"{len(rest):,} more add {sum(share.contribution for share in rest):.3f}.")
        if found.hidden:
            say(f"Terms that only --offensive shows add {found.hidden:.3f}.")
        say(f"{counted(len(found.cliques), 'clique')} with both.")
        say(*(f"  {cell(_marked(run, clique, offensive))}" for clique in found.cliques[:k]))

    run.show(found, as_text)


@command(ASK)
def separation(run: Run, a: Term, b: Term, offensive: Offensive = False) -> None:
    """The fewest links from one term to another, and the path."""
    found = run.store.separation(a, b, offensive=offensive)
    say_taken(run, a, b)
    path = " > ".join(_marked(run, found.path, offensive))
    run.show(found, lambda: say(f"{found.degree}: {path}" if path else "No path joins them."))


@command(ASK)
def overlap(run: Run, a: Term, b: Term) -> None:
    """How many terms two neighbourhoods share."""
    value = run.store.overlap(a, b)
    say_taken(run, a, b)
    run.show(value, lambda: say(str(value)))


@command(ASK)
def neighborhood(run: Run, term: Term, offensive: Offensive = False) -> None:
    """The terms of all the cliques that hold a term."""
    found = run.store.neighborhood(term, offensive=offensive)
    say_taken(run, term)
    run.show(found, lambda: say(*_marked(run, found, offensive)))


@command(ASK)
def cliques(run: Run, term: Term, offensive: Offensive = False) -> None:
    """The maximal cliques that hold a term."""
    found = run.store.cliques(term, offensive=offensive)
    say_taken(run, term)
    run.show(found, lambda: say(*(cell(_marked(run, each, offensive)) for each in found)))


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
    run.show(found, lambda: say(*_marked(run, found, offensive)))


@command(ASK)
def vector(run: Run, term: Term) -> None:
    """A term's projected vector, at unit length. - reads a term from each line."""
    if term == columns.STANDARD_INPUT:
        columns.vectors(run)
        return
    found = run.store.vector(term)
    say_taken(run, term)
    run.show(found, lambda: say(" ".join(f"{value:.6g}" for value in found)))

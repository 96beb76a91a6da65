"""Commands that answer as a thesaurus does."""

import shutil
import sys
import textwrap
from collections import defaultdict

from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.output import say, table
from nearword.interfaces.cli.queries import ASK, By, Offensive, Pos, Without, say_taken
from nearword.models.synonyms import Synonym

_INDENT = "    "
_LUMPED = 8  # A longer list that the dictionary doesn't divide is divided by `senses`.
_SHOWN_RELATIONS = ("broader", "narrower")
_FIRST, _LAST = 0, sys.maxsize  # The places of what belongs to no sense.

Heading = tuple[int, str | None, str | None]  # A sense's place, part of speech and definition.


@command(ASK)
def synonyms(
    run: Run, term: Term, k: K = 20, pos: Pos = None, offensive: Offensive = False
) -> None:
    """The words that can stand in for a word, by part of speech and sense."""
    found = run.store.synonyms(term, k, pos, offensive)
    say_taken(run, term)
    run.show(found, lambda: _print_by_sense(found, _headings(run, term, found, offensive)))


@command(ASK)
def opposites(
    run: Run,
    term: Term,
    k: K = 20,
    method: By = "exact",
    without: Without = None,
    offensive: Offensive = False,
) -> None:
    """A word's antonyms, and their synonyms in the opposed sense."""
    found = run.store.opposites(term, k, method, without or (), offensive)
    say_taken(run, term)
    rows = ((_labelled(each.term, each.labels), each.pos, each.reason) for each in found)
    run.show(found, lambda: table(("term", "pos", "reason"), rows, "No opposite."))


def _headings(run: Run, term: str, found: list[Synonym], offensive: bool) -> list[Heading]:
    """Each synonym's sense: the one that the dictionary states, or else its cluster."""
    if len(found) > _LUMPED and not any(each.sense for each in found):
        senses = run.store.senses(run.store.lookup(term).term, offensive=offensive)
        of = {word: (s.number, s.pos, s.definition) for s in reversed(senses) for word in s.terms}
        return [of.get(each.term, (_LAST, each.pos, each.definition)) for each in found]
    # The user's own synonyms belong to no sense, and are the best.
    own = next((at for at, each in enumerate(found) if each.sense_rank), len(found))
    return [
        (each.sense_rank or (_FIRST if at < own else _LAST), each.pos, each.definition)
        for at, each in enumerate(found)
    ]


def _print_by_sense(found: list[Synonym], headings: list[Heading]) -> None:
    parts: defaultdict[str | None, defaultdict[Heading, list[str]]]
    parts = defaultdict(lambda: defaultdict(list))
    for heading, each in sorted(zip(headings, found, strict=True), key=lambda pair: pair[0][0]):
        notes = (each.relation, *each.labels) if each.relation in _SHOWN_RELATIONS else each.labels
        parts[heading[1]][heading].append(_labelled(each.term, notes))
    for pos, senses in parts.items():
        if pos:
            say(pos.replace(",", ", "))
        for number, ((place, _, definition), words) in enumerate(senses.items(), 1):
            lead = _INDENT if pos else ""
            if len(senses) > 1:
                lead = _INDENT + "also: " if place == _LAST else f"{number:>2}. "
            if definition:
                _print_wrapped(definition, lead)
            _print_wrapped(", ".join(words), _INDENT if definition else lead)
    if not found:
        say("No synonym.")


def _labelled(term: str, labels: tuple[str | None, ...]) -> str:
    return f"{term} ({', '.join(map(str, labels))})" if labels else term


def _print_wrapped(text: str, lead: str) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    lines = textwrap.wrap(
        text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )
    say(*lines)

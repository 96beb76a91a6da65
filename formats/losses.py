"""Fitting entries to a format that holds less than a store does, and counting what is lost."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from nearword.models.entries import Entry

_COUNTS: dict[str, Callable[[Entry], object]] = {
    "related entries": lambda entry: entry.kind == "related",
    "antonym entries": lambda entry: entry.kind == "antonym",
    "directions of rules": lambda entry: entry.kind == "rule",
    "parts of speech": lambda entry: entry.pos,
    "notes": lambda entry: entry.note,
    "labels": lambda entry: (
        entry.labels or (entry.details and any(d.labels for d in entry.details))
    ),
    "labels of single terms": lambda entry: entry.details and any(d.labels for d in entry.details),
    "hidden spellings": lambda entry: entry.details and any(d.hidden for d in entry.details),
    "irregular forms": lambda entry: entry.details and any(d.forms for d in entry.details),
    "frequencies": lambda entry: entry.details and any(d.frequency for d in entry.details),
}


def losses(entries: list[Entry], *names: str) -> Counter[str]:
    """For each of the things named, how many entries have it."""
    return Counter({name: sum(map(bool, map(_COUNTS[name], entries))) for name in names})


def as_groups(entries: Iterable[Entry], *, rules: bool) -> Iterator[tuple[Entry, tuple[str, ...]]]:
    """Each group, and each pair of a list or, with `rules`, of a rule, beside its entry.

    A list's items aren't synonyms of each other. A pair that two lists share comes once.
    """
    seen = set()
    for entry in entries:
        if entry.kind == "group":
            yield entry, entry.terms
        elif entry.kind == "list" or (rules and entry.kind == "rule"):
            for pair in product(entry.terms, entry.targets):
                a, b = pair
                if a != b and (found := (a, b) if a < b else (b, a)) not in seen:
                    seen.add(found)
                    yield entry, pair

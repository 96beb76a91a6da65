"""Fitting entries to a format that holds less than a store does, and counting what is lost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from operator import attrgetter

from nearword.models.entries import Entry

_KINDS = {"related entries": "related", "antonym entries": "antonym", "directions of rules": "rule"}
_FIELDS = {"parts of speech": "pos", "notes": "note"}
DETAILS = {
    "labels of single terms": "labels",
    "hidden spellings": "hidden",
    "irregular forms": "forms",
    "frequencies": "frequency",
}


def losses(entries: list[Entry], *names: str) -> Counter[str]:
    """For each of the things named, how many entries have it."""

    def having(name: str) -> Iterator[object]:
        if name in _KINDS:
            return (entry.kind == _KINDS[name] for entry in entries)
        if name in _FIELDS:
            return map(attrgetter(_FIELDS[name]), entries)
        if name == "labels":
            return (entry.labels or any(d.labels for d in entry.details) for entry in entries)
        field = attrgetter(DETAILS[name])
        return (any(map(field, each)) for each in filter(None, map(attrgetter("details"), entries)))

    return Counter({name: sum(map(bool, having(name))) for name in names})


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

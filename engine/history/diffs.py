"""The pairs and terms that one state of a dictionary has and another lacks."""

from collections.abc import Sequence

import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import CODE_OF_RELATION, RELATION_OF_CODE
from nearword.engine.update.graph import Graph, extract_graph
from nearword.models.entries import PAIR_KINDS
from nearword.models.files import Dictionary
from nearword.models.history import Diff, Pair
from nearword.models.terms import keys_of

_BROADER, _NARROWER = CODE_OF_RELATION["broader"], CODE_OF_RELATION["narrower"]
_CODES = len(RELATION_OF_CODE)


def whole_graph(dictionary: Dictionary) -> Graph:
    """An export's entries already show its renames."""
    entries = [entry for entry in dictionary.entries if entry.kind != "paradigm"]
    removals = [s for s in dictionary.suppressions if s.kind == "term" or s.kind in PAIR_KINDS]
    return extract_graph(entries, removals, {key for entry in entries for key in entry.keys})


def compare(before: Graph, after: Graph, limit: int | None) -> Diff:
    """Terms are compared as spelled, and listed in the order of their keys."""
    old_terms, new_terms = set(before.spellings), set(after.spellings)
    spellings = list(old_terms | new_terms)
    terms = [term for _, term in sorted(zip(keys_of(spellings), spellings, strict=True))]
    places = {term: place for place, term in enumerate(terms)}
    old, new = _numbered(before, places), _numbered(after, places)
    added, removed = (np.setdiff1d(a, b, assume_unique=True) for a, b in ((new, old), (old, new)))
    return Diff(
        None,
        None,
        _pairs(np.sort(added)[:limit], terms),
        _pairs(np.sort(removed)[:limit], terms),
        tuple([term for term in terms if term not in old_terms][:limit]),
        tuple([term for term in terms if term not in new_terms][:limit]),
        len(added),
        len(removed),
        len(new_terms - old_terms),
        len(old_terms - new_terms),
    )


def _numbered(graph: Graph, places: dict[str, int]) -> Ints:
    """A number for each pair, seen from a rule's origin, the narrower term, or else the first."""
    place = np.fromiter(map(places.__getitem__, graph.spellings), np.int64, len(graph.spellings))
    a, b = place[graph.a], place[graph.b]
    relation, direction = graph.stated["relation"], graph.stated["direction"]
    first = (relation == _BROADER) | ((relation != _NARROWER) & (a < b))
    kept = np.where(direction, direction > 0, first)
    pairs = a[kept] * len(places) + b[kept]
    numbers: Ints = 2 * (pairs * _CODES + relation[kept] % _CODES) + direction[kept]
    return numbers


def _pairs(numbers: Ints, terms: Sequence[str]) -> tuple[Pair, ...]:
    shape = len(terms), len(terms), _CODES, 2
    columns = [part.tolist() for part in np.unravel_index(numbers, shape)] if len(numbers) else []
    return tuple(
        Pair(terms[a], terms[b], RELATION_OF_CODE[code], bool(one_way))
        for a, b, code, one_way in zip(*columns, strict=True)
    )

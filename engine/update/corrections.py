"""Entries less suppressions: what a dictionary still says, for writers and editors."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from nearword.models.entries import FAMILIES, Entry, Suppression, remake
from nearword.models.terms import term_key

Apart = dict[str, set[str]]  # For each key, the keys that it may not be paired with.


def apply_corrections(
    entries: Collection[Entry], suppressions: Iterable[Suppression]
) -> list[Entry]:
    """The entries without removed terms, removed pairs, or links that an antonym overrides.

    An entry that loses a pair splits into several that keep its other pairs and add none.
    """
    gone = set()
    apart: dict[str, Apart] = {family: defaultdict(set) for family in FAMILIES}
    for kind, a, b in suppressions:
        if kind == "term":
            gone.add(a)
        elif kind in apart:
            _part(apart[kind], a, b)
    for entry in entries:
        if entry.kind == "antonym":
            for a, b in entry.pairs():
                if b not in apart["antonym"].get(a, ()):
                    _part(apart["synonym"], a, b)
                    _part(apart["related"], a, b)
    result = []
    for entry in entries:
        keys, barred = entry.keys, apart[entry.family]
        if gone.isdisjoint(keys) and all(
            barred[key].isdisjoint(keys) for key in barred.keys() & keys
        ):
            result.append(entry)
        else:
            for part in without(entry, gone):
                result += (
                    _split_group(part, barred) if part.kind == "group" else _split(part, barred)
                )
    return result


def without(entry: Entry, gone: Collection[str]) -> list[Entry]:
    """The entry less some terms. If a whole side goes, the other's terms each stand alone."""
    terms, targets = (
        [text for text in side if term_key(text) not in gone]
        for side in (entry.terms, entry.targets)
    )
    if terms and (targets or entry.kind == "group"):
        return [remake(entry, terms=terms, targets=targets)]
    return [_alone(entry, text) for text in terms + targets]


def _part(apart: Apart, a: str, b: str) -> None:
    apart[a].add(b)
    apart[b].add(a)


def _alone(entry: Entry, text: str) -> Entry:
    detail = entry.detail(term_key(text))
    details = (detail,) if detail else ()
    return Entry("group", (text,), pos=entry.pos, details=details, source=entry.source, id=entry.id)


def _split(entry: Entry, barred: Apart) -> Iterator[Entry]:
    """One entry for each set of targets that some of the terms keep."""
    sharing = defaultdict(list)
    for text in entry.terms:
        lost = barred.get(term_key(text), ())
        sharing[tuple(target for target in entry.targets if term_key(target) not in lost)].append(
            text
        )
    for targets, terms in sharing.items():
        if targets:
            part = remake(entry, terms=terms, targets=targets)
            yield part if part == entry else replace(part, joins=None)
        else:
            yield from (_alone(entry, text) for text in terms)
    kept = {target for targets in sharing for target in targets}
    yield from (_alone(entry, target) for target in entry.targets if target not in kept)


def _split_group(entry: Entry, barred: Apart) -> Iterator[Entry]:
    """Cover the pairs that remain with large groups, greedily: all maximal ones can be too many."""
    keys = entry.keys
    allowed = {key: set(keys) - barred.get(key, set()) for key in keys}
    # Each key starts paired with itself, so that one left with no partner is still covered.
    uncovered = {key: set(others) for key, others in allowed.items()}
    for key in keys:
        while uncovered[key]:
            members, room = {key}, set(allowed[key])
            for other in sorted(keys, key=lambda other: other not in uncovered[key]):
                if other in room:
                    members.add(other)
                    room &= allowed[other]
            for member in members:
                uncovered[member] -= members
            yield remake(entry, terms=[text for text in entry.terms if term_key(text) in members])

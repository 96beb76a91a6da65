"""Entries less removed terms and pairs: what a dictionary still says, for those who write files."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from nearword.engine.update.capitals import Capitals
from nearword.engine.update.claims import (
    CONVERSE,
    LINK_TAGS,
    Identity,
    barred_by,
    claim,
    claims_of,
    tag_of,
)
from nearword.models.entries import Entry, Suppression, remake
from nearword.models.terms import keys_of, term_key

Apart = dict[str, set[str]]  # For each term, those that it may not be paired with.


def apply_corrections(
    entries: Collection[Entry], suppressions: Collection[Suppression]
) -> list[Entry]:
    """The entries without removed terms, removed pairs, or links that an antonym overrides.

    An entry that loses a pair splits into several that keep its other pairs and add none.
    """
    antonyms = [entry for entry in entries if entry.kind == "antonym"]
    names = [name for _, *pair in suppressions for name in pair]
    affected = {*map(term_key, names), *(key for entry in antonyms for key in entry.keys)}
    capitals = Capitals(entries, affected)
    identity = capitals.identity
    gone = {capitals.removed(name) for kind, name, _ in suppressions if kind == "term"}
    barred = {each for suppression in suppressions for each in barred_by(suppression, identity)}
    for entry in antonyms:
        sides = capitals.identities(entry.terms), capitals.identities(entry.targets)
        for a, b, _ in set(claims_of(entry, *sides)) - barred:
            barred.update(claim(a, b, tag) for tag in (*LINK_TAGS, "association"))
    apart: defaultdict[str, Apart] = defaultdict(lambda: defaultdict(set))
    for a, b, tag in barred:
        apart[tag][a].add(b)
        apart[CONVERSE[tag]][b].add(a)

    result: list[Entry] = []
    for entry in entries:
        terms = keys_of(texts := entry.terms + entry.targets)
        if not affected.isdisjoint(terms):
            terms, lost = capitals.identities(texts), apart[tag_of(entry)]
            parted = any(not lost[term].isdisjoint(terms) for term in lost.keys() & terms)
            if entry.kind != "paradigm" and (parted or not gone.isdisjoint(terms)):
                split = _split_group if entry.kind == "group" else _split
                for part in without(entry, lambda text: identity(text) in gone):
                    result += (
                        split(part, lost, identity) if part.targets or part.terms[1:] else [part]
                    )
                continue
        result.append(entry)
    return result


def without(entry: Entry, is_gone: Callable[[str], bool]) -> list[Entry]:
    """The entry less some terms. If a whole side goes, the other's terms each stand alone."""
    terms, targets = (
        [text for text in side if not is_gone(text)] for side in (entry.terms, entry.targets)
    )
    if terms and (targets or entry.kind == "group"):
        return [remake(entry, terms=terms, targets=targets)]
    return [_alone(entry, text) for text in terms + targets]


def _alone(entry: Entry, text: str) -> Entry:
    detail = entry.detail(term_key(text))
    details = (detail,) if detail else ()
    kept = {name: getattr(entry, name) for name in ("pos", "source", "id", "cased")}
    return Entry("group", (text,), details=details, **kept)


def _split(entry: Entry, barred: Apart, identity: Identity) -> Iterator[Entry]:
    """One entry for each set of targets that some of the terms keep."""
    sharing = defaultdict(list)
    for text in entry.terms:
        lost = barred.get(identity(text), ())
        sharing[tuple(each for each in entry.targets if identity(each) not in lost)].append(text)
    for targets, terms in sharing.items():
        if targets:
            part = remake(entry, terms=terms, targets=targets)
            yield part if part == entry else replace(part, joins=None)
        else:
            yield from (_alone(entry, text) for text in terms)
    kept = {target for targets in sharing for target in targets}
    yield from (_alone(entry, target) for target in entry.targets if target not in kept)


def _split_group(entry: Entry, barred: Apart, identity: Identity) -> Iterator[Entry]:
    """Cover the pairs that remain with large groups, greedily: all maximal ones can be too many."""
    terms = list(dict.fromkeys(map(identity, entry.terms)))
    allowed = {term: set(terms) - barred.get(term, set()) for term in terms}
    # Each term starts paired with itself, so that one left with no partner is still covered.
    uncovered = {term: set(others) for term, others in allowed.items()}
    for term in terms:
        while uncovered[term]:
            members, room = {term}, set(allowed[term])
            for other in sorted(terms, key=lambda other: other not in uncovered[term]):
                if other in room:
                    members.add(other)
                    room &= allowed[other]
            for member in members:
                uncovered[member] -= members
            yield remake(entry, terms=[text for text in entry.terms if identity(text) in members])

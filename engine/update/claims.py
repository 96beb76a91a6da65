"""What an entry claims of a pair of terms, and which claims a suppression bars."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from nearword.models.entries import RELATED, RELATIONS, Entry, Suppression, SuppressionKind

# What b is to a: a relation, or the target of a's `rule`, or its `origin`.
TAGS: tuple[str, ...] = (*RELATIONS, "rule", "origin")
CONVERSE = {tag: tag for tag in TAGS} | {
    "broader": "narrower",
    "narrower": "broader",
    "rule": "origin",
    "origin": "rule",
}
SYNONYM_TAGS = ("synonym", "rule", "origin")
LINK_TAGS = frozenset((*SYNONYM_TAGS, *RELATED))

# A removed link takes its association along, or `synonyms` would go on offering the pair.
BARS: dict[SuppressionKind, tuple[str, ...]] = {
    "synonym": (*SYNONYM_TAGS, "association"),
    "related": (*RELATED, "association"),
    "antonym": ("antonym",),
    "two_way": ("synonym",),
    "similar": ("similar",),
    "broader": ("broader",),
    "see_also": ("see_also",),
}

Identity = Callable[[str], str]  # From a spelling to the identity of its term.


class Claim(NamedTuple):
    a: str  # The lesser identity.
    b: str
    tag: str


def claim(a: str, b: str, tag: str) -> Claim:
    return Claim(a, b, tag) if a < b else Claim(b, a, CONVERSE[tag])


def tag_of(entry: Entry) -> str:
    return "rule" if entry.kind == "rule" else entry.relation


def claims_of(entry: Entry, terms: Iterable[str], targets: Iterable[str]) -> Iterator[Claim]:
    """The entry's claims among these identities of its two sides."""
    pairs = combinations(terms, 2) if entry.kind == "group" else product(terms, targets)
    tag = tag_of(entry)
    return (claim(a, b, tag) for a, b in pairs if a != b)


def barred_by(suppression: Suppression, identity: Identity) -> list[Claim]:
    kind, a, b = suppression
    return [claim(identity(a), identity(b), tag) for tag in BARS.get(kind, ())]

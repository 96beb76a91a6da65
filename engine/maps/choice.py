"""Which of a word's terms its map has room for."""

from collections.abc import Mapping, Sequence
from math import ceil, sqrt

from nearword.models.entries import Relation
from nearword.models.results import Sense

REGIONS = 12  # As many as colours can tell apart.

_TERMS_IN_A_REGION, _FROM_A_COHORT = 25, 10
_TERMS_FOR_A_REGION = 5  # A map has a region for every so many of its `k` terms.


def chosen(
    senses: Sequence[Sense],
    members: Sequence[list[int]],
    cohorts: Sequence[list[int]],
    links: Mapping[int, Relation | None],
    k: int,
) -> list[list[int]]:
    """Up to k terms for the first senses: their members in turn, then some of their cohorts.

    A term of several senses goes to the one that reaches it first.
    """
    count = min(REGIONS, ceil(k / _TERMS_FOR_A_REGION), len(members))
    groups: list[list[int]] = [[] for _ in range(count)]
    paces = [_prominence(terms, links) / (1 + at) ** 0.3 for at, terms in enumerate(members)]
    # A rare sense may have a crowd of synonyms, and shouldn't be the largest for that.
    room = [max(6, _TERMS_IN_A_REGION // (each.number if each.stated else 1)) for each in senses]
    seen: set[int] = set()
    for lists, budget in ((members, k), ([each[:_FROM_A_COHORT] for each in cohorts], k * 2 // 3)):
        turns = sorted(
            (place / paces[at], at, term)
            for at, terms in enumerate(lists[:count])
            for place, term in enumerate(terms)
        )
        for _, at, term in turns:
            if len(seen) < budget and term not in seen and len(groups[at]) < room[at]:
                seen.add(term)
                groups[at].append(term)
    return groups


def _prominence(terms: list[int], links: Mapping[int, Relation | None]) -> float:
    """It grows slowly, so that small senses are legible. Narrower terms count for little."""
    narrower = sum(links[term] == "narrower" for term in terms)
    return sqrt(len(terms) - narrower + sqrt(narrower))

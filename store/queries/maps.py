"""A term's map: which of its senses and terms to show, and where."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt

import numpy as np

from nearword.engine.maps.arrangement import Links, arranged
from nearword.engine.space import algebra
from nearword.engine.space.profiles import RELATION_OF_CODE
from nearword.models.checks import checked_between, checked_k
from nearword.models.maps import Map
from nearword.models.results import Sense
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id
from nearword.store.queries.neighbors import relations_of
from nearword.store.queries.senses import senses
from nearword.store.queries.spaces import space_of

TERMS = 300  # The limit on `k`.
WIDTHS = 280, 10_000  # The limits on `width`.
REGIONS = 12  # As many as colours can tell apart.

_TERMS_IN_A_REGION, _FROM_A_COHORT = 25, 10
_TERMS_FOR_A_REGION = 4  # A map has a region for every so many of its `k` terms.


def map_of(
    lexicon: Lexicon, text: str, k: int, method: str, without: str | Iterable[str], width: int
) -> Map:
    k = checked_k(k, TERMS)
    checked_between(width, *WIDTHS, "width")
    own = lexicon.profiles(np.array([term_id(lexicon, text)]))
    (head,) = lexicon.spellings(own.ids)
    relations = relations_of(own, 1)
    names = lexicon.spellings(np.array(list(relations), np.int64))
    links = {term: RELATION_OF_CODE[c] for term, c in zip(names, relations.values(), strict=True)}
    found = senses(lexicon, head, method, without)
    found.sort(key=lambda sense: -_prominence(sense, links))
    groups = _chosen(found, links, k)

    terms = [head, *(term for group in groups for term in group)]
    ids = [term_id(lexicon, term) for term in terms]
    space = space_of(lexicon, lexicon.profiles(np.array(ids)), method)
    to_head = algebra.similarities(space.vectors)[0].tolist()
    # As in the clustering: that they all share the head word says nothing of where they belong.
    vectors = algebra.unit(algebra.reject(space.vectors, space.axis(ids[0])[None]))

    return arranged(head, groups, to_head, links, vectors, found, width)


def _prominence(sense: Sense, links: Links) -> float:
    """Synonyms make a sense. A crowd of narrower terms counts for less."""
    synonyms = sum(links[term] == "synonym" for term in sense.terms)
    return synonyms + sqrt(len(sense.terms) - synonyms) / 2


def _chosen(found: Sequence[Sense], links: Links, k: int) -> list[list[str]]:
    """Up to k terms of the first senses: synonyms, then other links, then some of the cohorts."""
    shown = found[: min(REGIONS, ceil(k / _TERMS_FOR_A_REGION))]
    groups: list[list[str]] = [[] for _ in shown]
    own = [sorted(sense.terms, key=lambda term: links[term] != "synonym") for sense in shown]
    around = [[term for term in s.cohort if term not in links][:_FROM_A_COHORT] for s in shown]
    seen: set[str] = set()
    for lists, budget in ((own, k), (around, k * 2 // 3)):
        # A sense's share grows with its size, but more slowly, so that small ones are legible.
        turns = sorted(
            (place / sqrt(len(shown[at].terms)), at, term)
            for at, terms in enumerate(lists)
            for place, term in enumerate(terms)
        )
        for _, at, term in turns:
            if len(seen) < budget and term not in seen and len(groups[at]) < _TERMS_IN_A_REGION:
                seen.add(term)
                groups[at].append(term)
    return groups

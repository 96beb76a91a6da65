"""A term's map: which of its senses and terms to show, and where."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from nearword.engine import algebra, layout
from nearword.engine.algebra import Matrix
from nearword.engine.lettering import lines_of, width_of
from nearword.engine.profiles import RELATION_OF_CODE
from nearword.engine.ragged import Floats
from nearword.models.checks import checked_between, checked_k
from nearword.models.entries import Relation
from nearword.models.maps import Label, Line, Map, Region
from nearword.models.results import Sense
from nearword.store.lexicon import Lexicon
from nearword.store.lookup import term_id
from nearword.store.neighbors import relations_of
from nearword.store.senses import senses
from nearword.store.spaces import space_of

TERMS = 300  # The limit on `k`.
WIDTHS = 280, 10_000  # The limits on `width`.
REGIONS = 12  # As many as colours can tell apart.

_TERMS_IN_A_REGION, _FROM_A_COHORT = 25, 10
_TERMS_FOR_A_REGION = 4  # A map has a region for every so many of its `k` terms.
_HEAD_SIZE, _LARGEST, _SMALLEST = 30.0, 18.0, 13.0
_LEADING = 1.05  # Tight, so that a wrapped phrase reads as one.
_MARGIN = 14.0

Links = dict[str, Relation | None]  # What each term of the head word's profile is to it.


class _Word(NamedTuple):
    """A label that has no place yet."""

    term: str
    similarity: float
    relation: Relation | None
    size: float

    def label(self, place: Floats) -> Label:
        (x, y), size = place.tolist(), self.size
        texts = lines_of(self.term)
        first = y + size * (0.35 - _LEADING * (len(texts) - 1) / 2)
        lines = tuple(
            Line(text, round(first + row * size * _LEADING, 1), round(width_of(text) * size, 1))
            for row, text in enumerate(texts)
        )
        width = round(max(line.width for line in lines) + 0.85 * size, 1)
        height = round((len(lines) * _LEADING + 0.4) * size, 1)
        x, y = round(x, 1), round(y, 1)
        return Label(self.term, self.similarity, self.relation, x, y, width, height, size, lines)

    def shape(self) -> layout.Shape:
        label = self.label(np.zeros(2))
        return layout.box(label.width, label.height)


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

    words = [_Word(head, 1.0, None, _head_size(head, width))]
    closest = max([*to_head[1:], algebra.NOTHING])
    for term, similarity in zip(terms[1:], to_head[1:], strict=True):
        share = max(similarity / closest, 0) if term in links else 0
        size = round(_SMALLEST + (_LARGEST - _SMALLEST) * share, 1)
        words.append(_Word(term, similarity, links.get(term), size))
    ends = np.cumsum([1, *map(len, groups)]).tolist()
    spans = list(map(slice, ends, ends[1:]))
    return _arranged(words, vectors, spans, found, width)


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


def _head_size(head: str, width: float) -> float:
    ems = max(map(width_of, lines_of(head)))
    return round(max(_LARGEST, min(_HEAD_SIZE, width / 3 / ems)), 1)


def _arranged(
    words: list[_Word], vectors: Matrix, spans: list[slice], found: list[Sense], width: float
) -> Map:
    """Pack each span of words into a region, and then the regions around the first word."""
    room = width - 2 * _MARGIN
    shapes, offsets = [layout.pebble(words[0].shape(), 12)], []
    for span in spans:
        boxes = np.array([word.shape() for word in words[span]])
        places = layout.pack(boxes, algebra.similarities(vectors[span]), 0.5, 2.6, room - 70)
        around = layout.hull(boxes, places)
        sides = around[[layout.RIGHT, layout.DOWN]] - around[[layout.LEFT, layout.UP]]
        offsets.append(places - sides / 2)
        shapes.append(layout.pebble(layout.hull(boxes, offsets[-1]), 6))
    centroids = np.array([0 * vectors[0], *(algebra.centroid(vectors[span]) for span in spans)])
    centres = layout.pack(np.array(shapes), algebra.similarities(centroids), 12, 2.0, room)

    reach = layout.hull(np.array(shapes), centres) + _MARGIN
    centres += reach[[layout.LEFT, layout.UP]]
    regions = []
    for number, (span, places) in enumerate(zip(spans, offsets, strict=True), 1):
        corners = (layout.outline(shapes[number]) + centres[number]).round(1)
        labels = map(_Word.label, words[span], places + centres[number])
        regions.append(Region(number, tuple(map(tuple, corners.tolist())), tuple(labels)))
    size = np.ceil(reach[[layout.LEFT, layout.UP]] + reach[[layout.RIGHT, layout.DOWN]])
    return Map(words[0].label(centres[0]), tuple(regions), tuple(found), *size.tolist())

"""A term's map: which of its senses and terms to show, and where."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from nearword.engine import algebra, layout
from nearword.engine.algebra import Matrix
from nearword.engine.lettering import lines_of, width_of
from nearword.engine.profiles import ANTONYM, RELATION_OF_CODE
from nearword.engine.ragged import Floats
from nearword.models.entries import Relation
from nearword.models.errors import InputError
from nearword.models.maps import Label, Line, Map, Region
from nearword.models.results import Sense
from nearword.models.terms import term_key
from nearword.store.lexicon import Lexicon
from nearword.store.lookup import checked_k, term_id
from nearword.store.neighbors import relations_of
from nearword.store.senses import senses
from nearword.store.spaces import space_of

TERMS = 300  # The limit on `k`.
WIDTHS = 280, 10_000  # The limits on `width`.
REGIONS = 12  # As many as colours can tell apart.

_TERMS_IN_A_REGION = 25
_TERMS_FOR_A_REGION = 4  # A map has a region for every so many of its `k` terms.
_HEAD_SIZE, _LARGEST, _SMALLEST = 30.0, 18.0, 13.0
_LEADING = 1.2
_MARGIN = 14.0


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
        width, height = max(line.width for line in lines), len(lines) * size * _LEADING
        box = (round(length, 1) for length in (x, y, width + 0.7 * size, height + 2))
        return Label(self.term, self.similarity, self.relation, *box, size, lines)  # type: ignore[call-arg, arg-type]

    def shape(self) -> layout.Shape:
        label = self.label(np.zeros(2))
        return layout.box(label.width, label.height)


def map_of(
    lexicon: Lexicon, text: str, k: int, method: str, without: str | Iterable[str], width: int
) -> Map:
    k = checked_k(k, TERMS)
    if not (isinstance(width, int | float) and WIDTHS[0] <= width <= WIDTHS[1]):
        raise InputError(f"width must be from {WIDTHS[0]} to {WIDTHS[1]:,}, not {width!r}.")
    own = lexicon.profiles(np.array([term_id(lexicon, text)]))
    (head,) = lexicon.spellings(own.ids)
    relations = relations_of(own, 1)
    found = senses(lexicon, head, method, without)
    linked = lexicon.spellings(np.array(list(relations), np.int64))
    groups = _chosen(found, {term_key(term) for term in linked}, k)

    terms = [head, *(term for group in groups for term in group)]
    ids = [term_id(lexicon, term) for term in terms]
    space = space_of(lexicon, lexicon.profiles(np.array(ids)), method)
    to_head = algebra.similarities(space.vectors)[0].tolist()
    # As in the clustering: that they all share the head word says nothing of where they belong.
    vectors = algebra.unit(algebra.reject(space.vectors, space.axis(ids[0])[None]))

    words = [_Word(head, 1.0, None, _head_size(head, width))]
    closest = max([*to_head[1:], algebra.NOTHING])
    for term, id, similarity in zip(terms[1:], ids[1:], to_head[1:], strict=True):
        code = relations.get(id, 0)
        size = _SMALLEST + (_LARGEST - _SMALLEST) * max(similarity / closest, 0) * (code > ANTONYM)
        words.append(_Word(term, similarity, RELATION_OF_CODE[code], round(size, 1)))
    ends = np.cumsum([1, *map(len, groups)]).tolist()
    spans = list(map(slice, ends, ends[1:]))
    return _arranged(words, vectors, spans, found, width)


def _chosen(found: Sequence[Sense], linked: set[str], k: int) -> list[list[str]]:
    """Up to k terms of the largest senses: their own first, and then those of their cohorts."""
    shown = found[: min(REGIONS, -(-k // _TERMS_FOR_A_REGION))]
    groups: list[list[str]] = [[] for _ in shown]
    own = [sense.terms for sense in shown]
    around = [[term for term in sense.cohort if term_key(term) not in linked] for sense in shown]
    seen: set[str] = set()
    for lists, budget in ((own, k), (around, k // 2)):
        # A sense's share grows with its size, but more slowly, so that small ones are legible.
        turns = sorted(
            (place / len(shown[at].terms) ** 0.5, at, term)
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
        places = layout.pack(boxes, algebra.similarities(vectors[span]), 0.5, 1.9, room - 70)
        around = layout.hull(boxes, places)
        sides = around[[layout.RIGHT, layout.DOWN]] - around[[layout.LEFT, layout.UP]]
        offsets.append(places - sides / 2)
        shapes.append(layout.pebble(layout.hull(boxes, offsets[-1]), 7))
    centroids = np.array([0 * vectors[0], *(algebra.centroid(vectors[span]) for span in spans)])
    centres = layout.pack(np.array(shapes), algebra.similarities(centroids), 9, 1.7, room)

    reach = layout.hull(np.array(shapes), centres) + _MARGIN
    centres += reach[[layout.LEFT, layout.UP]]
    regions = []
    for number, (span, places) in enumerate(zip(spans, offsets, strict=True), 1):
        corners = (layout.outline(shapes[number]) + centres[number]).round(1)
        labels = map(_Word.label, words[span], places + centres[number])
        regions.append(Region(number, tuple(map(tuple, corners.tolist())), tuple(labels)))
    size = np.ceil(reach[[layout.LEFT, layout.UP]] + reach[[layout.RIGHT, layout.DOWN]])
    return Map(words[0].label(centres[0]), tuple(regions), tuple(found), *size.tolist())

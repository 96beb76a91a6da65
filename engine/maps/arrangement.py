"""Sizing a map's labels and placing them, in a region for each sense."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from nearword.engine.maps import layout
from nearword.engine.maps.text_width import lines_of, width_of
from nearword.engine.ragged import Floats
from nearword.engine.space import algebra
from nearword.engine.space.algebra import Matrix
from nearword.models.entries import Relation
from nearword.models.maps import Label, Line, Map, Region
from nearword.models.results import Sense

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


def arranged(
    head: str,
    groups: list[list[str]],
    to_head: list[float],
    links: Links,
    vectors: Matrix,
    found: list[Sense],
    width: float,
) -> Map:
    """`to_head` and `vectors` run along the head word, then the groups' terms."""
    words = [_Word(head, 1.0, None, _head_size(head, width))]
    closest = max([*to_head[1:], algebra.NOTHING])
    for term, similarity in zip(chain(*groups), to_head[1:], strict=True):
        share = max(similarity / closest, 0) if term in links else 0
        size = round(_SMALLEST + (_LARGEST - _SMALLEST) * share, 1)
        words.append(_Word(term, similarity, links.get(term), size))
    ends = np.cumsum([1, *map(len, groups)]).tolist()
    spans = list(map(slice, ends, ends[1:]))
    return _packed(words, vectors, spans, found, width)


def _head_size(head: str, width: float) -> float:
    ems = max(map(width_of, lines_of(head)))
    return round(max(_LARGEST, min(_HEAD_SIZE, width / 3 / ems)), 1)


def _packed(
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

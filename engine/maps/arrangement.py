"""Sizing a map's labels and placing them, in a region for each sense."""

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

_HEAD_SIZE, _LARGEST, _SMALLEST, _CAPTION_SIZE = 30.0, 18.0, 13.0, 11.0
_LEADING = 1.05  # Tight, so that a wrapped phrase reads as one.
_MARGIN = 14.0


class Word(NamedTuple):
    """A label that has no place yet."""

    term: str
    similarity: float
    relation: Relation | None
    offensive: bool = False
    size: float = _SMALLEST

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
        box = round(x, 1), round(y, 1), width, height
        return Label(self.term, self.similarity, self.relation, *box, size, lines, self.offensive)

    def shape(self) -> layout.Shape:
        label = self.label(np.zeros(2))
        return layout.box(label.width, label.height)


class Group(NamedTuple):
    sense: int  # Its place among the senses, from 0.
    words: list[Word]


def arranged(
    head: Word, groups: list[Group], between: Matrix, senses: list[Sense], width: float
) -> Map:
    """Pack each group's words into a region, and then the regions around the head word.

    `between` has the similarities of the groups' words, which are taken end to end.
    """
    head = head._replace(similarity=1.0, size=_head_size(head.term, width))
    closest = max([algebra.NOTHING, *(word.similarity for each in groups for word in each.words)])
    room = width - 2 * _MARGIN
    shapes, contents = [layout.pebble(head.shape(), 12)], []
    shares, start = np.zeros((1 + len(groups), len(between))), 0
    for at, group in enumerate(groups, 1):
        span = slice(start, start := start + len(group.words))
        shares[at, span] = 1
        words = [_caption(senses[group.sense]), *(_sized(word, closest) for word in group.words)]
        boxes = np.array([word.shape() for word in words])
        offsets = _centred(boxes, between[span, span], room)
        contents.append((words, offsets))
        shapes.append(layout.pebble(layout.hull(boxes, offsets), 6))
    kinship = algebra.cosines(shares @ between @ shares.T)
    centres = layout.pack(np.array(shapes), kinship, 12, 2.0, room)

    reach = layout.hull(np.array(shapes), centres) + _MARGIN
    centres += reach[[layout.LEFT, layout.UP]]
    regions = []
    for at, (group, (words, offsets)) in enumerate(zip(groups, contents, strict=True), 1):
        corners = tuple(map(tuple, (layout.outline(shapes[at]) + centres[at]).round(1).tolist()))
        caption, *labels = map(Word.label, words, offsets + centres[at])
        regions.append(Region(group.sense + 1, corners, tuple(labels), caption))
    size = np.ceil(reach[[layout.LEFT, layout.UP]] + reach[[layout.RIGHT, layout.DOWN]])
    return Map(head.label(centres[0]), tuple(regions), tuple(senses), *size.tolist())


def _head_size(head: str, width: float) -> float:
    ems = max(map(width_of, lines_of(head)))
    return round(max(_LARGEST, min(_HEAD_SIZE, width / 3 / ems)), 1)


def _sized(word: Word, closest: float) -> Word:
    share = max(word.similarity / closest, 0) if word.relation else 0
    return word._replace(size=round(_SMALLEST + (_LARGEST - _SMALLEST) * share, 1))


def _caption(sense: Sense) -> Word:
    text = f"{sense.name} · {sense.pos.replace(',', ', ')}" if sense.pos else sense.name
    return Word(text, 0.0, None, sense.offensive, _CAPTION_SIZE)


def _centred(boxes: Matrix, between: Matrix, room: float) -> layout.Points:
    """Places around the origin for a caption, on top, and for the words that follow it."""
    places = layout.pack(boxes[1:], between, 0.5, 2.6, room - 70)
    around = layout.hull(boxes[1:], places)
    middle = (around[layout.RIGHT] - around[layout.LEFT]) / 2
    places = np.array([(middle, -around[layout.UP] - boxes[0, layout.DOWN] - 0.5), *places])
    around = layout.hull(boxes, places)
    return places - (around[[layout.RIGHT, layout.DOWN]] - around[[layout.LEFT, layout.UP]]) / 2

"""A map of a term's neighbourhood. Lengths are pixels, from the top left corner."""

from dataclasses import dataclass

from nearword.models.entries import Relation
from nearword.models.results import Sense


@dataclass(frozen=True, slots=True)
class Line:
    """A line of a label. It is centred on the label's `x`, and `y` is its baseline."""

    text: str
    y: float
    width: float


@dataclass(frozen=True, slots=True)
class Label:
    """A term in a box, centred on `x` and `y`, that overlaps no other."""

    term: str
    similarity: float  # To the head word.
    relation: Relation | None  # None for the head word, and for a term that isn't linked to it.
    x: float
    y: float
    width: float
    height: float
    font_size: float
    lines: tuple[Line, ...]  # A long phrase is wrapped, and a very long one cut.
    offensive: bool = False


@dataclass(frozen=True, slots=True)
class Region:
    sense: int  # Its place in `Map.senses`, from 1.
    outline: tuple[tuple[float, float], ...]  # A convex polygon, clockwise from the right.
    labels: tuple[Label, ...]
    caption: Label  # The sense's name and part of speech, as its `term`.


@dataclass(frozen=True, slots=True)
class Map:
    head: Label
    regions: tuple[Region, ...]  # Of the first senses, a dozen at most.
    senses: tuple[Sense, ...]  # All of them, as `Store.senses` gives them.
    width: float
    height: float

"""What `synonyms` and `opposites` return."""

from dataclasses import dataclass

from nearword.models.entries import Relation


@dataclass(slots=True)
class Synonym:
    """A term that can stand in for the one asked about."""

    term: str
    score: float  # From 0 to 1, where the best has 1.
    pos: str | None
    relation: Relation | None  # What it is to the word; None if no entry pairs the two.
    sense: str | None  # The name of the word's sense that it belongs to; None if there is none.
    labels: tuple[str, ...] = ()
    definition: str | None = None  # Of that sense, where a source has one.
    sense_rank: int | None = None  # That sense's place among the word's, from 1 for the usual one.
    offensive: bool = False


@dataclass(slots=True)
class Opposite:
    """An antonym of the word, or a synonym of that antonym in the opposed sense."""

    term: str
    similarity: float
    relation: Relation | None  # `antonym` if an entry says so, else None.
    via: tuple[str, ...]  # The terms between the word and this one: none for its own antonym.
    reason: str  # The same in words: `antonym`, `synonym of happy`, `antonym of large`.
    pos: str | None = None
    labels: tuple[str, ...] = ()
    offensive: bool = False

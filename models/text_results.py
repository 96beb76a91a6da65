"""What the methods for spelling and learned text return."""

from dataclasses import dataclass, field
from typing import Literal

ArchitectureName = Literal["real", "complex", "binary"]
Spacing = Literal["angle", "momentum", "tangent", "chord", "wide"]
MeaningSource = Literal["dictionary", "corpus"]


@dataclass(frozen=True, slots=True)
class Spelling:
    term: str
    score: float  # 1 for the word itself; else how likely it is that this term was meant.
    offensive: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class SimilarWord:
    term: str
    similarity: float
    offensive: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class SimilarSentence:
    sentence: str
    similarity: float
    source: str


@dataclass(frozen=True, slots=True)
class Contexonym:
    term: str
    association: float
    sentences: int  # How many hold both.
    sense: int | None  # Its group's number, from 1. None if it goes with no other.
    offensive: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class Collocation:
    phrase: str
    term: str  # The word that the phrase adds to the query.
    association: float
    count: int
    offensive: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class LearnedText:
    source: str
    words: int
    sentences: int


@dataclass(frozen=True, slots=True)
class LearnReport:
    revision: int | None  # None when the store already held it all.
    learned: tuple[LearnedText, ...]
    unchanged: tuple[LearnedText, ...]  # Under the names that they already had.


@dataclass(frozen=True, slots=True)
class IndexInfo:
    architecture: ArchitectureName
    terms: int
    bytes: int

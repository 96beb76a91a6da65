"""What the store says about a word in a text. Offsets count code points."""

from dataclasses import dataclass
from typing import Literal

from nearword.models.entries import Relation


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Put `replacement` in the place of `text[start:end]`.

    The span takes in the article where `a` has to become `an`, so it can differ within one list.
    """

    term: str  # The base form, as the dictionary spells it.
    replacement: str
    start: int
    end: int
    score: float  # The best of the list has 1.
    pos: str | None
    relation: Relation | Literal["spelling"] | None  # What `term` is to the word in the text.
    original: str | None = None  # The base form of that word, if `term` is linked to it.
    labels: tuple[str, ...] = ()
    article: str = ""  # What `replacement` has before the word itself, such as `an `.


@dataclass(frozen=True, slots=True)
class Meaning:
    """One sense of a term, as its dictionary divides them."""

    term: str
    pos: str | None
    synonyms: tuple[str, ...]
    related: tuple[str, ...]  # Similar and broader terms.
    labels: tuple[str, ...]
    note: str | None


@dataclass(frozen=True, slots=True)
class Word:
    """The word or phrase at `text[start:end]`."""

    text: str
    start: int
    end: int
    term: str | None = None  # Its base form, or None if the store has none.
    respelled: bool = False  # Whether `term` is only the likely spelling.
    meanings: tuple[Meaning, ...] = ()  # The likeliest in this sentence first.

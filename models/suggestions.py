"""What the store says about a word in a text. Offsets count code points."""

from dataclasses import dataclass
from typing import Literal

from nearword.models.entries import Relation

Model = bool | str | None  # A language model's hub name or folder. True is the default one.
DEFAULT_MODEL = "distilbert/distilroberta-base"


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Put `replacement` in the place of `text[start:end]`, if it is `ready`.

    The span takes in what has to change with the word, such as `a` that becomes `an`, so it can
    differ within one list. A suggestion whose `relation` is `spelling` is a question to the writer.
    """

    term: str  # The base form, as the dictionary spells it.
    replacement: str
    start: int
    end: int
    score: float  # The best of the list has 1.
    pos: str | None
    relation: Relation | Literal["spelling"] | None  # What `term` is to the word in the text.
    original: str | None = None  # The base form of that word. None for a spelling or a completion.
    labels: tuple[str, ...] = ()
    article: str = ""  # What `replacement` has before the word itself, such as `an `.
    ready: bool = True  # False if its form or agreement is unknown, so the writer has to mend it.
    sense: int | None = None  # The `Meaning.sense` that it belongs to.
    offensive: bool = False
    tail: str = ""  # What it has after the word, such as the ` it off` of `switch it off`.


@dataclass(frozen=True, slots=True)
class Meaning:
    """One sense of a word, with its best replacements."""

    term: str
    pos: str | None
    synonyms: tuple[str, ...]
    related: tuple[str, ...]  # Similar and broader terms.
    labels: tuple[str, ...]
    note: str | None
    sense: int = 0  # Its number, which `suggest` takes. It holds for this place in this text.
    name: str = ""  # A word or two that tell it from the others.


@dataclass(frozen=True, slots=True)
class Word:
    """The word or phrase at `text[start:end]`."""

    text: str
    start: int
    end: int
    term: str | None = None  # Its base form, or None if the store has none.
    respelled: bool = False  # Whether `term` is only the likely spelling. It has no meanings then.
    meanings: tuple[Meaning, ...] = ()  # The likeliest in this sentence first.

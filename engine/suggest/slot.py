"""The place of a word or phrase in its sentence: what stands there, and how another is fitted in.

`Slot` knows no language. Each language that we know more of has a subclass.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nearword.engine.suggest.capitals import case_of, in_case
from nearword.engine.suggest.habits import Fit
from nearword.engine.suggest.paradigms import Paradigm
from nearword.engine.suggest.tokens import REACH, Sentence, Span

CONTEXT_WORDS = 6  # On each side.


class Entryword(NamedTuple):
    """A term that the text at a slot is, or is a form of."""

    id: int
    key: str
    term: str
    frequency: int
    parts: tuple[str, ...]  # Its parts of speech. Empty if its entries name none.
    inflected: bool
    pos: str | None = None  # What a rule of English inflection takes it for, and in which forms.
    forms: tuple[str, ...] = ("base",)
    guessed: bool = False  # It is one of `Slot.guesses`, and may have no such form.


class Reading(NamedTuple):
    """One way to take the text: as this term and part of speech, in one of these forms."""

    word: Entryword
    pos: str | None
    forms: tuple[str, ...]
    chance: float


class Offer(NamedTuple):
    """A term to fit in, with what the dictionary knows of its forms."""

    term: str
    parts: tuple[str, ...] = ()
    listed: Sequence[str] = ()  # Its irregular forms.
    follower: str | None = None  # As in `Fit.followers`.


class Wording(NamedTuple):
    """`lead + word + tail` takes the place of `text[start:end]`."""

    word: str
    start: int
    end: int
    lead: str = ""  # The article or the like, where it had to change.
    tail: str = ""
    ready: bool = True
    fit: float = 1.0  # Less than 1 if it is right but clumsy.


class Slot:
    def __init__(self, sentence: Sentence, span: Span, language: str | None) -> None:
        self.sentence, self.span, self.language = sentence, span, language
        self.typed = sentence.spelled(span)
        self.opens = sentence.opens(span)
        self.is_phrase = span.last > span.first
        # What a morphological dictionary says of each key. The store adds to it as needed.
        self.paradigms: Mapping[str, Sequence[Paradigm]] = {}

    def neighbours(self) -> list[str]:
        """The keys of other words in the sentence whose paradigms `readings` would like."""
        return []

    def guesses(self) -> list[str]:
        """More bases that the text may have, which `readings` checks."""
        return []

    def readings(self, words: Sequence[Entryword], pos: str | None) -> list[Reading]:
        raise NotImplementedError

    def is_name(self) -> bool:
        """Whether the text may be a name, which is never taken for a misspelling."""
        sentence, span = self.sentence, self.span
        if self.typed.islower():
            return False
        following = sentence.written[span.last + 1 : span.last + 2]
        return not (self.opens and self.typed.istitle()) or any(map(str.istitle, following))

    def is_meant(self, reading: Reading) -> bool:
        """Whether a phrase's words belong together here, and didn't just meet."""
        return True

    def names(self, reading: Reading) -> bool:
        """Whether the reading is a proper name."""
        return False

    def has_object(self, reading: Reading) -> float:
        """The chance that the word is a verb with an object."""
        return 0.0

    def context(self) -> list[str]:
        """The words around it that carry meaning."""
        return [word for word in self.sentence.around(self.span, CONTEXT_WORDS) if len(word) > 3]

    def parts(self) -> tuple[str, str, str]:
        """The text before it, itself and the text after it, for a language model."""
        text, (_, _, start, end) = self.sentence.text, self.span
        before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
        return before.rpartition("\n\n")[2], self.typed, after.partition("\n\n")[0]

    def fit(self, reading: Reading, keys: Sequence[str]) -> Fit:
        fits, counts, likeness = np.ones((3, len(keys)), np.float32)
        return Fit(fits, [None] * len(keys), counts, likeness)

    def wording(self, reading: Reading, offer: Offer) -> Wording:
        raise NotImplementedError

    def corrected(self, word: str) -> Wording:
        """The right spelling, in the place of a wrong one."""
        return Wording(self.cased(word, word), self.span.start, self.span.end)

    def cased(self, word: str, original: str) -> str:
        """`word` with the writer's capitals and apostrophes. `original` is the term it replaces."""
        text = in_case(word, case_of(self.typed, original, self.opens), self.language)
        return self.curled(text)

    def curled(self, text: str) -> str:
        if "'" not in text:
            return text
        nearby = self.sentence.text[max(0, self.span.start - REACH) : self.span.end + REACH]
        return text.replace("'", "’") if "’" in nearby else text

    def admitted(self, words: Sequence[Entryword]) -> list[Entryword]:
        """Those whose capitals suit the text's. A sentence's first word may have either."""
        capitalized = [word for word in words if not word.term.islower()]
        if self.typed.islower():
            return [word for word in words if word not in capitalized] or capitalized
        if self.typed.isupper() and self.typed[1:]:
            return [word for word in words if word.term.isupper()] or list(words)
        lower = [word for word in words if word not in capitalized]
        capitalized = [word for word in capitalized if not word.term[1:].isupper()]
        either = self.opens or self.sentence.in_title_case()
        return (capitalized + lower if either else capitalized or lower) or list(words)

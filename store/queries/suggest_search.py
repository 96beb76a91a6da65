"""From a place in a text to the terms that the words there may be."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple

from numpy.typing import NDArray

from nearword.engine.english.grammar import SIGNS
from nearword.engine.lookup.languages import language_code
from nearword.engine.suggest import french_forms, spans
from nearword.engine.suggest.analogy import AnalogySlot
from nearword.engine.suggest.english import Grammar
from nearword.engine.suggest.english_wording import EnglishSlot
from nearword.engine.suggest.french_wording import FrenchSlot
from nearword.engine.suggest.paradigms import Paradigm
from nearword.engine.suggest.slot import Entryword, Reading, Slot
from nearword.engine.suggest.tokens import REACH, Sentence, Span
from nearword.models.checks import checked_choice, checked_k
from nearword.models.entries import PARTS_OF_SPEECH
from nearword.models.errors import InputError
from nearword.models.parts import pos_bits
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import Candidate, candidates
from nearword.store.queries.suggest_grammar import english_grammar
from nearword.store.repository import entries, lookup
from nearword.store.repository.suggestions import headword_parts

_ANY_PART = pos_bits(None)
_PARTS_OF_BITS = [
    tuple(pos for pos in PARTS_OF_SPEECH if bits & pos_bits(pos) and bits != _ANY_PART)
    for bits in range(_ANY_PART + 1)
]
_BRITISH = ("gb", "au", "nz", "ie", "za", "in")


class Place(NamedTuple):
    text: str
    offset: int
    end: int | None = None
    pos: str | None = None
    offensive: bool = False
    sense: int | None = None


class Found(NamedTuple):
    slot: Slot
    readings: list[Reading]  # The likeliest first.


class Search:
    def __init__(self, lexicon: Lexicon, place: Place) -> None:
        _check(place)
        self.lexicon, self.place = lexicon, place
        self.sentence = sentence = Sentence(place.text, place.offset)
        tag = lexicon.language() or ""
        self.language = language_code(tag) or (None if SIGNS.isdisjoint(sentence.words) else "en")
        self._british = tag.lower().endswith(_BRITISH) and not tag[-3:].isalpha()
        self.paradigms: dict[str, list[Paradigm]] = {}
        self.phrases: list[Span] = []
        self.word: Span | None = None
        if place.end is None:
            self.phrases, self.word = spans.at_cursor(sentence, self.language)
        elif place.end - place.offset <= REACH:
            self.word = spans.selected(sentence, place.end)
        self.is_known = False  # Whether `matches` found the word to be a term.

    def slot(self, span: Span, particle: int | None = None) -> Slot:
        if span.first > span.last:  # A sign such as `&` has no grammar.
            return AnalogySlot(self.sentence, span, None)
        if self.language == "en":
            grammar = Grammar(*english_grammar(), self._british)
            return EnglishSlot(self.sentence, span, grammar, particle)
        kind = FrenchSlot if self.language == "fr" else AnalogySlot
        slot = kind(self.sentence, span, self.language)
        slot.paradigms = self.paradigms
        return slot

    def matches(self) -> list[Found]:
        """The phrases that are terms, longest first, and then the word."""
        every = [*self.phrases, *filter(None, [self.word])]
        spellings = [self.sentence.spellings(span) for span in every]
        found = iter(
            candidates(self.lexicon, [t for each in spellings for t in each], self.language)
        )
        terms = [[term for _ in each for term in next(found)] for each in spellings]
        slots = [
            (self.slot(span), each) for span, each in zip(self.phrases, terms, strict=False) if each
        ]
        if self.word:
            slot = self.slot(self.word)
            if not terms[-1] and slot.typed.isupper():  # `GROSS` is `groß`.
                (terms[-1],) = candidates(self.lexicon, [slot.typed], self.language, loose=True)
            slots += [*self._parted(slot), (slot, terms[-1])]
            self.is_known = bool(terms[-1])
        matches = []
        for slot, each in slots:
            readings = slot.readings(self._entrywords(slot, each), self.place.pos)
            if readings:
                matches.append(Found(slot, sorted(readings, key=lambda each: -each.chance)))
        return matches

    def read_paradigms(self, keys: Collection[str]) -> None:
        """From an imported morphological dictionary, or else guessed. English needs none."""
        if self.language == "en" or not (wanted := set(keys) - self.paradigms.keys()):
            return
        for entry in entries.paradigms(self.lexicon.db, wanted):
            self.paradigms.setdefault(entry.keys[0], []).extend(
                Paradigm(pos, frozenset(entry.labels), entry.inflections)
                for pos in (entry.pos or "").split(",")
            )
        if self.language == "fr" and (rest := wanted - self.paradigms.keys()):
            for key, parts in headword_parts(self.lexicon.db, rest).items():
                self.paradigms[key] = french_forms.guessed(key, sorted(parts))

    def parts_of(self, id: int) -> tuple[str, ...]:
        """A term's parts of speech. Empty if it may be any."""
        return _PARTS_OF_BITS[int(self._bits[id]) & _ANY_PART]

    @cached_property
    def _bits(self) -> NDArray[Any]:
        return self.lexicon.norms().parts

    def _parted(self, slot: Slot) -> Iterator[tuple[Slot, list[Candidate]]]:
        """`turn it off` holds the term `turn off`."""
        parted = isinstance(slot, EnglishSlot) and self.place.end is None and slot.parted_particle()
        if parted:
            phrase = f"{slot.typed} {self.sentence.words[parted]}"
            yield self.slot(slot.span, parted), candidates(self.lexicon, [phrase], "en")[0]

    def _entrywords(self, slot: Slot, found: Sequence[Candidate]) -> list[Entryword]:
        guesses = slot.guesses()
        rows = lookup.by_key(self.lexicon.db, {*guesses, *(each.key for each in found)})
        terms = {t.id: t for each in rows.values() for kind, _, t in each if kind == "identity"}
        words = [
            Entryword(*terms[c.id][:4], self.parts_of(c.id), c.forms != ("base",), c.pos, c.forms)
            for c in dict.fromkeys(found)
        ]
        words += [
            Entryword(*term[:4], self.parts_of(id), inflected=True, guessed=True)
            for id, term in terms.items()
            if all(id != each.id for each in found)
        ]
        self.read_paradigms([*(word.key.partition(" ")[0] for word in words), *slot.neighbours()])
        return words


def _check(place: Place) -> None:
    text, offset, end, pos, _, sense = place
    if not isinstance(text, str):
        raise InputError(f"text is a string, not {type(text).__name__}.")
    length = len(text)
    if not isinstance(offset, Integral) or not 0 <= offset <= length:
        raise InputError(f"offset must be from 0 to the text's length, {length:,}, not {offset!r}.")
    if end is not None and (not isinstance(end, Integral) or not offset <= end <= length):
        raise InputError(f"end must be from {offset:,} to {length:,}, not {end!r}.")
    if pos is not None:
        checked_choice(pos, PARTS_OF_SPEECH, "pos")
    if sense is not None:
        checked_k(sense, name="sense")

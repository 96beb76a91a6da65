"""From a place in a text to the senses that the word there can have."""

from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import NamedTuple

from nearword.engine.suggest.passage import Base, Passage
from nearword.engine.suggest.ranking import Reading
from nearword.engine.suggest.senses import Sense
from nearword.engine.suggest.tokens import REACH, Span
from nearword.models.checks import checked_choice
from nearword.models.entries import PARTS_OF_SPEECH
from nearword.models.errors import InputError, LimitError
from nearword.models.terms import term_key
from nearword.store.queries import suggest_reads as reads
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import in_capitals
from nearword.store.queries.spelling import spell

_LIKELY = 0.3  # The least probability at which a spelling is taken for the one meant.


class Place(NamedTuple):
    text: str
    offset: int
    end: int | None = None
    pos: str | None = None
    offensive: bool = False


class Found(NamedTuple):
    span: Span
    readings: list[Reading]
    respelled: str | None = None  # The word that the span was likely meant to be.


class Search:
    def __init__(self, lexicon: Lexicon, place: Place) -> None:
        _check(place)
        self.lexicon, self.place = lexicon, place
        self.passage = passage = Passage(place.text, place.offset, lexicon.language())
        self.spans = passage.spans() if place.end is None else passage.selection(place.end)
        self._senses: dict[str, list[Sense]] = {}

    def matches(self) -> Iterator[Found]:
        """The spans that are terms, longest first; failing any, the word's likely spelling."""
        keys = [self.passage.sentence.key(span) for span in self.spans]
        bases = self._bases(keys)
        matched, doubtful = False, []
        for span, found in zip(self.spans, bases, strict=True):
            if found and (readings := self._readings(span, found)):
                matched = True
                if self.passage.by_chance(span, readings):
                    doubtful.append(Found(span, readings))
                else:
                    yield Found(span, readings)
        yield from doubtful
        if not keys or matched or bases[-1]:
            return
        span, key = self.spans[-1], keys[-1]
        if loose := [term_key(term) for term, _ in in_capitals(self.lexicon, key)]:
            meant, found = None, list(map(Base, loose))
        else:
            meant = self._spelling(span)
            found = self._bases([term_key(meant)])[0] if meant else []
        if readings := self._readings(span, found):
            yield Found(span, readings, meant)

    def _bases(self, keys: Sequence[str]) -> list[list[Base]]:
        """For each key, the terms that it is or may be a form of."""
        guesses = [self.passage.bases(key) for key in keys]
        known = reads.known(self.lexicon.db, {base.key for each in guesses for base in each})
        found = []
        for key, guessed in zip(keys, guesses, strict=True):
            bases = [
                Base(term, base.pos, base.forms)
                for base in guessed
                if base.key in known
                for term, kind, _ in known[base.key]
                if kind != "form"
            ]
            for term, kind, pos in known.get(key, ()):
                if kind == "form" and not any(base[:2] == (term, pos or None) for base in bases):
                    bases += self.passage.listed(key, term, pos)
            found.append(bases)
        return found

    def _readings(self, span: Span, bases: list[Base]) -> list[Reading]:
        plain = {base.key for base in bases if base == Base(base.key)}
        # `put` comes both as itself and as a verb in any of three forms, its base among them.
        wider = {(base.key, base.pos) for base in bases if base.pos and "base" in base.forms}
        readings: list[Reading] = []
        for base in dict.fromkeys(bases):
            if not base.forms and base.key in plain:
                continue
            if base.key not in self._senses:
                self._senses[base.key] = reads.senses(self.lexicon.db, base.key)
            senses = self._senses[base.key]
            if plain and base.pos in ("adjective", "adverb") and not any(s.pos for s in senses):
                continue  # With nothing to say that `corn` is an adjective, `corner` is itself.
            if not self.place.offensive:
                senses = [sense for sense in senses if not sense.offensive]
            readings += [
                reading
                for reading in self.passage.readings(span, base, senses, self.place.pos)
                if base.pos or (base.key, reading.pos) not in wider
            ]
        return readings

    def _spelling(self, span: Span) -> str | None:
        """The dictionary has `house` and not `houses`, so `hosues` is mended by way of `hosue`."""

        def mend(word: str) -> str | None:
            best = spell(self.lexicon, word, 1)
            return best[0].term if best and best[0].score >= _LIKELY else None

        return self.passage.respelled(span, mend)


def _check(place: Place) -> None:
    text, offset, end, pos, _ = place
    if not isinstance(text, str):
        raise InputError(f"text is a string, not {type(text).__name__}.")
    length = len(text)
    if not isinstance(offset, Integral) or not 0 <= offset <= length:
        raise InputError(f"offset must be from 0 to the text's length, {length:,}, not {offset!r}.")
    if end is not None:
        if not isinstance(end, Integral) or not offset <= end <= length:
            raise InputError(f"end must be from {offset:,} to {length:,}, not {end!r}.")
        if end - offset > REACH:
            raise LimitError(
                f"{end - offset:,} characters are selected; the limit on a selection is {REACH}."
            )
    if pos is not None:
        checked_choice(pos, PARTS_OF_SPEECH, "pos")

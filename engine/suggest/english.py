"""A place in an English sentence: the construction that it is in, and what it governs."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from nearword.engine.english import inflection
from nearword.engine.english.grammar import DETERMINERS, FUNCTION_WORDS, OBJECTS
from nearword.engine.english.irregular import words
from nearword.engine.suggest.habits import ADVERBIAL, FOLLOWERS, PARTICLES, Fit, Habits
from nearword.engine.suggest.slot import CONTEXT_WORDS, Reading, Slot
from nearword.engine.suggest.tagger import USES, WINDOW, Floats, Tagger, Tagging
from nearword.engine.suggest.tokens import Sentence, Span

_OBJECT_WORDS = 4  # The longest object that is looked past, for a particle or a preposition.
_AMOUNTS = words("some any much more less enough little")


class Grammar(NamedTuple):
    tagger: Tagger
    habits: Habits
    british: bool


class EnglishPlace(Slot):
    def __init__(
        self, sentence: Sentence, span: Span, grammar: Grammar, particle: int | None = None
    ) -> None:
        """`particle` is the place of a verb's particle, if its object stands between the two."""
        super().__init__(sentence, span, "en")
        self.grammar, self.particle = grammar, particle
        self.before = [token.lower() for token in sentence.before(span.first, WINDOW)]
        self.following = sentence.next_words(span.last, _OBJECT_WORDS + 1)
        self.is_phrase |= particle is not None

    def parted_particle(self) -> int | None:
        """Where the particle stands, in `turn it off` or `turn the light off`."""
        for at in self._past_object():
            if self.sentence.words[at] in PARTICLES and at > self.span.last + 1:
                leads_on = self.sentence.next_words(at, 1) == ["of"]  # `put it out of sight`
                return at if self._is_particle(at) and not leads_on else None
        return None

    def has_object(self, reading: Reading) -> float:
        if reading.pos != "verb":
            return 0.0
        return float(self.uses("verb")[USES["verb"].index("object")])

    def context(self) -> list[str]:
        around = self.sentence.around(self.span, CONTEXT_WORDS)
        return [word for word in around if len(word) > 2 and word.lower() not in FUNCTION_WORDS]

    def fit(self, reading: Reading, keys: Sequence[str]) -> Fit:
        if reading.pos not in USES:
            return super().fit(reading, keys)
        follower, bound = self.follower(reading.pos)
        fit = self.grammar.habits.fit(
            reading.pos, reading.word.key, keys, self.uses(reading.pos), follower, bound
        )
        if self.particle or self.following[:1] != [follower]:  # Only the next word can be changed.
            fit.fits[[each is not None for each in fit.followers]] *= 0.1
            return fit._replace(followers=[None] * len(keys))
        return fit

    def uses(self, pos: str) -> Floats:
        """The chance of each construction."""
        uses = self.tagging(pos).uses(pos)
        if pos == "verb" and self.span.last > self.span.first:
            last = self.sentence.words[self.span.last]
            if last in FOLLOWERS and not self._is_particle(self.span.last):
                # What was the preposition's object is the phrase's: `look after the house`.
                uses = self._tagging_as("took").uses(pos)
                uses /= 2
                uses[USES[pos].index("object")] += 0.5
        elif pos == "noun" and self.before[0] in _AMOUNTS:
            definite, mass = map(USES[pos].index, ("definite", "mass"))
            uses[mass], uses[definite] = uses[mass] + uses[definite], 0
        return uses

    def use(self, pos: str) -> str:
        return USES[pos][self.uses(pos).argmax()]

    def follower(self, pos: str) -> tuple[str, bool]:
        """The preposition or particle that the word may govern, and whether it surely does."""
        if self.particle:
            return "".join(self.sentence.next_words(self.particle, 1)), False
        for at in islice(self._past_object(), None if pos == "verb" else 1):
            if (word := self.sentence.words[at]) not in FOLLOWERS:
                continue
            if word == "to" and self._tagging(at).tags["other"] > 0.5:  # An infinitive's.
                break
            if word != "of":
                return word, pos == "verb" and self._is_particle(at)
            # Only a noun takes `of` freely, be it the word itself or its object.
            after_noun = at > self.span.last + 1 or pos == "noun" or self.use(pos) == "head"
            return word, not after_noun and pos != "adverb"
        return "", False

    def tagging(self, pos: str | None) -> Tagging:
        """Of the word in a phrase that decides its part of speech."""
        span = self.span
        if span.first == span.last:
            return self._own
        if pos == "verb":  # `take place` holds its object, and `take up` has it yet to come.
            whole = self.sentence.words[span.last] not in FOLLOWERS
            return self._tagging(span.first, span.last if whole else None)
        if pos == "noun" and self.sentence.words[span.first + 1] in inflection.PREPOSITIONS:
            return self._tagging(span.first, span.last)
        return self._tagging_as(self.sentence.written[span.last])

    @cached_property
    def _own(self) -> Tagging:
        return self._tagging(self.span.first, self.span.last)

    def _tagging(self, at: int, last: int | None = None) -> Tagging:
        """Of word `at`, with the words up to `last` left out."""
        sentence = self.sentence
        before, after = sentence.before(at, WINDOW), sentence.after(last or at, WINDOW)
        word = sentence.written[at]
        if not word.islower() and (word.isupper() or sentence.in_title_case()):
            before, word, after = [*map(str.lower, before)], word.lower(), [*map(str.lower, after)]
        return self.grammar.tagger.tag(before, word, after)

    def _tagging_as(self, word: str) -> Tagging:
        """Of one word in the place of the whole span."""
        sentence, span = self.sentence, self.span
        before, after = sentence.before(span.first, WINDOW), sentence.after(span.last, WINDOW)
        return self.grammar.tagger.tag(before, word, after)

    def _is_particle(self, at: int) -> bool:
        if self.sentence.words[at] not in PARTICLES:
            return False
        tagging, following = self._tagging(at), self.sentence.next_words(at, 1)
        stranded = self.sentence.words[at] in ADVERBIAL and following in ([], ["of"])
        return stranded or tagging.tags["particle"] + tagging.share("adverb") > 0.4

    def _past_object(self) -> Iterator[int]:
        """The places after the span, as far as the words before them may be one short object."""
        for at, word in enumerate(self.following, self.span.last + 1):
            yield at
            if word in FUNCTION_WORDS and word not in DETERMINERS and word not in OBJECTS:
                return

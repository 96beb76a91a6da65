"""Which terms the words at a place in an English sentence are, and in which form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nearword.engine.english import inflection
from nearword.engine.english.grammar import AUXILIARIES, DETERMINERS, FUNCTION_WORDS
from nearword.engine.english.irregular import words
from nearword.engine.suggest.english import EnglishPlace
from nearword.engine.suggest.english_words import DAYS, PEOPLES, PERSONS, SELDOM_CONTENT
from nearword.engine.suggest.habits import FOLLOWERS, PARTICLES
from nearword.engine.suggest.slot import Entryword, Reading
from nearword.engine.suggest.tagger import USES, Tagging
from nearword.engine.suggest.tokens import HYPHENS

_RIVAL = 0.2  # A second form with this share of the likeliest's chance leaves the form in doubt.
_CLOSED = 0.25  # With less chance than this of being a content word, a word gets no replacement.
_IDIOM = 0.3  # The share of the times that a verb meets a preposition in which they are one term.
_CORPUS_RATIO = 0.5  # The dictionary's counts against those of the habits.
_NOMINAL = {"noun", "adjective"}
_BEFORE_CONTENT = words("a an the to i he she we they")
_SINGULAR = words("a an this each every another")
_PERFECT = words("have has had having 've")
_PAST = re.compile(r"\b(?:yesterday|ago|last (?:night|week|month|year|time)|in (?:1\d|20)\d\d)\b")
_TITLES = words("mr mrs ms miss dr sir lady lord st prof captain uncle aunt")
_DEGREES = {
    **dict.fromkeys(("more", "better", "worse"), "comparative"),
    **dict.fromkeys(("most", "best", "worst"), "superlative"),
}
# A tag that a word's own entries may lack, and the part of speech that then stands in for it.
_AKIN = {
    "adjective": {"verb participle": 0.5, "verb ing": 0.15, "noun base": 0.02},
    "noun": {"verb ing": 0.02, "adjective base": 0.02},
}


class EnglishReadings(EnglishPlace):
    def readings(self, words: Sequence[Entryword], pos: str | None) -> list[Reading]:
        if not pos and not self._is_replaceable(words):
            return []
        every = (each for word in self.admitted(words) for each in self._readings_of(word, pos))
        by_chance = sorted(every, key=lambda reading: reading.chance)
        found = {(each.word.id, each.pos): each for each in by_chance}.values()
        # `found` is far more often a form of `find` than the verb `found`.
        rivals: defaultdict[object, float] = defaultdict(float)
        for reading in found:
            rivals[_kind(reading)] = max(rivals[_kind(reading)], self._usage(reading))
        return [
            r._replace(chance=r.chance * (self._usage(r) / rivals[_kind(r)]) ** 0.6) for r in found
        ]

    def is_name(self) -> bool:
        return super().is_name() or (self.typed[0].isupper() and self._own.tags["name"] > 0.5)

    def is_meant(self, reading: Reading) -> bool:
        word, parts = reading.word, reading.word.key.split()
        if not parts[1:] or self.particle or self.sentence.gaps[self.span.last] in HYPHENS:
            return True
        if reading.pos == "noun":
            tags = [self._tagging(at) for at in (self.span.first, self.span.last)]
            nominal = tags[1].share("noun") + tags[1].tags["name"] > 0.5
            return nominal and tags[0].share("verb") < 0.5 and parts[0] not in FUNCTION_WORDS
        if reading.pos != "verb":
            conjoins = self.following[:1] == ["as"] and parts[0] == "as"  # `as well as`
            return word.frequency > 0 and self.before[0] not in DETERMINERS and not conjoins
        if self._tagging(self.span.first).share("verb") < 0.4 or parts[0] == "be":
            return False
        passive = "participle" in reading.forms and not _PERFECT.intersection(self.before[:2])
        if passive and not parts[2:] and DETERMINERS.intersection(self.following[:1]):
            return False  # `was put in a box`
        if parts[1] in PARTICLES and not parts[2:] and self._is_particle(self.span.last):
            return True
        if parts[1] in FOLLOWERS and not parts[2:]:  # `look after` is meant; `go to` seldom is.
            if passive:
                return False  # In `subjected to it`, the verb has an object besides.
            habits = self.grammar.habits
            met = habits.count("verb", parts[0]) * habits.share("verb", parts[0], parts[1])
            return word.frequency > _IDIOM * met * _CORPUS_RATIO
        if parts[-1] in FOLLOWERS and parts[1] not in DETERMINERS:
            return True  # `get rid of`
        return parts[-1] != "it" and word.frequency > 0

    def names(self, reading: Reading) -> bool:
        term = reading.word.term
        if reading.pos != "noun" or reading.forms != ("base",):
            return False
        return term.isupper() or (term.istitle() and self.before[0] not in DETERMINERS)

    def _is_replaceable(self, words: Sequence[Entryword]) -> bool:
        """Not a word that only serves the grammar, nor a part of someone's name."""
        if self.is_phrase:
            return True
        key, tags = self.typed.lower(), self._own.tags
        if key in AUXILIARIES and self.following[:1] == ["not"]:
            return False
        if key == "let" and self.sentence.after(self.span.last, 1) == ["'s"]:
            return False
        if key in SELDOM_CONTENT and len(self.sentence.words) > 1:
            return self.before[0] in _BEFORE_CONTENT  # `the till`, `they till`
        persons = not PERSONS.isdisjoint(self.following[:2])
        if (key in PEOPLES and persons) or key in ("blacks", "whites", "gays", "queers"):
            return False  # The other senses of `black` are no words for a black man.
        content = 1 - tags["auxiliary"] - tags["particle"] - tags["preposition"] - tags["other"]
        listed = any(not word.parts for word in words) and key not in FUNCTION_WORDS
        if content < _CLOSED and not listed and (key in FUNCTION_WORDS or key in FOLLOWERS):
            return self.typed.isupper() and len(key) > 1 and any(w.term.isupper() for w in words)
        if not self.typed.istitle() or self.sentence.in_title_case():
            return True
        span, written = self.span, self.sentence.written
        if _TITLES.intersection(self.before[: 1 + (self.before[0] == ".")]):
            return False
        if self.opens and tags["name"] > 0.7 and not any(map(self._is_familiar, words)):
            return False  # `Collins` is a drink too.
        if self.following[:1] in (["says"], ["said"]) and tags["name"] > 0.5:
            return False
        beside = [at for at in (span.first - 1, span.last + 1) if 0 < at < len(written)]
        run = any(
            written[at].istitle()
            and written[at] != "I"
            and self.sentence.spaced(max(at, span.first))
            for at in beside
        )
        return not (run and tags["name"] > 0.5)

    def _is_familiar(self, word: Entryword) -> bool:
        seen = sum(self.grammar.habits.count(pos, word.key) for pos in word.parts)
        return bool(seen or word.frequency or not word.parts)

    def _readings_of(self, word: Entryword, wanted: str | None) -> Iterator[Reading]:
        key = word.key
        for pos in [word.pos] if word.pos else word.parts or USES:
            if (wanted and pos != wanted) or (self.particle and pos != "verb"):
                continue
            tagging = self.tagging(pos)
            if (
                self.typed.istitle()
                and word.term.islower()
                and not self.opens
                and not self.is_phrase
            ):
                tagging = self._tagging_as(self.typed.lower())
            tags, forms = tagging.tags, self._possible_forms(word, pos)
            chances = {form: tags.get(f"{pos} {form}", 0) for form in forms}
            if (
                "present" in chances
                and "past" in chances
                and _PAST.search(" ".join(self.sentence.words))
            ):
                chances["past"] += chances.pop("present")
            if "plural" in chances and self.before[0] in _SINGULAR and self.following[:1] == ["of"]:
                # `this species of` only looks like a plural.
                chances = {"base": 0.0 if word.inflected else tagging.share(pos)}
            chance = sum(chances.values()) + 1e-4
            if not word.inflected:
                chance += sum(tags[tag] * share for tag, share in _AKIN.get(pos, {}).items())
                if not word.parts:  # Entries such as `running, jogging` hold forms as they are.
                    chance = max(chance, tagging.share(pos))
            if key in DAYS and self.before[0] not in FOLLOWERS:
                chance = float(pos == "adverb")
            if pos in _NOMINAL and {*word.parts} >= _NOMINAL and not word.inflected:
                chance = self._before_noun(key, pos, chance, tagging)
            if pos == "noun":
                chance += tags["name"] * (0.1 if word.term.islower() else 1)
            elif self.is_phrase and pos != "verb":
                chance = max(chance, 0.5)  # The tagger knows no phrases.
            if not word.term.islower() and self.opens and pos == "noun":
                chance = tags["name"] + chance / 10
            yield Reading(word, pos, _likely(chances), chance)

    def _before_noun(self, key: str, pos: str, chance: float, tagging: Tagging) -> float:
        """The chance of a noun that is an adjective too, as it is mostly used before other nouns.

        The tagger knows `kind of` too well to see `kind offer`, so it is shown another word.
        """
        if not self.following or self.following[0] in FUNCTION_WORDS or self.is_phrase:
            return chance
        stand_in, habits = self._tagging_as("light"), self.grammar.habits
        counts, modifies = {}, 0.0
        for part, use, weight in (("noun", "modifier", 1), ("adjective", "attribute", 3)):
            modifies += stand_in.share(part) * stand_in.uses(part)[USES[part].index(use)]
            counts[part] = 1 + weight * habits.count(part, key) * habits.share(part, key, use)
        either = tagging.share("noun") + tagging.share("adjective")
        return (1 - modifies) * chance + modifies * either * counts[pos] / sum(counts.values())

    def _possible_forms(self, word: Entryword, pos: str) -> tuple[str, ...]:
        if pos == "verb":
            forms = word.forms
            if not word.inflected:  # `put` is its own past.
                verb = word.key.partition(" ")[0]
                same = (f for f in ("past", "participle") if inflection.inflect(verb, (f,)) == verb)
                forms = ("base", *same)
            return (*forms, "present") if "base" in forms else forms
        if word.inflected:
            return word.forms
        if pos == "noun":
            if word.term.islower() and inflection.is_plural(word.key):
                return ("plural",)
            return (
                ("base", "plural")
                if inflection.inflect(word.key, ("plural",)) == word.key
                else ("base",)
            )
        compared = (form for _, part, (form, *_) in inflection.analyses(word.key) if part == pos)
        return ("base", *compared) if word.key not in _DEGREES else (_DEGREES[word.key],)

    def _usage(self, reading: Reading) -> float:
        word = reading.word
        seen = self.grammar.habits.count(reading.pos or "noun", word.key)
        return (
            3 + word.frequency
            if self.is_phrase or not word.term.islower()
            else 3 + seen + word.frequency
        )


def _kind(reading: Reading) -> tuple[str | None, bool]:
    """Readings of one kind look alike to the tagger."""
    return reading.pos, reading.word.term.islower()


def _likely(chances: dict[str, float]) -> tuple[str, ...]:
    """The likeliest form. If a past may be a participle, a replacement has to serve as both."""
    best = max(chances, key=chances.__getitem__)
    rival = {"past": "participle", "participle": "past"}.get(best, "")
    return (best, rival) if chances.get(rival, 0) > _RIVAL * chances[best] else (best,)

"""A place in a French sentence: which part of speech and form stands there."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from nearword.engine.suggest import french_forms
from nearword.engine.suggest import french_words as closed
from nearword.engine.suggest.french_forms import PERSONS
from nearword.engine.suggest.paradigms import Paradigm
from nearword.engine.suggest.slot import Entryword, Reading, Slot
from nearword.engine.suggest.tokens import APOSTROPHES

Tags = frozenset[str]

GENDERS, NUMBERS = ("mas", "fem"), ("sg", "pl")
_TENSES = ("ipre", "iimp", "ifut", "cond", "ipsi", "spre", "simp", "impe")  # The likeliest first.
_NO_NOUN = re.compile(r".+(?:er|ir|re|ment|ée?s?)")  # An infinitive, an adverb or a participle.
_KINDS = ("noun", "adjective", "finite", "infi", "ppas", "ppre", "adverb")
# How well each of those kinds follows each class of word.
_AFTER = {
    "determiner": (1, 0.05, 0.002, 0.1, 0.01, 0.002, 0.02),
    "subject": (0.002, 0.002, 1, 1, 0.002, 0.3, 0.3),
    "avoir": (0.05, 0.02, 0.001, 0.01, 1, 0.001, 1),
    "être": (0.1, 1, 0.001, 0.3, 0.9, 0.01, 1),
    "preposition": (1, 0.05, 0.002, 3, 0.01, 0.1, 0.1),
    "en": (1, 0.05, 0.3, 0.3, 0.01, 3, 0.1),
    "degree": (0.01, 1, 0.01, 0.3, 0.3, 0.01, 1),
    "word": (0.1, 1, 0.5, 1, 0.7, 0.5, 1),
    "start": (0.7, 0.6, 0.4, 1, 0.7, 0.7, 1),
}


class FrenchPlace(Slot):
    @cached_property
    def before(self) -> list[str]:
        """The words back to the last punctuation, nearest first. An elided one has its `'`."""
        sentence, words = self.sentence, []
        for at in range(self.span.first, 0, -1):
            if not sentence.joined(at):
                break
            words.append(sentence.words[at - 1] + "'" * (sentence.gaps[at] in APOSTROPHES))
        return [*words, "", "", ""]

    @cached_property
    def after(self) -> list[str]:
        """The words up to the next punctuation."""
        sentence, words = self.sentence, []
        for at in range(self.span.last + 1, len(sentence.words)):
            if not sentence.joined(at):
                break
            words.append(sentence.words[at] + "'" * (sentence.gaps[at + 1] in APOSTROPHES))
        return [*words, "", "", ""]

    @cached_property
    def governors(self) -> list[str]:
        """`before`, less the adverbs next to the word: in `a déjà mangé` it is `a` that counts."""
        return _past_adverbs(self.before)

    def guesses(self) -> list[str]:
        first, space, rest = self.typed.lower().partition(" ")
        return [base + space + rest for base in french_forms.possible_bases(first)]

    def readings(self, words: Sequence[Entryword], pos: str | None) -> list[Reading]:
        first = self.typed.lower().partition(" ")[0]
        determined = self._previous == "determiner" and first not in closed.DETERMINERS
        if not (pos or self.is_phrase or determined) and first in closed.FUNCTION_WORDS:
            return []
        if not pos and first in closed.CONJOINING and self.after[0] in ("que", "qu'"):
            return []
        if self.typed.istitle() and not self.opens and not determined:
            words = [word for word in words if not word.term.islower()]  # A name.
        found: dict[tuple[int, str | None], Reading] = {}
        for word in self.admitted(words):
            for reading in self._readings_of(word, first):
                rival = found.get((word.id, reading.pos))
                if pos in (None, reading.pos) and (not rival or reading.chance > rival.chance):
                    found[word.id, reading.pos] = reading
        return list(found.values())

    def is_meant(self, reading: Reading) -> bool:
        first, *rest = re.split("[ ']", reading.word.key)
        if not rest:
            return True
        if rest[-1] in closed.FUNCTION_WORDS or first in closed.DETERMINERS or first == "être":
            return False
        return first not in ("se", "s")

    def paradigms_of(self, key: str, parts: Sequence[str]) -> Sequence[Paradigm]:
        return self.paradigms.get(key) or french_forms.guessed(key, parts)

    def gender_of(self, noun: str) -> str | None:
        """Of a noun as the text has it."""
        bases = [noun, *french_forms.possible_bases(noun)]
        known = [each for base in bases for each in self.paradigms.get(base, ())]
        paradigms = known or french_forms.guessed(noun.removesuffix("s"), ["noun"])
        nouns = (tags for each in paradigms if each.pos == "noun" for tags in each.tags_of(noun))
        genders = {gender for tags in nouns for gender in tags.intersection((*GENDERS, "epi"))}
        return genders.pop() if len(genders) == 1 and "epi" not in genders else None

    def neighbours(self) -> list[str]:
        nouns = filter(_is_content, [*self.governors[:2], self.after[0]])
        return [base for noun in nouns for base in (noun, *french_forms.possible_bases(noun))]

    def in_set_phrase(self, reading: Reading) -> bool:
        """A noun without a determiner mostly is: `faire face`, `en revanche`, `un peu`."""
        before, after = self.before[0], self.after[0]
        pair = f"{before} {self.typed.lower()}".replace("' ", "'")
        if closed.SET_PHRASES.fullmatch(pair):
            return True
        if reading.pos == "verb" and reading.word.key in closed.MODALS:
            return True
        if reading.pos == "verb":
            noun = after if after != "en" else self.after[1]
            return (
                reading.word.key in closed.LIGHT_VERBS
                and _is_content(noun)
                and not _NO_NOUN.fullmatch(noun)
            )
        if reading.pos == "noun":
            light = {before, *french_forms.possible_bases(before)} & closed.LIGHT_VERBS
            opening = not before and after in ("de", "d'", "à") and reading.forms[1:] == ("sg",)
            return bool(light) or opening or (before == "en" and reading.forms[1:] == ("sg",))
        return reading.pos == "adverb" and before in closed.DETERMINERS and not _is_content(after)

    def precedes_noun(self) -> bool:
        return self._previous in ("determiner", "preposition") and _is_content(self.after[0])

    @cached_property
    def _previous(self) -> str:
        word, earlier = self.before[:2]
        if word in closed.CLITICS and (word not in closed.DETERMINERS or _leads_to_verb(earlier)):
            return "subject"
        if word in closed.DETERMINERS or word.isdigit():
            return "determiner"
        if word in closed.DEGREES and self.governors[0] not in closed.AVOIR | closed.ETRE:
            return "degree"
        leading = closed.BEFORE_NOUNS.intersection((word, *french_forms.possible_bases(word)))
        if leading and (earlier in closed.DETERMINERS or earlier in ("de", "d'", "plus")):
            return "determiner"
        word = self.governors[0]
        for name, members in (
            ("subject", {*closed.SUBJECTS, "qui"}),
            ("avoir", closed.AVOIR),
            ("être", closed.ETRE),
            ("en", {"en"}),
            ("preposition", closed.PREPOSITIONS),
        ):
            if word in members:
                inverted = name == "subject" and self.governors[1] in closed.AVOIR | closed.ETRE
                return "avoir" if inverted else name
        return "word" if _is_content(word) else "start"

    def _readings_of(self, word: Entryword, first: str) -> Iterator[Reading]:
        head = word.key.partition(" ")[0]
        if not word.inflected and self.is_phrase and "adverb" in word.parts:
            yield Reading(word, "adverb", (), 1.0)
            return
        paradigms = self.paradigms_of(head, word.parts)
        ways = [(each.pos, tags) for each in paradigms for tags in each.tags_of(first) if each.pos]
        for pos, tags in ways:
            kind, forms = self._analysis(pos, tags)
            chance = _AFTER[self._previous][_KINDS.index(kind)] * self._by_next(kind, word, forms)
            if pos != "verb" and self._number_shown() not in (None, *forms[1:]) and forms:
                chance *= 0.02  # `une fois` is no plural of `foi`.
            yield Reading(word, pos, forms, chance * (1 if pos in (word.parts or [pos]) else 0.01))
        if not ways and not word.guessed:
            forms = ("unknown",) if word.inflected or word.parts else ()
            yield Reading(word, next(iter(word.parts), None), forms, 0.01)

    def _number_shown(self) -> str | None:
        """By the determiner just before."""
        word = self.before[0]
        if self._previous != "determiner" or word not in closed.DETERMINERS:
            return None
        return "pl" if word in closed.PLURAL_DETERMINERS or word[-1] == "s" else "sg"

    def _by_next(self, kind: str, word: Entryword, forms: tuple[str, ...]) -> float:
        following = self.after[0]
        if kind == "adjective" and self.precedes_noun():
            return 60 if word.key in closed.BEFORE_NOUNS else 1
        if kind == "finite":
            rank = 1 - _TENSES.index(forms[0]) / 20
            if forms[0] == "spre" and closed.SUBJUNCTIVE.search(" ".join(self.before[::-1])):
                rank = 2
            person = self._person()
            agrees = forms[1] == person if person else forms[1][0] == "3"
            if not person and forms[1] == "3pl":  # `élu président` has no plural subject.
                agrees = not self.before[0] or any(word[-1:] in ("s", "x") for word in self.before)
            return rank * (1 if agrees else 0.1) * (3 if following in closed.DETERMINERS else 1)
        return 0.3 if kind == "noun" and following in closed.DETERMINERS else 1

    def _person(self) -> str | None:
        pronouns = (word for word in self.before if word not in closed.CLITICS and word != "en")
        first, second = next(pronouns), next(pronouns)
        return closed.SUBJECTS.get(
            second if first in ("nous", "vous") and second in closed.SUBJECTS else first
        )

    def _analysis(self, pos: str, tags: Tags) -> tuple[str, tuple[str, ...]]:
        """The kind of word, and the tags that a replacement must have."""
        if pos == "adverb":
            return pos, ()
        if pos != "verb":
            return pos, self._agreement(pos, tags)
        if "ppas" in tags:
            gender = "fem" if "fem" in tags else "mas"
            return "ppas", ("ppas", gender, "pl" if "pl" in tags else "sg")
        persons = [person for person in PERSONS if person in tags]
        if not persons or not (tenses := [tense for tense in _TENSES if tense in tags]):
            kind = "ppre" if "ppre" in tags else "infi"
            return kind, (kind,)
        if "spre" in tenses and closed.SUBJUNCTIVE.search(" ".join(self.before[::-1])):
            tenses = ["spre"]
        person = self._person()
        return "finite", (tenses[0], person if person in persons else persons[-1])

    def _agreement(self, pos: str, tags: Tags) -> tuple[str, ...]:
        """Gender and number, where the word or those beside it show them."""
        gender = next((each for each in GENDERS if each in tags), None)
        number = next((each for each in NUMBERS if each in tags), None)
        # An adjective's determiner stands before its noun.
        nearby = self.before[: 2 if pos == "noun" or self.precedes_noun() else 3]
        for word in nearby:
            if word in closed.DETERMINERS or word.isdigit():
                plural = word in closed.PLURAL_DETERMINERS or word[-1] == "s" or word.isdigit()
                number = number or ("pl" if plural and word != "1" else "sg")
                gender = gender or _gender_shown(word)
                break
            if word in closed.FUNCTION_WORDS:
                break
        if pos == "adjective":
            subject = self.governors[1] if self._previous == "être" else ""
            noun = self.after[0] if self.precedes_noun() else subject or self.governors[0]
            if noun in closed.SUBJECTS and closed.SUBJECTS[noun][0] == "3":
                gender = gender or ("fem" if noun.startswith("elle") else "mas")
            elif _is_content(noun) and (self.precedes_noun() or "de" not in self.governors[1:2]):
                gender = gender or self.gender_of(noun)
            number = number or ("pl" if noun.endswith(("s", "x")) else "sg")
        return (gender or "epi", number or "sg")


def _gender_shown(determiner: str) -> str | None:
    places = {
        at % 2 for row in closed.SINGULAR_DETERMINERS for at in range(4) if row[at] == determiner
    }
    return GENDERS[places.pop()] if len(places) == 1 else closed.GENDERED.get(determiner)


def _past_adverbs(words: list[str]) -> list[str]:
    at = 0
    while words[at] in closed.ADVERBS or (
        words[at].endswith("ment") and words[at + 1] in closed.AVOIR | closed.ETRE
    ):
        at += 1
    return words[at:]


def _leads_to_verb(word: str) -> bool:
    return word in closed.SUBJECTS or word in ("ne", "qui", "me", "te", "se")


def _is_content(word: str) -> bool:
    return bool(word) and word not in closed.FUNCTION_WORDS and word not in closed.ADVERBS

"""A place in a text, in a language: what it may say, and how a replacement is fitted into it."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nearword.engine.writing import grammar, inflection
from nearword.engine.writing.articles import article_before
from nearword.engine.writing.capitals import admits, case_of, in_case
from nearword.engine.writing.inflection import Form
from nearword.engine.writing.irregular import UNCOUNTABLE
from nearword.engine.writing.ranking import Candidate, Reading, priors
from nearword.engine.writing.senses import Sense
from nearword.engine.writing.tokens import APOSTROPHES, Sentence, Span
from nearword.models.terms import term_key

CONTEXT_WORDS = 6  # On each side.
_INFLECTED = 0.2  # The share of a term's uses that one inflected form has.
_AWKWARD = 0.1  # For a replacement that the writer would have to mend.
_CLITICS = ("s", "ll", "d", "ve", "re", "m", "t")
_ELIDING = ("fr", "it", "ca")
_MOTION = ("go to", "come to", "get to")  # Terms, but far more often a verb and its preposition.


class Base(NamedTuple):
    """A key that a span may stand for. With no `pos`, the span is not inflected for one."""

    key: str
    pos: str | None = None
    forms: tuple[Form, ...] = ("base",)


class Passage:
    def __init__(self, text: str, offset: int, language: str | None) -> None:
        self.sentence = Sentence(text, offset)
        code, _, region = (language or "").lower().replace("_", "-").partition("-")
        if not code and not grammar.SIGNS.isdisjoint(self.sentence.words):
            code = "en"
        self.language, self.english = code or None, code == "en"
        self.british = region in ("gb", "au", "nz", "ie", "za", "in")

    def spans(self) -> list[Span]:
        """What the cursor may be on, in order of preference. The last is a single word."""
        sentence = self.sentence
        at, chunk = sentence.cursor(), sentence.chunk()
        odd = [chunk] if chunk and chunk.end > chunk.start else []
        if at is None:
            return odd
        words, gaps = sentence.words, sentence.gaps
        if self.english:
            if at and gaps[at] in APOSTROPHES and words[at] in _CLITICS:
                at -= 1
        elif gaps[at + 1] in APOSTROPHES and words[at + 1 :] and self.language in _ELIDING:
            at += 1
        spans = list(sentence.phrases(at))
        word = sentence.span(at, at)
        spans += [span for span in odd if span != word and span not in spans]
        spans.sort(key=lambda span: span.start - span.end)
        negated = self.english and gaps[at + 1] in APOSTROPHES and words[at + 1 : at + 2] == ["t"]
        return spans if negated else [*spans, word]

    def bases(self, key: str) -> list[Base]:
        """The key itself, and the keys that it may be an inflection of."""
        found = [Base(key)]
        if "-" in key:
            found += [Base(key.replace("-", " ")), Base(key.replace("-", ""))]
        first, space, rest = key.partition(" ")
        if not self.english:
            if rest:
                return [*found, Base(self._lemma(first) + space + rest, None, ())]
            return [*found, *(Base(each, None, ()) for each in self._lemmas(key))]
        if not rest:
            return found + [Base(*each) for each in inflection.analyses(key)]
        start, _, last = key.rpartition(" ")
        for base, pos, forms in inflection.analyses(first):
            if pos == "verb" or (pos == "noun" and rest.split()[0] in inflection.PREPOSITIONS):
                found.append(Base(f"{base} {rest}", pos, forms))
        for base, pos, forms in inflection.analyses(last):
            if pos == "noun":
                found.append(Base(f"{start} {base}", pos, forms))
        return [base for base in found if base.key not in _MOTION]

    def listed(self, key: str, term: str, pos: str) -> Base:
        """The base of a word that the dictionary gives as an irregular form of `term`."""
        if not self.english or not pos:
            return Base(term, None, ())
        return Base(term, pos, inflection.listed_forms(key, pos))

    def context(self, span: Span) -> set[str]:
        """The words around the span that carry meaning, and their possible bases."""
        words = self.sentence.around(span, CONTEXT_WORDS)
        if not self.english:
            long = [term_key(word) for word in words if len(word) > 3]
            return {*long, *map(self._lemma, long)}
        words = [word for word in words if word not in grammar.FUNCTION_WORDS and len(word) > 2]
        return {*words, *(base for word in words for base, _, _ in inflection.analyses(word))}

    def readings(
        self, span: Span, base: Base, senses: Sequence[Sense], pos: str | None
    ) -> Iterator[Reading]:
        """The senses of one base that the span can have, weighted by use and by grammar."""
        sentence = self.sentence
        typed = sentence.surface(span)
        cues = grammar.Cues(sentence.before(span), sentence.after(span))
        # `He` is not helium, nor `is` the plural of `i`.
        closed = self.english and typed.lower() in grammar.FUNCTION_WORDS and not cues.determined
        parts = {part for sense in senses if sense.pos for part in sense.pos.split(",")}
        fits: dict[str | None, tuple[tuple[Form, ...], float]] = {}
        for sense, prior in zip(senses, priors(senses), strict=True):
            if not admits(typed, sense.term):
                continue
            for part in sense.pos.split(",") if sense.pos else parts or [base.pos or pos]:
                if (base.pos and part != base.pos) or (pos and part != pos):
                    continue
                if closed and part == "noun" and not pos and not (typed[1:] and typed.isupper()):
                    continue
                if part not in fits:
                    fits[part] = self._fit(cues, base, part)
                forms, fit = fits[part]
                yield Reading(base.key, sense, part, forms, prior * fit)
                if pos or (sense.pos and not self.english):
                    break

    def _fit(
        self, cues: grammar.Cues, base: Base, pos: str | None
    ) -> tuple[tuple[Form, ...], float]:
        share = 1.0 if "base" in base.forms else _INFLECTED
        if not self.english or pos is None:
            return ("base",), share
        forms = cues.narrowed(base.forms)
        if pos == "noun" and inflection.is_plural(base.key) and base.forms == ("base",):
            forms = ("plural",)
        elif base.key in ("better", "worse", "best", "worst") and pos in ("adjective", "adverb"):
            forms = ("superlative",) if base.key[-1] == "t" else ("comparative",)
        return forms, share * cues.fit(pos, forms)

    def _lemma(self, word: str) -> str:
        return self._lemmas(word)[0]

    def _lemmas(self, word: str) -> list[str]:
        if not self.language or not _has_lemmas(self.language):
            return [word]
        from simplemma import lemmatize

        # In German, `Essen` and `essen` have different bases.
        spellings = (word, word.capitalize()) if self.language == "de" else (word,)
        return [term_key(lemmatize(each, self.language)) for each in spellings]


@cache
def _has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


class Slot:
    """The place that a replacement has to fit."""

    def __init__(self, passage: Passage, span: Span, spelled: str) -> None:
        """`spelled` is the dictionary's own spelling of the term that stands there."""
        sentence = passage.sentence
        self.passage, self.span, self.typed = passage, span, sentence.surface(span)
        self.key = sentence.key(span)
        opens = span.first == 0
        if passage.language == "de" and not opens and self.typed.istitle():
            spelled = self.typed  # A noun, whatever the headword's spelling.
        self.case = case_of(self.typed, spelled, opens)
        self._noun = passage.language == "de" and not opens and self.typed[0].isupper()
        self._elided = passage.language in _ELIDING and sentence.gaps[span.first] in APOSTROPHES
        self._curly = "’" in sentence.text[max(0, span.start - 100) : span.end + 100]
        following = sentence.text[span.end : span.end + 2]
        self._possessive = following[:1] in APOSTROPHES and not following[1:].isalpha()
        self._possessive &= self.key.endswith("s")
        self.article = article_before(sentence.text, span.start) if passage.english else None
        if self.article and self.article.word == "A" and span.first > 1 and self.case == "lower":
            self.article = None  # As in `vitamin A`.

    def ease(self, candidate: Candidate) -> float:
        """1 for a term that goes in as it is. `l’` wants a vowel, and a German noun a noun."""
        capital = candidate.term != candidate.term.lower()
        if (not capital if self._noun else capital and self.typed.islower()) or (
            self._elided and not re.match("[aeiouyhàâäéèêëíîïóòôöúùûüœ]", candidate.key)
        ):
            return _AWKWARD
        return 1.0

    def inflected(self, term: str, reading: Reading, listed: Collection[str]) -> str | None:
        """The term in the reading's form, or None if it has none that would be right here."""
        if not self.passage.english:
            return term
        forms = reading.forms
        if forms == ("base",):
            if reading.pos == "noun" and self.article:
                return None if inflection.is_plural(term) or term in UNCOUNTABLE else term
            if reading.pos == "verb" and term.partition(" ")[0] == "be":
                sentence = self.passage.sentence
                return term if grammar.Cues(sentence.before(self.span), "").infinitive else None
            return term
        word = inflection.inflect(term, forms, listed, self.passage.british)
        return None if word and self._possessive and word[-1] != "s" else word

    def filled(self, word: str) -> tuple[str, int]:
        """The text to insert for an inflected word, and where it starts."""
        text = in_case(word, self.case, self.passage.language)
        if self._curly:
            text = text.replace("'", "’")
        if self.article:
            shouting = self.case == "upper" and self.article.word.isupper()
            if mended := self.article.mended(word, shouting):
                return mended + text, self.article.start
        return text, self.span.start

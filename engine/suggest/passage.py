"""A place in a text, in a language: which terms the words there may be, and in which forms."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from nearword.engine.suggest import grammar, inflection
from nearword.engine.suggest.capitals import admits
from nearword.engine.suggest.inflection import Form
from nearword.engine.suggest.ranking import Reading, priors
from nearword.engine.suggest.senses import Sense
from nearword.engine.suggest.tokens import APOSTROPHES, Sentence, Span
from nearword.models.terms import term_key

CONTEXT_WORDS = 6  # On each side.
ELIDING = ("fr", "it", "ca")
_INFLECTED = 0.2  # The share of a term's uses that one inflected form has.
_SHORT_WORD = 4  # Letters.
_PARTICLES = ("about", "across", "along", "around", "down", "off", "on", "out", "over", "up")
_CLITICS = ("s", "ll", "d", "ve", "re", "m", "t")
_MOTION = ("go to", "come to", "get to")  # Terms, but far more often a verb and its preposition.
_DEGREES: dict[str, Form] = {
    **dict.fromkeys(("more", "better", "worse"), "comparative"),
    **dict.fromkeys(("most", "best", "worst"), "superlative"),
}


class Base(NamedTuple):
    """A key that a span may stand for. With no `forms`, it is inflected, in a way that we can't."""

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
        elif gaps[at + 1] in APOSTROPHES and words[at + 1 :] and self.language in ELIDING:
            at += 1
        spans = list(sentence.phrases(at))
        word = sentence.span(at, at)
        if self.language == "fr" and at and gaps[at] in APOSTROPHES and _whole(words[at - 1]):
            word = sentence.span(at - 1, at)
        spans += [span for span in odd if span != word and span not in spans]
        spans.sort(key=lambda span: span.start - span.end)
        negated = self.english and gaps[at + 1] in APOSTROPHES and words[at + 1 : at + 2] == ["t"]
        return spans if negated else [*spans, word]

    def selection(self, end: int) -> list[Span]:
        chosen = self.sentence.text[self.sentence.offset : end]
        start, length = end - len(chosen.lstrip()), len(chosen.strip())
        return [self.sentence.between(start, start + length)] if length else []

    def bases(self, key: str) -> list[Base]:
        """The key itself, and the keys that it may be an inflection of."""
        found = [Base(key)]
        if "-" in key:
            found += [Base(key.replace("-", " ")), Base(key.replace("-", ""))]
        first, space, rest = key.partition(" ")
        if not self.english:
            if rest and len(rest) <= _SHORT_WORD:
                return found  # `ging nach` is seldom the term `gehen nach`.
            lemmas = self._lemmas(first)
            if self.language == "de" and (at := self.sentence.cursor()):
                lemmas = lemmas[1:] if self._capital(at) else lemmas[:1]  # `Schloss`, `schloss`
            return found + [Base(each + space + rest, None, ()) for each in lemmas]
        if not rest:
            return found + [Base(*each) for each in inflection.analyses(key)]
        start, _, last = key.rpartition(" ")
        for base, pos, forms in inflection.analyses(first):
            if pos == "verb" or (pos == "noun" and rest.split()[0] in inflection.PREPOSITIONS):
                found.append(Base(f"{base} {rest}", pos, forms))
        for base, pos, forms in inflection.analyses(last):
            if pos == "noun":
                found.append(Base(f"{start} {base}", pos, forms))
        if first in ("more", "most") and inflection.inflect(rest, (_DEGREES[first],)) == key:
            found += [Base(rest, pos, (_DEGREES[first],)) for pos in ("adjective", "adverb")]
        return [base for base in found if base.key not in _MOTION]

    def listed(self, key: str, term: str, pos: str) -> list[Base]:
        """The bases of a word that the dictionary gives as an irregular form of `term`."""
        if not self.english or not pos:
            return [Base(term, None, ())]
        return [Base(term, part, inflection.listed_forms(key, part)) for part in pos.split(",")]

    def context(self, span: Span) -> set[str]:
        """The words around the span that carry meaning, and their possible bases."""
        words = self.sentence.around(span, CONTEXT_WORDS)
        if not self.english:
            long = [term_key(word) for word in words if len(word) > 3]
            return {*long, *(lemma for word in long for lemma in self._lemmas(word))}
        words = [word for word in words if word not in grammar.FUNCTION_WORDS and len(word) > 2]
        return {*words, *(base for word in words for base, _, _ in inflection.analyses(word))}

    def readings(
        self, span: Span, base: Base, senses: Sequence[Sense], pos: str | None
    ) -> Iterator[Reading]:
        """The senses of one base that the span can have, weighted by use and by grammar."""
        typed = self.sentence.surface(span)
        cues = self.cues(span)
        # `He` is not helium, nor `is` the plural of `i`.
        closed = self.english and typed.lower() in grammar.FUNCTION_WORDS and not cues.determined
        if self.english and not pos and cues.auxiliary(typed.lower()):
            return
        name = not any(sense.term.islower() for sense in senses)
        parts = sorted({part for sense in senses if sense.pos for part in sense.pos.split(",")})
        # An entry that names no part of speech may be of any that the term has.
        open_parts: Sequence[str | None] = [pos] if pos else parts or [base.pos]
        fits: dict[str | None, tuple[tuple[Form, ...], float]] = {}
        for sense, prior in zip(senses, priors(senses), strict=True):
            if not admits(typed, sense.term):
                continue
            for part in sense.pos.split(",") if sense.pos else open_parts:
                if (base.pos and part != base.pos) or (pos and part != pos):
                    continue
                if closed and part == "noun" and not pos and not (typed[1:] and typed.isupper()):
                    continue
                if part not in fits:
                    fits[part] = self._fit(cues, base, part, name)
                forms, fit = fits[part]
                if not (self.english or pos):  # Nothing here tells the parts of speech apart.
                    yield Reading(base.key, sense, sense.pos, forms, prior * fit)
                    break
                yield Reading(base.key, sense, part, forms, prior * fit, cues.has_object)

    def by_chance(self, span: Span, readings: Sequence[Reading]) -> bool:
        """Whether a phrase's words more likely just met: `bought it` seldom means died."""
        words = self.sentence.surface(span).lower().split()
        if not self.english or len(words) < 2 or any(each.sense.edited for each in readings):
            return False
        if self.cues(span).determined and all(each.pos in ("verb", "adverb") for each in readings):
            return True  # `a run in the park`
        if words[-1] != "it" and any(each.sense.detail.get("frequency") for each in readings):
            return False
        verb = any(each.pos == "verb" for each in readings)
        return len(words) == 2 and (
            words[0] in grammar.FUNCTION_WORDS
            or (words[1] in grammar.FUNCTION_WORDS and not (verb and words[1] in _PARTICLES))
        )

    def cues(self, span: Span) -> grammar.Cues:
        return grammar.Cues(self.sentence.before(span), self.sentence.after(span))

    def respelled(self, span: Span, mend: Callable[[str], str | None]) -> str | None:
        """What a word that is no term was likely meant to be. `mend` spells base forms only."""
        key = self.sentence.key(span)
        if len(key) < 3 or not key.isalpha() or self._is_word(key):
            return None
        guesses = [mend(key)]
        for base, _, forms in inflection.analyses(key) if self.english else ():
            if len(base) > 3 and (term := mend(base)):
                guesses.append(inflection.inflect(term, forms[:1], (), self.british))
        slips = {word: OSA.distance(key, word.lower()) for word in guesses if word}
        meant = min(slips, key=slips.__getitem__, default=None)
        if meant and span.first and self._capital(span.first) and self.language != "de":
            # Likely a name, and surely so after another: `Stoke Moran` is no slip for `moron`.
            named = span.first > 1 and self._capital(span.first - 1)
            return None if named or slips[meant] > 1 else meant
        return meant

    def _capital(self, at: int) -> bool:
        return self.sentence.surface(self.sentence.span(at, at)).istitle()

    def _is_word(self, key: str) -> bool:
        if self.english:
            return key in grammar.FUNCTION_WORDS
        if not self.language or not _has_lemmas(self.language):
            return False
        from simplemma import is_known

        return is_known(key, self.language)

    def _fit(
        self, cues: grammar.Cues, base: Base, pos: str | None, name: bool
    ) -> tuple[tuple[Form, ...], float]:
        share = 1.0 if "base" in base.forms else _INFLECTED
        if not self.english or pos is None:
            return ("base",), share
        forms = cues.narrowed(base.forms)
        if (
            pos == "noun"
            and base.forms == ("base",)
            and not name
            and inflection.is_plural(base.key)
        ):
            forms = ("plural",)
        elif base.key in _DEGREES and pos in ("adjective", "adverb"):
            forms = (_DEGREES[base.key],)
        return forms, share * cues.fit(pos, forms)

    def _lemmas(self, word: str) -> list[str]:
        # simplemma would drop the other word of `l'école` or `dit-il`, which must stay in the text.
        if not self.language or not _has_lemmas(self.language) or not word or "'" in word:
            return []
        from simplemma import lemmatize

        # In German, `Essen` and `essen` have different bases.
        spellings = (word, word.capitalize()) if self.language == "de" else (word,)
        lemmas = (term_key(lemmatize(each, self.language)) for each in spellings)
        return [lemma for lemma in lemmas if lemma.count("-") == word.count("-")]


def _whole(start: str) -> bool:
    """Whether French letters before an apostrophe are part of one word, as in `aujourd'hui`."""
    return len(start) > 1 and not start.endswith("qu")


@cache
def _has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES

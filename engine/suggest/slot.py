"""The place that a replacement has to fit."""

import re
from collections.abc import Collection, Sequence

from nearword.engine.suggest import inflection
from nearword.engine.suggest.articles import article_before
from nearword.engine.suggest.capitals import case_of, in_case
from nearword.engine.suggest.irregular import UNCOUNTABLE
from nearword.engine.suggest.passage import ELIDING, Passage
from nearword.engine.suggest.ranking import Candidate, Reading
from nearword.engine.suggest.tokens import APOSTROPHES, REACH, Span

_AWKWARD = 0.1  # For a replacement that the writer would have to mend.
_VOWEL = re.compile("[aeiouyhàâäéèêëíîïóòôöúùûüœ]")


class Slot:
    def __init__(self, passage: Passage, span: Span, spelled: str) -> None:
        """`spelled` is the dictionary's own spelling of the term that stands there."""
        sentence = passage.sentence
        text, typed, opens = sentence.text, sentence.surface(span), span.first == 0
        self.key = sentence.key(span)
        self._passage, self._span, self._lower = passage, span, typed.islower()
        self._noun = passage.language == "de" and not opens and typed.istitle()
        self._case = case_of(typed, typed if self._noun else spelled, opens)
        self._elided = passage.language in ELIDING and sentence.gaps[span.first] in APOSTROPHES
        self._curly = "’" in text[max(0, span.start - REACH) : span.end + REACH]
        self._possessive = self.key.endswith("s") and text[span.end : span.end + 2] in ("' ", "’ ")
        self._article = article_before(text, span.start) if passage.english else None
        if self._article and self._article.word == "A" and span.first > 1 and self._lower:
            self._article = None  # As in `vitamin A`.

    def ordered(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Best first. `l’` wants a vowel, a German noun a noun, and a common word no name."""
        keys = {each.key for each in candidates} | {self.key}
        kept = []
        for each in candidates:
            if "..." in each.key or "…" in each.key:
                continue  # A pattern, such as `Haus...`, and nothing to insert.
            if each.relation != "synonym" and each.reading.key.startswith(f"{each.key} "):
                continue  # `give` is broader than `give up`, and no replacement for it.
            key, capital = each.key, each.term != each.term.lower()
            if (not capital if self._noun else capital and self._lower) or (
                self._elided and not _VOWEL.match(key)
            ):
                each.score *= _AWKWARD
            # WordNet has `larger` as a term beside `large`.
            compared = self._passage.english and key.endswith(("er", "est")) and each.reading.pos
            if compared != "adjective" or not any(b in keys for b, *_ in inflection.analyses(key)):
                kept.append(each)
        return sorted(kept, key=lambda each: -each.score)

    def inflected(self, term: str, reading: Reading, listed: Collection[str]) -> str | None:
        """The term in the reading's form, or None if it has none that would be right here."""
        passage = self._passage
        if not passage.english:
            return term
        if reading.forms != ("base",):
            word = inflection.inflect(term, reading.forms, listed, passage.british)
            return None if word and self._possessive and word[-1] != "s" else word
        if reading.pos == "noun" and reading.key not in UNCOUNTABLE:
            unfit = inflection.is_plural(term) or (self._article and term in UNCOUNTABLE)
            return None if unfit else term
        if reading.pos == "verb" and term.partition(" ")[0] == "be":
            return term if passage.cues(self._span).infinitive else None
        return term

    def cased(self, word: str) -> str:
        text = in_case(word, self._case, self._passage.language)
        return text.replace("'", "’") if self._curly else text

    def article_for(self, word: str) -> str:
        """The article that `word` needs, up to the word itself. Empty if the one there will do."""
        article = self._article
        if not article:
            return ""
        return article.mended(word, self._case == "upper" and article.word.isupper())

    def start(self, article: str) -> int:
        return self._article.start if article and self._article else self._span.start

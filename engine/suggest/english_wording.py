"""A term put into an English sentence: its form, its article, its particle and its possessive."""

import re
from typing import cast

from rapidfuzz.distance import OSA

from nearword.engine.english import inflection
from nearword.engine.english.grammar import AUXILIARIES, DETERMINERS, NUMBERS, OBJECTS, SUBJECTS
from nearword.engine.english.inflection import Form
from nearword.engine.suggest.articles import article_before
from nearword.engine.suggest.english_readings import EnglishReadings
from nearword.engine.suggest.english_words import IDIOSYNCRATIC, LINKING, MEASURES, USUAL_AS
from nearword.engine.suggest.habits import ADVERBIAL, FOLLOWERS
from nearword.engine.suggest.slot import Offer, Reading, Wording
from nearword.engine.suggest.tokens import HYPHENS

_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?=\s+\w)", re.IGNORECASE)
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘]\w")
_BLANK = re.compile(r"\b(?:one's|oneself|some(?:one|body|thing)(?:'s)?)(?!\w)")
_ABBREVIATION = re.compile(r"[^aeiouy]+|.*\..*|.")
_BARE = 0.4  # A noun with this share of its uses bare can stand bare anywhere.
_CLUMSY = 0.02


class EnglishSlot(EnglishReadings):
    def wording(self, reading: Reading, offer: Offer) -> Wording:
        term = self._personal(offer.term) if reading.pos == "verb" else offer.term
        form = self._inflected(term, reading, offer)
        ready = form is not None and self._suits(form, reading)
        wording = Wording(form or term, self.span.start, self.span.end, ready=ready)
        if reading.pos == "verb":
            wording = self._with_particle(wording, reading)
        elif reading.pos == "noun":
            wording = self._with_possessive(wording, reading)
        if offer.follower is not None:
            wording = self._with_follower(wording, offer.follower)
        if _is_mere_variant(term.lower(), reading.word.key):
            wording = wording._replace(fit=_CLUMSY)
        word = self.cased(wording.word, reading.word.term)
        return self._with_article(wording._replace(word=word))

    def corrected(self, word: str) -> Wording:
        return self._with_article(super().corrected(word))

    def _inflected(self, term: str, reading: Reading, offer: Offer) -> str | None:
        if reading.forms == ("present",) and term.partition(" ")[0] == "be":
            return None
        forms = [cast(Form, "base" if form == "present" else form) for form in reading.forms]
        if not reading.word.inflected and not reading.word.parts and forms != ["past"]:
            return term  # The entry's other terms are then in the same form.
        return inflection.inflect(term, forms, offer.listed, self.grammar.british)

    def _suits(self, form: str, reading: Reading) -> bool:
        """Whether the words around leave room for it."""
        typed = self.typed.lower()
        if {typed, " ".join([typed, *self.following[:1]])} & LINKING and not self._is_verb_here():
            return False
        if reading.pos == "verb":  # A participle in a compound is part of an idiom: `home-made`.
            return not _BLANK.search(form) and self.sentence.gaps[self.span.first] not in HYPHENS
        if reading.pos == "noun" and typed not in IDIOSYNCRATIC:
            return self._suits_as_noun(form, reading)
        odd = IDIOSYNCRATIC.intersection((form, typed))
        if odd and (self.before[0], self.following[:1]) == ("as", ["as"]):
            return False
        if any(USUAL_AS.get(word) != self.use(reading.pos or "adverb") for word in odd):
            return False
        first, *rest = form.split()
        if rest and (first in DETERMINERS or rest[-1] in FOLLOWERS):
            return reading.pos == "adverb" and self.use("adverb") in ("after", "opening")
        if typed in MEASURES and self.use("adjective") == "predicate" and self._is_measured():
            return form in MEASURES
        return form != "various" or self.before[0] not in ("a", "an")

    def _suits_as_noun(self, form: str, reading: Reading) -> bool:
        singular, parts = reading.forms == ("base",), form.split()
        if singular and reading.word.parts and form.islower() and inflection.is_plural(form):
            return False
        name = reading.word.term
        if name.istitle() and parts[1:] and any(part.startswith(name) for part in parts):
            return False  # `Adam Smith` is not every Smith.
        if singular and self.before[0] in ("in", "by", "on") and self.following[:1] == ["of"]:
            return self.grammar.habits.share("noun", form, "mass") > _BARE  # `in spite of`
        return parts[0].lower() not in DETERMINERS

    def _is_verb_here(self) -> bool:
        """`they close to avoid it`, `we are including it`"""
        return self.before[0] in SUBJECTS or (
            self.before[0] in AUXILIARIES and self.following[:1] != ["to"]
        )

    def _is_measured(self) -> bool:
        return any(word.isdigit() or word in NUMBERS for word in self.before[1:2])

    def _personal(self, term: str) -> str:
        """`make up one's mind` for the subject at hand."""
        subject = next((SUBJECTS[word] for word in self.before[:3] if word in SUBJECTS), None)
        if "one" not in term or not subject:
            return term
        return re.sub(r"\boneself\b", subject[1], re.sub(r"\bone's\b", subject[0], term))

    def _with_particle(self, wording: Wording, reading: Reading) -> Wording:
        """A particle goes after a pronoun, and takes the place of one that stood there."""
        sentence, last = self.sentence, self.span.last
        verb, _, particle = wording.word.partition(" ")
        if self.particle:
            through = self.particle - 1
        elif particle in ADVERBIAL and self._has_pronoun_object():
            through = last + 1
        else:
            doubled = particle and self.following[:1] == [particle.rpartition(" ")[2]]
            return wording._replace(end=sentence.span(last, last + 1).end) if doubled else wording
        between = sentence.text[self.span.end : sentence.span(last, through).end]
        end = sentence.span(last, self.particle or through).end
        if particle in ADVERBIAL:
            return wording._replace(word=verb, tail=f"{between} {self._shouted(particle)}", end=end)
        return wording._replace(tail=between, end=end)

    def _has_pronoun_object(self) -> bool:
        first, second, *_ = *self.following, "", ""
        return first in OBJECTS and (first != "her" or not second or second in FOLLOWERS)

    def _with_follower(self, wording: Wording, follower: str) -> Wording:
        """`listened to music` becomes `heard music`."""
        end = self.sentence.span(self.span.last, self.span.last + 1).end
        return wording._replace(tail=self._shouted(f" {follower}".rstrip()), end=end)

    def _with_possessive(self, wording: Wording, reading: Reading) -> Wording:
        """`children's` becomes `kids'`, and back."""
        text, span = self.sentence.text, self.span
        found = _POSSESSIVE.match(text, span.end)
        if not found or reading.forms != ("plural",):
            return wording
        if not found[0][1:] and _OPENING_QUOTE.search(
            text, max(0, span.start - 60), span.start + 1
        ):
            return wording
        mark = found[0][0] + self._shouted("s") * (not wording.word.endswith("s"))
        return wording if mark == found[0] else wording._replace(tail=mark, end=found.end())

    def _with_article(self, wording: Wording) -> Wording:
        span = self.span
        article = article_before(self.sentence.text, span.start)
        if not article or (article.word == "A" and span.first > 1 and self.typed.islower()):
            return wording  # As in `vitamin A`.
        if self.sentence.gaps[span.first] in HYPHENS:
            return wording
        lead = article.mended(wording.word, self.typed.isupper() and article.word.isupper())
        return wording._replace(lead=lead, start=article.start) if lead else wording

    def _shouted(self, text: str) -> str:
        return text.upper() if self.typed.isupper() and self.typed[1:] else text


def _is_mere_variant(key: str, original: str) -> bool:
    """An abbreviation, or another spelling: `hr` for `hour`, `fiber` for `fibre`."""
    if _ABBREVIATION.fullmatch(key):
        return not _ABBREVIATION.fullmatch(original) or key.replace(".", "") == original
    return len(key) > 4 and key[:3] == original[:3] and OSA.distance(key, original) == 1

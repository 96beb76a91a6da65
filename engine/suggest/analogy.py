"""A place in a sentence of any other language. The old word's ending picks the new one's form."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz.distance import Postfix, Prefix

from nearword.engine.english.irregular import words
from nearword.engine.suggest.paradigms import forms_by_base
from nearword.engine.suggest.slot import Entryword, Offer, Reading, Slot, Wording
from nearword.engine.suggest.tokens import APOSTROPHES

# For each language whose nouns have a gender: endings that each tell one, as far as any do.
_ROMANCE = "o ; a ; ión ção zione ció ; dad dade tà tat ; or ore"
_SLAVIC = "a а я ; o о ; ie ie í ие ня ; ość ost ость ість ; [bdfgkmnprstwбвгдзклмнпрстй]"
_GENDER_ENDINGS = {
    **dict.fromkeys(words("es it pt ca gl"), _ROMANCE),
    **dict.fromkeys(words("pl cs sk sl hbs ru uk bg mk"), _SLAVIC),
    "de": "ung heit keit schaft ion ität ik ur enz anz ie ; chen lein ment um ; ling ismus or",
    "nl": "ing heid ie teit ; je",
    **dict.fromkeys(words("ar cy da el ga gd he hi is la lb lt lv nb nn ro sq sv"), ""),
}
_ARTICLES = re.compile("d(?:e[mnrs]|ie|as)|[kms]?ein(?:e[mnrs]?)?")  # Of German.
_VOWEL = re.compile("[aeiouhàèéìíòóùú]", re.IGNORECASE)
_ITALIAN_LO = re.compile("s[^aeiou]|z|gn|ps|x", re.IGNORECASE)


class AnalogySlot(Slot):
    def readings(self, words: Sequence[Entryword], pos: str | None) -> list[Reading]:
        found = self.admitted(words)
        if any(not word.inflected for word in found):
            found = [word for word in found if not word.inflected]
        return [
            Reading(word, pos, (), 1 / (1 + rank) ** 2)
            for rank, word in enumerate(found)
            if not pos or pos in (word.parts or [pos])
        ]

    def is_name(self) -> bool:
        if self.language == "de" and self.typed.istitle() and self.span.first:
            return not _ARTICLES.fullmatch(self.sentence.words[self.span.first - 1])
        return super().is_name()

    def is_meant(self, reading: Reading) -> bool:
        """`ging nach` is seldom the term `gehen nach`."""
        lengths = list(map(len, reading.word.key.split()))
        return (
            not lengths[1:] or (not reading.word.inflected and min(lengths) > 1) or lengths[-1] > 4
        )

    def wording(self, reading: Reading, offer: Offer) -> Wording:
        word, form, ready = reading.word, offer.term, True
        tagged = self._by_tags(word, offer.term)
        if tagged:
            form = tagged
        else:
            if word.inflected and self.typed.upper() != word.term.upper():
                form, ready = self._by_ending(word.term, offer.term)
            ready &= self._agrees(word, offer)
        noun = self.language == "de" and self.typed.istitle() and not self.opens
        form = self.cased(form, self.typed if noun else word.term)
        return Wording(form, self.span.start, self.span.end, ready=ready and self._sounds(form))

    def _by_tags(self, word: Entryword, term: str) -> str | None:
        """The form with the same tags, in a morphological dictionary."""
        typed = self.typed.lower()
        ways = [
            {
                form.lower(): form
                for other in self.paradigms.get(term.lower(), ())
                for form, own in other.forms
                if other.tags.union(own.split()) == tags
            }
            for paradigm in self.paradigms.get(word.key, ())
            for tags in paradigm.tags_of(typed) + paradigm.tags_of(self.typed)
        ]
        shared = (
            [form for key, form in ways[0].items() if all(key in way for way in ways)]
            if ways
            else []
        )
        return shared[0] if shared else None

    def _by_ending(self, base: str, term: str) -> tuple[str, bool]:
        """The term's form that ends most like the text, and whether it is surely the right one."""
        if " " in term or " " in base:
            return term, False
        typed, table = self.typed.lower(), forms_by_base(self.language)
        change = _change(base.lower(), typed)
        forms = [form for form in table.get(term, ()) if form != term and form.isalpha()]
        forms = [form for form in forms if form[0].isupper() == term[0].isupper()]
        alike = [form for form in forms if _change(term.lower(), form.lower()) == change]
        if alike:
            return min(alike, key=len), len(alike) == 1
        shared = {form: Postfix.similarity(form, typed) for form in forms}
        best = max(
            forms, key=lambda form: (min(shared[form], len(change[1])), -len(form)), default=term
        )
        return (best if shared.get(best) else term), False

    def _agrees(self, word: Entryword, offer: Offer) -> bool:
        """Whether the words that agree with a noun can stay as they are."""
        if self.language == "de":
            if word.term[0].islower():
                return offer.term[0].islower() and " " not in offer.term
            if not offer.term.istitle() or " " in offer.term:
                return False
        elif "noun" not in (word.parts or ["noun"]):
            return True
        if (
            self.language not in _GENDER_ENDINGS
            or len(self.sentence.words) == 1 + self.span.last - self.span.first
        ):
            return True
        one, other = word.key.partition(" ")[0], offer.term.lower().partition(" ")[0]
        if Postfix.similarity(one, other) >= min(len(one), len(other), 4):
            return True  # A compound has the gender of its last part.
        if not word.parts and self.language != "de" and one[-2:] == other[-2:]:
            return True
        endings = _GENDER_ENDINGS[self.language].split(";")
        patterns = [f".*(?:{'|'.join(each.split())})" for each in endings if each]
        return any(re.fullmatch(each, one) and re.fullmatch(each, other) for each in patterns)

    def _sounds(self, form: str) -> bool:
        """Whether the word before, which may go by the next sound, can stay: `l'`, `lo`, `il`."""
        if self.language not in ("it", "ca") or not self.span.first:
            return True
        short = len(self.sentence.words[self.span.first - 1]) < 6
        if not (short or self.sentence.gaps[self.span.first] in APOSTROPHES):
            return True
        return all(bool(s.match(form)) == bool(s.match(self.typed)) for s in (_VOWEL, _ITALIAN_LO))


def _change(base: str, form: str) -> tuple[str, str]:
    """The ending that a base loses and the one that it gains. An umlaut makes no difference."""
    stem = Prefix.similarity(_without_umlauts(base), _without_umlauts(form))
    return base[stem:], form[stem:]


def _without_umlauts(word: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace("\u0308", ""))

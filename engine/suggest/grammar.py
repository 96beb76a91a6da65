"""What the next-door words say about an English word's part of speech and form."""

from collections.abc import Sequence

from nearword.engine.suggest.inflection import PREPOSITIONS, Form
from nearword.engine.suggest.irregular import VERBS, words

_CLASSES = {
    "determiner": "a an the my your his its our their every each another no any some whose several "
    "two three four five six seven eight nine ten",
    "subject": "i you he she we they who",
    "object": "me him her us them it myself yourself himself herself itself ourselves themselves",
    "modal": "can cannot could may might must shall should will would do does did 'll 't please",
    "have": "have has had having 've",
    "be": "am is are was were be been being 'm 're seem seems seemed become becomes became",
    "degree": "very too so quite rather more most less least fairly extremely how",
    "to": "to",
    "other": "and or but nor if because although though while whereas unless whether that which "
    "what whom when where why this these those than there not mine yours hers ours theirs else "
    "something anything everything nothing someone anyone everyone anybody everybody others 's 'd "
    "whoever whatever whichever whenever wherever amongst whilst ought etc",
}
_CLASS_OF = dict.fromkeys(PREPOSITIONS, "preposition") | {
    word: name for name, members in _CLASSES.items() for word in members.split()
}
FUNCTION_WORDS = _CLASS_OF.keys() - words("seem seems seemed become becomes became please")
# Words that give a sentence away as English, in a store that names no language.
SIGNS = words("the and of with that this she they we it you is are were have his their from")
_ADVERBS = words("not never also just already always often ever still all then now even")
_AUXILIARIES = words("am is are was were be been has have had having do does did")
_PARTICIPLES = {participle for _, participle in VERBS.values()}
_THIRD_PERSON = words("he she it")

# How well a noun, a verb, an adjective and an adverb go after, or before, each class of word.
_GOOD, _POOR, _BAD = 1.0, 0.2, 0.005
_PLACE = {"noun": 0, "verb": 1, "adjective": 2, "adverb": 3}
_AFTER = {
    "determiner": (_GOOD, _BAD, _GOOD, _BAD),
    "subject": (_BAD, _GOOD, _BAD, _POOR),
    "modal": (_BAD, _GOOD, _BAD, _GOOD),
    "to": (_POOR, _GOOD, _POOR, _POOR),
    "be": (_POOR, _BAD, _GOOD, _GOOD),
    "degree": (_POOR, _BAD, _GOOD, _GOOD),
    "preposition": (_GOOD, _BAD, _GOOD, _POOR),
}
_BEFORE = {
    "determiner": (_POOR, _GOOD, _POOR, _POOR),
    "object": (_POOR, _GOOD, _POOR, _POOR),
    "be": (_GOOD, _POOR, _POOR, _POOR),
    "modal": (_GOOD, _POOR, _POOR, _POOR),
    "have": (_GOOD, _POOR, _POOR, _POOR),
}


class Cues:
    def __init__(self, before: Sequence[str], after: str) -> None:
        """`before` runs backwards from the word."""
        self._next = _CLASS_OF.get(after, "content" if after else "end")
        self._previous = _class(before[0]) if before else "start"
        self._after = after
        # In `has not really gone`, it is `has` that governs.
        rest = [word for word in before if word not in _ADVERBS and not word.endswith("ly")]
        if rest[1:] and rest[0] == "'t":
            rest[0] = rest[1][:-1] if rest[1][:-1] in _CLASS_OF else "will"
        elif rest[1:] and _class(rest[0]) == "subject" and _class(rest[1]) in ("have", "modal"):
            del rest[0]  # A question.
        self._governor = rest[0] if rest else ""
        self.determined = self._previous == "determiner"
        self.has_object = self._next in ("determiner", "object")
        self.infinitive = _class(self._governor) in ("modal", "to")

    def fit(self, pos: str, forms: Sequence[Form]) -> float:
        """How well a word of this kind would stand here."""
        place = _PLACE.get(pos)
        if place is None:
            return _GOOD
        previous = self._previous
        fit = _AFTER[previous][place] if previous in _AFTER else _GOOD
        if pos == "verb" and ("ing" in forms or "participle" in forms):
            if previous in ("be", "preposition"):
                fit = _GOOD
        elif pos == "verb" and (
            self._governor in ("he", "she") if "base" in forms else self.infinitive
        ):
            fit = _BAD
        if self._next in _BEFORE:
            fit *= _BEFORE[self._next][place]
        if self.determined and pos == "adjective":  # `the light bag`, but `the light of day`.
            fit *= {"content": 1 / _POOR, "end": _BAD}.get(self._next, _POOR)
        if self._after == "than" and "comparative" not in forms:
            fit *= _POOR
        return fit

    def auxiliary(self, word: str) -> bool:
        """Whether `word` only serves another verb here, as in `had gone`."""
        after = self._after
        if word not in _AUXILIARIES:
            return False
        if after == "not" or _class(after) == "subject":
            return True
        verbal = after in _PARTICIPLES or after.endswith(("ed", "ing"))
        return verbal and _class(word) != "modal" and not after.endswith("thing")

    def narrowed(self, forms: tuple[Form, ...]) -> tuple[Form, ...]:
        """Those of a verb's possible forms that suit the place. Two stay if neither wins."""
        if len(forms) == 1:
            return forms
        governor = self._governor
        kind = _class(governor)
        if "base" in forms and (self.infinitive or not governor):
            return ("base",)
        if kind in ("have", "be", "determiner") or governor in ("'s", "get", "gets", "got"):
            return ("participle",) if "participle" in forms else forms[:1]
        if governor == "'d":
            return ("participle",) if "participle" in forms else forms[:1]
        if "base" in forms:
            singular = governor in _THIRD_PERSON or (kind == "content" and governor[-1] != "s")
            return ("past",) if singular and "past" in forms else ("base",)
        if kind == "subject" or governor in _THIRD_PERSON:
            return ("past",)
        if self._after == "by":
            return ("participle",)
        return ("past",) if self.has_object or not governor else forms


def _class(word: str) -> str:
    return _CLASS_OF.get(word) or ("determiner" if word.isdigit() else "content")

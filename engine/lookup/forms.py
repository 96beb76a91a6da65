"""What a word or phrase may be a form of. Only a dictionary can say which bases are words."""

from typing import NamedTuple

from nearword.engine.english import inflection
from nearword.engine.english.grammar import FUNCTION_WORDS
from nearword.engine.english.inflection import Form
from nearword.engine.lookup.languages import lemmas
from nearword.models.terms import keys_of

_DEGREES: dict[str, Form] = {"more": "comparative", "most": "superlative"}


class Base(NamedTuple):
    """A key that a text may stand for. With no `forms`, the text is inflected in an unknown way."""

    key: str
    pos: str | None = None
    forms: tuple[Form, ...] = ("base",)
    capitalized: bool = False  # The base has a capital, whether or not the text has.


def is_english(code: str | None) -> bool:
    """A dictionary that names no language gets English rules: they can only find its own terms."""
    return code in ("en", None)


def bases(text: str, code: str | None) -> list[Base]:
    """The bases that `text` may be an inflection of, in the language `code`."""
    (key,) = keys_of([text])
    if is_english(code):
        return _english(key)
    first, space, rest = text.replace("’", "'").partition(" ")
    found = [lemma + space + rest for lemma in lemmas(first, code)]
    return [
        Base(base, None, (), lemma[0].isupper())
        for lemma, base in zip(found, keys_of(found), strict=True)
        if base != key
    ]


def listed_bases(key: str, base: str, pos: str, code: str | None) -> list[Base]:
    """The readings of `key`, which a dictionary gives as an irregular form of `base`."""
    if not (is_english(code) and pos):
        return [Base(base, None, ())]
    found = [Base(base, part, inflection.listed_forms(key, part)) for part in pos.split(",")]
    return [each for each in found if not (is_compared(each) and base in FUNCTION_WORDS)]  # `offer`


def is_compared(base: Base) -> bool:
    return base.pos in ("adjective", "adverb")


def compares_as(base: Base, key: str) -> bool:
    """Whether `key` is how the base is really compared: `liver` only looks like it, for `live`."""
    return base.key not in FUNCTION_WORDS and inflection.inflect(base.key, base.forms) == key


def _english(key: str) -> list[Base]:
    first, _, rest = key.partition(" ")
    if not rest:
        # `his` is no plural of `hi`, nor `does` of `doe`.
        closed = key in FUNCTION_WORDS
        analyses = inflection.analyses(key)
        return [Base(*each) for each in analyses if not closed or each[0] in FUNCTION_WORDS]
    start, _, last = key.rpartition(" ")
    head_first = rest.partition(" ")[0] in inflection.PREPOSITIONS  # `points of view`
    found = [
        Base(f"{base} {rest}", pos, forms)
        for base, pos, forms in inflection.analyses(first)
        if pos == "verb" or (pos == "noun" and head_first)
    ]
    found += [
        Base(f"{start} {base}", pos, forms)
        for base, pos, forms in inflection.analyses(last)
        if pos == "noun" or (pos == "verb" and start not in FUNCTION_WORDS)  # `cross examined`
    ]
    if first in _DEGREES and inflection.inflect(rest, (_DEGREES[first],)) == key:
        found += [Base(rest, pos, (_DEGREES[first],)) for pos in ("adjective", "adverb")]
    return found

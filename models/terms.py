"""A term's spelling and its identity."""

import re
import sys
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from nearword.models import limits
from nearword.models.errors import InputError, LimitError

# Control characters, lone surrogates, and the two non-characters that XML can't hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Accents and Arabic's vowel signs go. Other scripts' combining marks count as letters.
_PLAIN_LETTERS: dict[int, str | None] = {
    **dict.fromkeys([*range(0x300, 0x370), *range(0x64B, 0x653)]),
    **dict(zip(map(ord, "æœøłđðħ"), ("ae", "oe", "o", "l", "d", "d", "h"), strict=True)),
}
# What Unicode calls default ignorable, with the space and the blank of Braille.
_INVISIBLE = re.compile(
    "[ \xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)
_REMEMBERED = 1 << 18  # A dictionary repeats each word about ten times; WordNet has 150,000.


@lru_cache(_REMEMBERED)
def term_key(text: str) -> str:
    """The identity of `text`: NFC, white space folded, apostrophes straight, lower case."""
    folded = _fold(" ".join(text.split()))
    return text if folded == text else folded


def exact_key(spelled: str) -> str:
    """A spelling as an entry keeps it, with its capitals but with straight apostrophes."""
    return spelled if spelled.isascii() else spelled.replace("’", "'").replace("‘", "'")


def keys_of(spellings: Collection[str]) -> list[str]:
    """`term_key` for many texts at once, whose white space is already folded, as in an entry."""
    return _fold("\n".join(spellings)).split("\n") if spellings else []


def _fold(text: str) -> str:
    if (lower := text.lower()).isascii():
        return lower
    return unicodedata.normalize("NFC", lower).replace("’", "'").replace("‘", "'")


def capitals_key(key: str) -> str:
    """What is left of a key after a trip through capitals: `groß` and `GROSS` share one."""
    return key.upper().casefold().replace("i\u0307", "i")


def loose_key(key: str) -> str:
    """What is left of a key without its accents too: `école` and `ecole` share one."""
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFD", capitals_key(key))
    return unicodedata.normalize("NFC", letters.translate(_PLAIN_LETTERS))


def spelling(text: str) -> str:
    """`text` as an entry keeps it: NFC with white space folded. Refuses what can't be a term."""
    tidy = unicodedata.normalize("NFC", " ".join(text.split()))
    if not tidy:
        raise InputError("A term can't be empty.")
    if len(tidy) > limits.TERM_LENGTH:
        raise LimitError(
            f"The term {tidy[:40]!r}... has {len(tidy):,} characters; "
            f"the limit on term length is {limits.TERM_LENGTH}."
        )
    if not tidy.isprintable() and (found := _UNPRINTABLE.search(tidy)):
        raise InputError(f"The term {tidy!r} holds the unprintable U+{ord(found[0]):04X}.")
    if not tidy.isascii() and _INVISIBLE.fullmatch(tidy):
        raise InputError(f"The term {tidy!a} has only invisible characters.")
    return sys.intern(tidy)


class _Spellings(dict[str, str]):
    """A cache that is emptied when full: a hit costs a third of what `lru_cache` takes."""

    def __missing__(self, text: str) -> str:
        if len(self) >= _REMEMBERED:
            self.clear()
        tidy = self[text] = spelling(text)
        return tidy


tidied = _Spellings().__getitem__  # `spelling`, for those who meet each word many times.


def identify(text: str) -> tuple[str, str]:
    """A text's key and spelling."""
    return term_key(tidy := tidied(text)), tidy

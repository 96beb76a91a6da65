"""Other ways to write a word: without accents, with other hyphens, amid punctuation."""

import re
import unicodedata
from itertools import product

from nearword.engine.english.grammar import FUNCTION_WORDS
from nearword.engine.lookup.forms import is_english
from nearword.models.terms import capitals_key, loose_key

# How a keyboard without these letters spells them.
_SPELLED_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"}
_DIGRAPH = re.compile("(?<=[aou])e|(?<=a)a")
_MOST_DIGRAPHS = 4
_MOST_HYPHENS = 3
_SEPARATOR = re.compile("[-\u2010\u2011 ]")
# What clings to a word when it is copied from a text, or cited as a dictionary would.
_CLINGING = {
    "en": r"^(?:an?|the|to) |(?<=\w)['’]s$",
    "fr": r"^(?:[cdjlmnst]|\w*qu)['’]|^(?:l[ae]|les|une?|se) ",
    "it": r"^(?:[cdlmstv]|\w*ll|un)['’]",
    "ca": r"^[dlmnst]['’]",
    "de": r"^(?:der|die|das|eine?|sich|zu) ",
}


def loose_keys(key: str) -> list[str]:
    """The loose keys of the terms that `key` may spell: `baer` is `baer`, or the `bar` of `Bär`."""
    loose = loose_key(key)
    first, *pieces = _DIGRAPH.split(loose)
    if len(pieces) > _MOST_DIGRAPHS:
        return [loose]
    choices = [
        (mark + piece, piece) for mark, piece in zip(_DIGRAPH.findall(loose), pieces, strict=True)
    ]
    return [first + "".join(chosen) for chosen in product(*choices)]


def with_umlauts(key: str) -> list[str]:
    """The spellings of `key` with one letter that was spelled out put back: `häuser`."""
    return [
        key[: found.start()] + letter + key[found.end() :]
        for letter, digraph in _SPELLED_OUT.items()
        for found in re.finditer(digraph, key)
    ]


def stem_of(key: str, length: int) -> str:
    """The start of `key` that makes the first `length` letters of its loose key."""
    return next(key[:end] for end in range(length, -1, -1) if len(loose_key(key[:end])) <= length)


def drops_accents(typed: str, key: str) -> bool:
    """Whether `typed` is `key` with accents left out or spelled out. One that was typed counts."""
    letters = (
        "|".join(map(re.escape, {letter, loose_key(letter), _SPELLED_OUT.get(letter, letter)}))
        for letter in _without_ligatures(key)
    )
    pattern = "".join(f"(?:{each})" for each in letters)
    return re.fullmatch(pattern, _without_ligatures(typed)) is not None


def _without_ligatures(key: str) -> str:
    return unicodedata.normalize("NFC", capitals_key(key)).replace("œ", "oe").replace("æ", "ae")


def rejoined(text: str) -> list[str]:
    """`text` with its parts joined by hyphens, by spaces and by nothing, itself left out."""
    parts = [part for part in _SEPARATOR.split(text) if part]
    if not 1 < len(parts) <= _MOST_HYPHENS + 1:
        return []
    return [joined for glue in ("-", " ", "") if (joined := glue.join(parts)) != text]


def trimmed(text: str, code: str | None) -> str:
    """`text` less one layer of what surrounds a word: punctuation, then `'s` or an article."""
    # `C#` and `100%` end in marks that are part of them.
    marks = (each for each in {*text} - {*"#%&@"} if unicodedata.category(each)[0] in "PZ")
    if (bare := text.strip("".join(marks))) != text:
        return bare
    bare = re.sub(_CLINGING.get(code or "en", ""), "", text, count=1, flags=re.IGNORECASE)
    return text if is_english(code) and bare.lower() in FUNCTION_WORDS else bare  # `it's`

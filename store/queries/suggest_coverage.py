"""How much of a text a store knows, which tells an editor whose language it is in."""

import re

from nearword.engine.english.grammar import FUNCTION_WORDS
from nearword.engine.lookup.forms import is_english
from nearword.engine.lookup.languages import language_code
from nearword.models.errors import InputError
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import candidates

# Short words occur in every language, and a word after a backslash is LaTeX's.
_WORD = re.compile(r"(?<![\w\\{])[^\W\d_]{3,30}(?!\w)")
_PLACES, _CHARACTERS = 10, 200  # How many stretches are read, and how long each is.


def coverage(lexicon: Lexicon, text: str) -> float:
    if not isinstance(text, str):
        raise InputError(f"text is a string, not {type(text).__name__}.")
    starts = range(0, len(text), max(_CHARACTERS, len(text) // _PLACES))
    words = [word for at in starts for word in _WORD.findall(text, at, at + _CHARACTERS)]
    # English dictionaries leave out `the` and `with`, which are the surest signs.
    unlisted = FUNCTION_WORDS if is_english(language_code(lexicon.language())) else set()
    found = zip(words, candidates(lexicon, words), strict=True)
    return sum(bool(terms) or word.lower() in unlisted for word, terms in found) / max(
        len(words), 1
    )

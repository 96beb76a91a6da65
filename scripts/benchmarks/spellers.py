"""The spelling correctors that we compare with, each called in this process."""

import ctypes
from collections.abc import Callable, Mapping
from ctypes import POINTER, byref, c_char_p, c_void_p
from ctypes.util import find_library
from pathlib import Path

Speller = Callable[[str], list[str]]

HUNSPELL_DICTIONARY = Path("/usr/share/hunspell/en_US")  # Debian's hunspell-en-us


def aspell() -> Speller:
    """GNU Aspell in its default mode, with its own American dictionary."""
    library = _library("aspell")

    def pointer(name: str, *arguments: object) -> c_void_p:
        function = getattr(library, name)
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    config = pointer("new_aspell_config")
    library.aspell_config_replace(config, b"lang", b"en_US")
    library.aspell_config_replace(config, b"encoding", b"utf-8")
    opened = pointer("new_aspell_speller", config)
    if library.aspell_error_number(opened):
        raise SystemExit("Aspell has no English dictionary: install aspell-en.")
    speller = pointer("to_aspell_speller", opened)
    following = library.aspell_string_enumeration_next
    following.restype = c_char_p

    def suggest(word: str) -> list[str]:
        found = pointer("aspell_speller_suggest", speller, word.encode(), -1)
        elements = pointer("aspell_word_list_elements", found)
        words = [text.decode() for text in iter(lambda: following(elements), None)]
        library.delete_aspell_string_enumeration(elements)
        return words

    return suggest


def hunspell() -> Speller:
    library = _library("hunspell-1.7")
    files = [HUNSPELL_DICTIONARY.with_suffix(suffix) for suffix in (".aff", ".dic")]
    if not all(map(Path.exists, files)):
        raise SystemExit("Hunspell has no English dictionary: install hunspell-en-us.")
    library.Hunspell_create.restype = c_void_p
    handle = c_void_p(library.Hunspell_create(*map(bytes, files)))

    def suggest(word: str) -> list[str]:
        found = POINTER(c_char_p)()
        count = library.Hunspell_suggest(handle, byref(found), word.encode())
        words = [found[at].decode() for at in range(count)]
        library.Hunspell_free_list(handle, byref(found), count)
        return words

    return suggest


def symspell(frequencies: Mapping[str, int]) -> Speller:
    """symspellpy at its defaults, over our terms, with its own English counts where it has them."""
    from importlib.resources import files

    from symspellpy import SymSpell, Verbosity

    lines = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    counts = {word: int(count) for word, count in map(str.split, lines.splitlines())}
    speller = SymSpell()
    for key, frequency in frequencies.items():
        speller.create_dictionary_entry(key, counts.get(key, frequency + 1))
    return lambda word: [found.term for found in speller.lookup(word, Verbosity.ALL)]


def scan(keys: list[str]) -> Speller:
    """RapidFuzz over every term, with the quickest of its usual scorers."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import extract

    keys = "\n".join(keys).split("\n")  # Side by side in memory, they scan a third faster.
    return lambda word: [key for key, *_ in extract(word, keys, scorer=Levenshtein.distance)]


def _library(name: str) -> ctypes.CDLL:
    if not (found := find_library(name)):
        raise SystemExit(f"The spelling benchmark needs lib{name}.")
    return ctypes.CDLL(found)

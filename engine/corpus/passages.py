"""Running text cut into passages of whole sentences, and passages into words."""

import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from nearword.models import limits

SENTENCE_LENGTH = 2_000  # characters; a longer run is cut at its line ends, then at its spaces

_CLOSERS = r"""["'”’»“)\]_*」』]*+"""
_ENDING = re.compile(
    rf"[.!?…。！？।؟\n](?:(?<=\n)\s*\n|(?<=[。！？]){_CLOSERS}|(?<!\n){_CLOSERS}(?:\s»)?\s+)"
)
# An initial, or a title without vowels: `J.`, `Mr.`, `Mrs.`, `Dr.`, `St.`
_ABBREVIATION = re.compile(r"\b(?:[A-HJ-Z]|[A-Z][b-df-hj-np-tv-xz]{1,2}|Mme|Mlle|Prof|e\.g|i\.e)$")
# Control characters; an escape takes the rest of a terminal's colour code with it.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff](?:(?<=\x1b)\\[[0-9;]*m)?")
_SYMBOL = re.compile(r"[^\x00-\x7f]")
# These scripts put no spaces between words, so each character counts as one.
_UNSPACED = "\u3041-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"


def passages(pieces: Iterable[str]) -> Iterator[str]:
    """About one passage for each piece of a text, with one sentence to a line.

    A blank line ends a sentence, and a single line end doesn't: books come hard-wrapped.
    """
    rest = ""
    for piece in pieces:
        *whole, rest = _split(rest + _CONTROL.sub("", piece))
        if len(rest) > SENTENCE_LENGTH:
            cut = max(rest.rfind("\n"), 0) or rest.rfind(" ")
            cut = cut if len(rest) - cut <= SENTENCE_LENGTH else len(rest)
            whole, rest = [*whole, rest[:cut]], rest[cut:]
        if passage := _lines(whole):
            yield passage
    if passage := _lines([rest]):
        yield passage


def tokenize(passage: str) -> tuple[list[str], NDArray[np.uint32]]:
    """The passage's distinct words, as keys, and its tokens as their numbers from 1.

    A zero follows each line. Apostrophes and hyphens within a word belong to it.
    """
    text = unicodedata.normalize("NFC", passage.lower()).replace("’", "'").replace("_", " ")
    symbols = "".join(set(_SYMBOL.findall(text)))
    marks = "".join(sorted(s for s in symbols if unicodedata.category(s).startswith("M")))
    if re.search(f"[{_UNSPACED}]", symbols):
        text = re.sub(f"[{_UNSPACED}]", r" \g<0> ", text)
    letters = rf"[\w{marks}]++"
    found = re.findall(rf"{letters}(?:['-]{letters})*+|\n", text + "\n")
    numbers = defaultdict(count(1).__next__, {"\n": 0})
    tokens = np.fromiter(map(numbers.__getitem__, found), np.uint32, len(found))
    return [word[: limits.TERM_LENGTH] for word in numbers][1:], tokens


def _split(text: str) -> list[str]:
    """The last item is what follows the last sure ending, and may be empty."""
    sentences, start = [], 0
    for ending in _ENDING.finditer(text):
        stop, end = ending.span()
        goes_on = end == len(text) or text[end].islower()
        goes_on = goes_on or (text[stop] == "." and _abbreviates(text, stop))
        if not goes_on or ending[0].count("\n") > 1:
            sentences.append(text[start:end])
            start = end
    return [*sentences, text[start:]]


def _abbreviates(text: str, stop: int) -> bool:
    return _ABBREVIATION.search(text, max(stop - 4, 0), stop) is not None


def _lines(sentences: Iterable[str]) -> str:
    lines: list[str] = []
    for sentence in sentences:
        if len(sentence) <= SENTENCE_LENGTH:
            lines.append(sentence)
            continue
        for line in sentence.splitlines():
            short = len(line) <= SENTENCE_LENGTH
            lines += [line] if short else textwrap.wrap(line, SENTENCE_LENGTH)
    folded = (" ".join(line.split()) for line in lines)
    return unicodedata.normalize("NFC", "\n".join(filter(None, folded)))

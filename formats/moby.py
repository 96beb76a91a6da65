"""Moby Thesaurus II: each line is a headword and the words that go with it, joined by commas."""

from math import sqrt

from nearword.formats.input import InputFile
from nearword.models.entries import FULL_STRENGTH, make_entry
from nearword.models.errors import InputError


def list_strength(length: int) -> float:
    """How strongly a list of this length ties its headword to each word, where 1 is a clique."""
    return 0.65 / sqrt(1 + length)


def read(file: InputFile) -> None:
    for number, line in file.lines():
        if not (words := [word for word in line.split(",") if word.strip()]):
            continue
        head, *others = words
        strength = max(1, round(FULL_STRENGTH * list_strength(len(others))))
        strengths = (FULL_STRENGTH, *[strength] * len(others)) if others else ()
        try:
            entry = make_entry("association", (head,), others, strengths=strengths)
            file.dictionary.entries.append(entry)
        except InputError as error:
            file.bad(number, error)

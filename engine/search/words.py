"""Cutting a query into tokens, and then into the longest phrases that a dictionary knows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nearword.engine.english.grammar import FUNCTION_WORDS
from nearword.engine.lookup.forms import is_english
from nearword.engine.lookup.languages import language_code

# Scripts that put no space between words, so that any of their characters may start a term.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# `\w` lacks the marks that go on letters: accents, and the vowels of Hebrew, Arabic and India.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d\ufe0f"
_LETTERS = rf"(?:[^\W{_UNSPACED}]|[{_MARKS}])+"
_TOKEN = re.compile(
    rf"(?i:[cdjlmnst]|qu)['’](?=[^\W\d]{{2}})"  # l'école
    rf"|{_LETTERS}(?:(?:[.'’]|(?<=\d),(?=\d)){_LETTERS})*(?:[+#]+(?!\w))?"  # don't, 1,000, c++
    rf"|\S[{_MARKS}]*"
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SEARCHABLE = re.compile(r"[^\W_]|[\U0001f000-\U0001faff]")
_BREAKS = {*',;!?"“”«»()[]{}，、。；！？'}  # They part two words even without a space.

Place = tuple[int, int]  # The first token of a run, and the one after its last.


def has_content(key: str, language: str | None) -> bool:
    """A dictionary's senses of `in`, `it` or `12` are not what a searcher means."""
    if key.isdigit() or (len(key) == 1 and key.isascii()):
        return False
    if is_english(language_code(language)):
        return key.partition(" ")[0] not in FUNCTION_WORDS
    return len(key) > 2 or not key.isascii()


class Tokens(NamedTuple):
    text: str  # The query, with a space for each control character.
    words: list[str]
    starts: list[int]
    ends: list[int]

    @classmethod
    def of(cls, query: str) -> "Tokens":
        text = query if query.isprintable() else _UNPRINTABLE.sub(" ", query)
        found = [*_TOKEN.finditer(text)]
        words = [each[0] for each in found]
        return cls(text, words, [*map(re.Match.start, found)], [*map(re.Match.end, found)])

    def phrase(self, first: int, stop: int) -> str:
        """These tokens as typed, with their white space folded."""
        if stop == first + 1:
            return self.words[first]
        return " ".join(self.text[self.starts[first] : self.ends[stop - 1]].split())

    def touches(self, at: int) -> bool:
        """Whether a token follows the one before it without a space."""
        return self.starts[at] == self.ends[at - 1]

    def segments(self, known: Iterable[Place]) -> list[Place]:
        """Runs that don't overlap, in order: of the `known` ones the longest first, then the rest.

        Bare punctuation is in none.
        """
        free, taken = [True] * len(self.words), []
        for first, stop in sorted(known, key=lambda place: (place[0] - place[1], place)):
            if all(free[first:stop]):
                free[first:stop] = [False] * (stop - first)
                taken.append((first, stop))
        return sorted([*taken, *self._leftovers(free)])

    def _leftovers(self, free: Sequence[bool]) -> Iterator[Place]:
        """Free tokens that touch stay together, as in `a@b.org`, less punctuation at the ends."""
        run = None
        for at, word in enumerate(self.words):
            if run and not (free[at] and self.touches(at) and word not in _BREAKS):
                yield run
                run = None
            if free[at] and (word.isalnum() or _SEARCHABLE.search(word)):
                run = run[0] if run else at, at + 1
        if run:
            yield run

"""The words around a cursor. Only a fixed window of the text is ever read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nearword.models.terms import term_key

REACH = 120  # Characters read on each side of the cursor.
PHRASE_WORDS = 5

# `\w` leaves out combining marks, which are the vowels of several scripts.
_MARKS = "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"(\\[a-zA-Z]+|[^\W_]+(?:[{_MARKS}\u0e31-\u0e4e\u200c·]+[^\W_]*)*)")
_SPACE = re.compile(r"[^\S\r\n]*(?:\r\n?|\n)?[^\S\r\n]*")  # A phrase may wrap, once.
_STOP = re.compile(r"[.!?…]\S*\s|\n\s*\n|\n\s*[-*+#>]")
_CHUNK = re.compile(r"\S+")
APOSTROPHES = ("'", "’")
HYPHENS = ("-", "\u2010", "\u2011")


class Span(NamedTuple):
    """Words `first` to `last` of a sentence, and their place in the whole text."""

    first: int
    last: int
    start: int
    end: int


class Sentence:
    """The words near an offset, in lower case. `gaps[i]` is what stands before `words[i]`."""

    def __init__(self, text: str, offset: int) -> None:
        self.text, self.offset = text, offset
        start = max(0, offset - REACH)
        pieces = _WORD.split(text[start : offset + REACH])
        self.words: list[str] = []
        self.gaps: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        gap, place = pieces[0], start + len(pieces[0])
        for word, following in zip(pieces[1::2], pieces[2::2], strict=True):
            end = place + len(word)
            if word[0] == "\\":  # A LaTeX command.
                gap += word + following
            else:
                if gap != " " and self.words and _STOP.search(gap):
                    if place > offset:
                        break
                    self.words, self.gaps, self._starts, self._ends = [], [], [], []
                self.words.append(word.lower())
                self.gaps.append(gap)
                self._starts.append(place)
                self._ends.append(end)
                gap = following
            place = end + len(following)
        self.gaps.append(gap)

    def cursor(self) -> int | None:
        """The word that the offset is in, or else the one that ends there."""
        for at, end in enumerate(self._ends):
            if self.offset <= end:
                cut = end - self._starts[at] >= REACH
                return at if self._starts[at] <= self.offset and not cut else None
        return None

    def span(self, first: int, last: int) -> Span:
        return Span(first, last, self._starts[first], self._ends[last])

    def between(self, start: int, end: int) -> Span:
        """The span of any stretch of the window, whole words or not."""
        first = sum(place <= start for place in self._ends)
        return Span(first, sum(place < end for place in self._starts) - 1, start, end)

    def surface(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def key(self, span: Span) -> str:
        # These are no dictionary words, so they stay out of `term_key`'s memory.
        key = term_key.__wrapped__(self.surface(span))
        if key.isascii():
            return key
        return key.encode(errors="replace").decode().replace("\u2010", "-").replace("\u2011", "-")

    def phrases(self, at: int) -> Iterator[Span]:
        """The runs of words through word `at`, longest first. None ends within a compound."""
        low = high = at
        while low > max(0, at - PHRASE_WORDS + 1) and self._joined(low):
            low -= 1
        while high < min(len(self.words), at + PHRASE_WORDS) - 1 and self._joined(high + 1):
            high += 1
        for more in range(min(PHRASE_WORDS - 1, high - low), 0, -1):
            for first in range(max(low, at - more), min(at, high - more) + 1):
                if self.gaps[first] not in HYPHENS and self.gaps[first + more + 1] not in HYPHENS:
                    yield self.span(first, first + more)

    def compound(self, at: int) -> Span:
        """Word `at` with those that hyphens tie to it."""
        first = last = at
        while first and self.gaps[first] in HYPHENS:
            first -= 1
        while last + 1 < len(self.words) and self.gaps[last + 1] in HYPHENS:
            last += 1
        return self.span(first, last)

    def begun(self) -> Span | None:
        """The part of a word that has been typed, up to the cursor."""
        at = self.cursor()
        if at is None or self._starts[at] == self.offset:
            return None
        return self.compound(at)._replace(last=at, end=self.offset)

    def chunk(self) -> Span | None:
        """All that stands between two spaces at the cursor, for terms such as `C++` and `&`."""
        for found in _CHUNK.finditer(self.text, max(0, self.offset - 20), self.offset + 20):
            if found.start() <= self.offset <= found.end():
                bare = found[0].lstrip('("“*')
                start = found.end() - len(bare)
                bare = bare.rstrip(')"”*,;:!?' if bare.count(".") > 1 else ')"”*,;:!?.')
                return self.between(start, start + len(bare)) if bare.isprintable() else None
        return None

    def before(self, span: Span) -> list[str]:
        """The words that lead up to the span with no punctuation between, nearest first."""
        words = []
        for at in range(span.first, max(0, span.first - 4), -1):
            if _breaks(self.gaps[at]):
                break
            words.append("'" * (self.gaps[at - 1] in APOSTROPHES) + self.words[at - 1])
        return words

    def after(self, span: Span) -> str:
        """The next word, or nothing if punctuation comes first."""
        at = span.last + 1
        return self.words[at] if at < len(self.words) and not _breaks(self.gaps[at]) else ""

    def around(self, span: Span, count: int) -> list[str]:
        first, last = span.first, span.last + 1
        return self.words[max(0, first - count) : first] + self.words[last : last + count]

    def _joined(self, at: int) -> bool:
        gap = self.gaps[at]
        return gap == " " or gap in HYPHENS or gap in APOSTROPHES or bool(_SPACE.fullmatch(gap))


def _breaks(gap: str) -> bool:
    return gap != " " and any(mark in gap for mark in ",;:.!?()—–")

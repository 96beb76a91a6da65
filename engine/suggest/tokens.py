"""The words around a cursor. Only a fixed window of the text is ever read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nearword.engine.suggest import markup

REACH = 120  # Characters read on each side of the cursor.
PHRASE_WORDS = 5
CODE = "\ufffc"  # The word that stands for an address, a formula or a piece of code.

# `\w` leaves out combining marks, which are the vowels of several scripts.
_MARKS = "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff"
_LETTERS = rf"[^\W_]+|{markup.LETTER}"
_TOKEN = re.compile(
    rf"((?:{_LETTERS})(?:{_LETTERS}|[{_MARKS}\u0e31-\u0e4e\u200c·]|(?<!\d)(?:{markup.BREAK})(?=\w))*+"
    rf"|{CODE}+|\\[a-zA-Z]+|&#?\w+;)"
)
_BLANK = r"(?:[^\S\r\n]|~|&nbsp;)*"
_SPACE = re.compile(rf"{_BLANK}(?:\r\n?|\n)?{_BLANK}")  # A phrase may wrap, once.
_STOP = re.compile(r"[.!?…]\S*\s")
_NEW_BLOCK = re.compile(r"\n\s*\n|\n\s*[-*+#>]|\\item|\|")
_ABBREVIATION = re.compile(r"M(?:r|rs|s|me|lle|essrs)|Dr|St|Prof|Gen|Sen|Rev|Mt|vs|cf|[^\W\dI]")
_OPENS = re.compile(r"""[:“«—–(\[{\n]|\s["'‘`]""")
_PUNCTUATION = re.compile(r"""[,;:.!?()"“”«»$%]|--|[—–-]""")
_PLAIN_MARK = {"“": '"', "”": '"', "«": '"', "»": '"', "--": "—", "–": "—"}
_CHUNK = re.compile(r"\S+")
_UNREAD = ("\\begin", "\\end", "\\label", "\\index", "\\href", "\\cite")
APOSTROPHES = ("'", "’")
HYPHENS = ("-", "\u2010", "\u2011")


class Span(NamedTuple):
    """Words `first` to `last` of a sentence, and their place in the whole text."""

    first: int
    last: int
    start: int
    end: int


class Sentence:
    """The words near an offset. `gaps[i]` is what stands before `words[i]`.

    `written` has the words with their capitals and without markup, and `words` in lower case.
    """

    def __init__(self, text: str, offset: int, reach: int = REACH) -> None:
        self.text, self.offset = text, offset
        self.in_code = markup.in_code_block(text, offset)
        start = max(0, offset - reach)
        pieces = _TOKEN.split(self._window(start, offset + reach))
        self.written: list[str] = []
        self.gaps: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        gap, place = pieces[0], start + len(pieces[0])
        for token, following in zip(pieces[1::2], pieces[2::2], strict=True):
            end, word = place + len(token), token
            if not (token.isascii() and token.isalnum()):
                word = CODE if token[0] == CODE else markup.plain(token)
            if word[0] in "\\&":  # A LaTeX command, or an entity.
                gap += token + following
            else:
                if gap != " " and self.written and self._stops(gap, word):
                    if place > offset:
                        break
                    self.written, self.gaps, self._starts, self._ends = [], [], [], []
                self.written.append(word)
                self.gaps.append(gap)
                self._starts.append(place)
                self._ends.append(end)
                gap = following
            place = end + len(following)
        self.gaps.append(gap)
        self.words = [word.lower() for word in self.written]

    def cursor(self) -> int | None:
        """The word that the offset is in, or else the one that ends there."""
        for at, end in enumerate(self._ends):
            if self.offset <= end:
                cut = end - self._starts[at] >= REACH or self.words[at] == CODE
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

    def spelled(self, span: Span, hyphen: str = "") -> str:
        """The span as a dictionary would spell it. `hyphen` is as in `markup.plain`."""
        text = self.surface(span)
        if text.isascii() and text.isalnum():
            return text
        text = re.sub(r"(?<=\w)~(?=\w)|&nbsp;", " ", markup.plain(text, hyphen))
        text = text.encode(errors="replace").decode().replace("\u2010", "-").replace("\u2011", "-")
        return " ".join(text.split())

    def spellings(self, span: Span) -> list[str]:
        """What to look up. A hyphen at the end of a line may be the word's own."""
        text = self.spelled(span, "-")
        if "-" not in text:
            return [text]
        others = text.replace("-", " ").strip(), text.replace("-", "")
        return [each for each in dict.fromkeys([self.spelled(span), text, *others]) if each]

    def opens(self, span: Span) -> bool:
        """Whether any word would have a capital here."""
        return span.first == 0 or bool(_OPENS.search(self.gaps[span.first].replace("\n", " ")))

    def in_title_case(self) -> bool:
        """Whether this is a heading, where capitals say nothing of a word."""
        long = [word for word in self.written if len(word) > 3]
        return len(long) > 2 and not any(map(str.islower, long))

    def phrases(self, at: int) -> Iterator[Span]:
        """The runs of words through word `at`, longest first. None ends within a compound."""
        low = high = at
        while low > max(0, at - PHRASE_WORDS + 1) and self.joined(low):
            low -= 1
        while high < min(len(self.words), at + PHRASE_WORDS) - 1 and self.joined(high + 1):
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
        if at is None or self._starts[at] == self.offset or self.in_code:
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

    def before(self, at: int, count: int) -> list[str]:
        """The words and punctuation before word `at`, nearest first, padded with empty strings."""
        tokens: list[str] = []
        while len(tokens) < count and at >= 0:
            tokens += self.marks(at)[::-1]
            at -= 1
            tokens.append(self.token(at) if at >= 0 else "")
        return (tokens + [""] * count)[:count]

    def after(self, at: int, count: int) -> list[str]:
        """The words and punctuation after word `at`, padded with empty strings."""
        tokens: list[str] = []
        while len(tokens) < count and at < len(self.words):
            at += 1
            tokens += self.marks(at)
            tokens.append(self.token(at) if at < len(self.words) else "")
        return (tokens + [""] * count)[:count]

    def next_words(self, at: int, count: int) -> list[str]:
        """Up to `count` words after word `at`, as far as only spaces part them."""
        end = at + 1
        while end < min(len(self.words), at + 1 + count) and self.spaced(end):
            end += 1
        return self.words[at + 1 : end]

    def around(self, span: Span, count: int) -> list[str]:
        first, last = span.first, span.last + 1
        return self.written[max(0, first - count) : first] + self.written[last : last + count]

    def spaced(self, at: int) -> bool:
        """Whether only white space stands before word `at`."""
        return self.gaps[at] == " " or bool(_SPACE.fullmatch(self.gaps[at]))

    def joined(self, at: int) -> bool:
        return self.spaced(at) or self.gaps[at] in HYPHENS or self.gaps[at] in APOSTROPHES

    def token(self, at: int) -> str:
        """A word, with the apostrophe that ties it to the one before: `'s`."""
        return (
            "'" * self.gaps[at].endswith(APOSTROPHES) * (len(self.words[at]) < 3) + self.written[at]
        )

    def marks(self, at: int) -> list[str]:
        """The punctuation before word `at`."""
        gap = self.gaps[at]
        if gap == " ":
            return []
        if gap[:1] in APOSTROPHES and gap[1:].isspace() and at and self.words[at - 1][-1] == "s":
            return ["'s"]
        if "-" in gap and gap.strip() != gap:
            gap = gap.replace("--", "-").replace("-", "—")
        return [_PLAIN_MARK.get(mark, mark) for mark in _PUNCTUATION.findall(gap)]

    def _stops(self, gap: str, word: str) -> bool:
        if _NEW_BLOCK.search(gap):
            return True
        shortened = gap[:1] == "." and _ABBREVIATION.fullmatch(self.written[-1])
        return bool(_STOP.search(gap)) and not shortened and not (gap[:1] != "." and word.islower())

    def _window(self, start: int, end: int) -> str:
        """That part of the text, with what is no prose blotted out."""
        window = self.text[start:end]
        for first, last in markup.inline_code(self.text, self.offset):
            self.in_code |= first <= self.offset < last
            low, high = max(first - start, 0), min(last - start, len(window))
            if low < high:
                silent = self.text[first] in "<([" or self.text.startswith(_UNREAD, first)
                blot = ("\0" if silent else CODE) * (high - low)
                window = window[:low] + blot + window[high:]
        return window

"""Terms that are spelled nearly alike, and that the file doesn't link."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Prefix

from nearword.formats.lint.rules import Index
from nearword.models.search import Problem
from nearword.models.terms import loose_key

_SHORTEST = 5  # Letters. Shorter words are nearly all one edit from another.
_LONG = 8  # From here on, few real words differ by one letter in the middle.
_GAPS = re.compile(r"[\s'./_-]+")


def twins(index: Index) -> Iterator[Problem]:
    spelled: dict[str, str] = {}  # The first key that has these letters.
    pairs = []
    for key in index.holding:
        letters = key if key.isascii() and key.isalpha() else _GAPS.sub("", loose_key(key))
        if (first := spelled.setdefault(letters, key)) != key and len(letters) > 3:
            pairs.append((first, key))
    words = (word for word in spelled if len(word) >= _SHORTEST and word.isalpha())
    for a, b in _one_edit_apart(words):
        if _is_slip(a, b, not _company(index, spelled[a]).isdisjoint(_company(index, spelled[b]))):
            pairs.append((spelled[a], spelled[b]))
    for pair in dict.fromkeys(pairs):
        a, b = sorted(pair, key=lambda key: index.holding[key][0].number)
        if b not in _company(index, a) and a not in _company(index, b):
            earlier, line = index.holding[a][0], index.holding[b][0]
            message = (
                f'"{b}" is spelled nearly like "{a}" on line {earlier.number}, '
                "and no line links the two."
            )
            yield Problem(line.number, "spelling", "warning", message)


def _company(index: Index, key: str) -> set[str]:
    """The term, and those that share a line with it."""
    return {other for line in index.lines_of(key) for other in line.inputs + line.outputs}


def _is_slip(a: str, b: str, share_a_synonym: bool) -> bool:
    """Whether two words, one edit apart, look more like one word mistyped than like two."""
    at = Prefix.similarity(a, b)
    if at == 0 or at >= max(len(a), len(b)) - 2:  # A prefix or an ending makes another word.
        return False
    if share_a_synonym:
        return len(a) > _SHORTEST
    swapped = len(a) == len(b) and a[at] == b[at + 1] and a[at + 1] == b[at]
    doubled = len(a) > len(b) and a[at] == a[at - 1]
    return len(a) >= _LONG + (len(a) == len(b)) or (len(a) > _SHORTEST and (swapped or doubled))


def _one_edit_apart(words: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs that differ by one letter or one swap, the longer first."""
    by_length: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for word in words:
        by_length[len(word)][word] = None
    for length, same in by_length.items():
        shorter = by_length.get(length - 1, {})
        for at in range(1, length - 2):
            seen: dict[str, str] = {}
            for word in same:
                rest = word[:at] + word[at + 1 :]
                if rest in shorter:
                    yield word, rest
                if (other := seen.setdefault(rest, word)) is not word:
                    yield word, other
                if word[at] < word[at + 1]:
                    swapped = rest[: at + 1] + word[at] + rest[at + 1 :]
                    if swapped in same:
                        yield word, swapped

"""What it costs to write one word for another: minus the log of how likely the slips are.

The slips are those of any alphabet and any keyboard. A letter is more often left out than put in,
a doubled one most of all, and vowels and like-sounding consonants stand in for each other.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

# In tenths of a nat, as are all costs here.
REPLACED, VOWEL_FOR_VOWEL, LIKE_SOUND, SWAPPED = 30, 20, 15, 25

_VOWELS = b"aeiouy"
_LIKE_SOUNDS = b"ck cs sz kq cq gj xs xc xz ts tc fp bp dt fv gk mn lr wu".split()


def _pairs(groups: Iterable[bytes]) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*(pair for group in groups for pair in product(group, group)), strict=True))


def _by_kind(
    consonant: int, vowel: int, doubled: int, h: int, final_e: int, other: int
) -> list[bytes]:
    """The cost of each letter, by that letter and the one after it, which is 0 at the end."""
    table = np.full((256, 256), other, np.uint8)
    table[ord("a") : ord("z") + 1] = consonant
    table[list(_VOWELS)] = vowel
    table[ord("h")] = h
    table[ord("e"), 0] = final_e
    np.fill_diagonal(table, doubled)
    return list(map(bytes, table))


def _by_likeness() -> list[bytes]:
    """The cost of writing each letter for each."""
    table = np.full((256, 256), REPLACED, np.uint8)
    table[_pairs([_VOWELS])] = VOWEL_FOR_VOWEL
    table[_pairs(_LIKE_SOUNDS)] = LIKE_SOUND
    np.fill_diagonal(table, 0)
    return list(map(bytes, table))


_OMITTING = _by_kind(consonant=13, vowel=17, doubled=9, h=13, final_e=6, other=23)
_INSERTING = _by_kind(consonant=30, vowel=29, doubled=15, h=24, final_e=12, other=21)
_REPLACING = _by_likeness()


def slip_cost(written: bytes, meant: bytes) -> int:
    """The cheapest way to have `written` the word `meant`, both in plain letters.

    This is the usual table of edit distance, over what lies between their common start and end.
    A doubled letter or a final e outside that part can, rarely, hide a cheaper way.
    """
    end = Postfix.similarity(written, meant)
    if end == 1 and written.endswith(b"e"):
        end = 0  # A final e is so cheap that it may be better not matched.
    rows, columns = len(written) - end, len(meant) - end
    start = min(Prefix.similarity(written, meant), rows, columns)
    written, meant = written + b"\0", meant + b"\0"
    if start and written[start - 1] in (written[start], meant[start]):
        start -= 1  # Of a doubled letter, the first is the cheap one.
    others, above = [], [0]
    for at in range(start, columns):
        omitted = _OMITTING[meant[at]][meant[at + 1]]
        others.append((meant[at], omitted))
        above.append(above[-1] + omitted)
    two_above, previous = above, None
    for at in range(start, rows):
        letter = written[at]
        inserted, replacing = _INSERTING[letter][written[at + 1]], _REPLACING[letter]
        diagonal = above[0]
        row = [cost := diagonal + inserted]
        for column, (other, omitted) in enumerate(others, 1):
            cost += omitted
            if (way := diagonal + replacing[other]) < cost:
                cost = way
            diagonal = above[column]
            if (way := diagonal + inserted) < cost:
                cost = way
            if other == previous and column > 1 and others[column - 2][0] == letter:
                cost = min(cost, two_above[column - 2] + SWAPPED)
            row.append(cost)
        two_above, above, previous = above, row, letter
    return above[-1]

"""What it costs to write one word for another: minus the log of how likely the slips are.

The slips are those of any alphabet and any keyboard. A letter is more often left out than put in,
a doubled one most of all, and vowels and like-sounding consonants stand in for each other.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

# In tenths of a nat. The kinds of letter are those of `_KINDS`.
#                 consonant, vowel, doubled, h, not a letter, final e
OMITTED = np.array([13, 17, 9, 13, 23, 6], np.int32)
INSERTED = np.array([30, 29, 15, 24, 21, 12], np.int32)
REPLACED, VOWEL_FOR_VOWEL, LIKE_SOUND, SWAPPED = 30, 20, 15, 25

_VOWELS = b"aeiouy"
_LIKE_SOUNDS = b"ck cs sz kq cq gj xs xc xz ts tc fp bp dt fv gk mn lr wu".split()


def _pairs(groups: Iterable[bytes]) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*(pair for group in groups for pair in product(group, group)), strict=True))


# By a letter and the one after it.
_KINDS = np.full((256, 256), 4, np.uint8)
_KINDS[ord("a") : ord("z") + 1] = 0
_KINDS[list(_VOWELS)] = 1
_KINDS[ord("h")] = 3
_KINDS[ord("e"), 0] = 5
np.fill_diagonal(_KINDS, 2)

_REPLACING = np.full((256, 256), REPLACED, np.int32)
_REPLACING[_pairs([_VOWELS])] = VOWEL_FOR_VOWEL
_REPLACING[_pairs(_LIKE_SOUNDS)] = LIKE_SOUND
np.fill_diagonal(_REPLACING, 0)
_OMITTING, _INSERTING = OMITTED[_KINDS], INSERTED[_KINDS]
_OMITTING[0] = 0  # Padding is free to omit.


def slip_costs(written: bytes, meant: list[bytes]) -> NDArray[np.int32]:
    """The cheapest way to have `written` each of the words `meant`, all in plain letters.

    This is the usual table of edit distance, for all the words at once. It holds what each cell
    saves against omitting and inserting everything, so those two moves add nothing to it.
    """
    width = max(map(len, meant)) + 1
    words = np.array(meant, f"S{width}").view(np.uint8).reshape(-1, width).T.astype(np.intp, "C")
    letters = np.frombuffer(written + b"\0", np.uint8).astype(np.intp)
    omitted, inserted = _OMITTING[words[:-1], words[1:]], _INSERTING[letters[:-1], letters[1:]]
    replaced = _REPLACING.take(letters[:-1], axis=0).take(words[:-1], axis=1)
    both = omitted + inserted[:, None, None]
    aligned = both - replaced
    same = replaced == 0
    swapped = (both[1:, 1:] + both[:-1, :-1] - SWAPPED) * (same[1:, :-1] & same[:-1, 1:])
    saved = np.zeros((len(letters), width, len(meant)), np.int32)
    swaps = [False, *swapped.any(axis=(1, 2)).tolist()]
    for at, (above, row, gain) in enumerate(zip(saved, saved[1:], aligned, strict=False)):
        np.maximum(above[:-1] + gain, above[1:], out=row[1:])
        if swaps[at]:
            np.maximum(saved[at - 1, :-2] + swapped[at - 1], row[2:], out=row[2:])
        np.maximum.accumulate(row, out=row)
    ends = saved[-1, list(map(len, meant)), np.arange(len(meant))]
    return np.asarray(omitted.sum(axis=0) + inserted.sum() - ends)

"""Spelling correction: candidates by orthographic vector, ranked as a noisy channel.

Each step looks harder at fewer words. Signatures pick the candidates, a rough cost made of plain
edit distances leaves the finalists, and the full costs rank those.
"""

from collections.abc import Callable, Iterable
from math import exp, log, log1p, sqrt

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cdist

from nearword.engine.ragged import Ints
from nearword.engine.spelling.edit_costs import slip_cost
from nearword.engine.spelling.signatures import Signatures, spellings

Described = tuple[str, str, int, int]  # A term's key, spelling, frequency and number of senses.
Describe = Callable[[Ints], Iterable[Described | None]]  # In order. None for a term not to offer.

_CANDIDATES, _FINALISTS = 200, 8
_ROUGH_EDIT, _ROUGH_DISTANCE = 4.0, 0.5  # Beside 1 for a letter of length and for log frequency.

# Costs in nats, on top of the slips. Writers keep a word's sound, its two ends and its letters.
_OTHER_SOUND, _SOUND_EDIT, _FIRST_SOUND = 0.8, 0.5, 0.8
_EARLY_SLIP, _START = 0.3, 4  # For each of the first letters that follows a slip.
_LAST_LETTER = 0.9
_OTHER_LETTERS, _STRANGE_LETTER = 1.0, 0.6
_ACCENT = 0.7  # Or any other difference that plain letters don't show.
_CAPITALS = 1.2  # The term has capitals and the word has none.
_FREQUENCY, _SENSES = 1.2, 0.2
_NO_TERM = 11.0  # That the word meant is none of the finalists.


def corrections(
    index: Signatures,
    describe: Describe,
    key: str,
    k: int,
    *,
    capitals: bool,
    frequencies: NDArray[np.integer],
) -> list[tuple[str, float]]:
    """Up to `k` other terms that `key` may stand for, and the probability of each, best first.

    `frequencies`, by id, help the usual terms to be among the finalists.
    """
    (written,), (heard,) = spellings([key])
    rows, distances = index.nearest(written, heard, max(_CANDIDATES, 4 * k))
    if not len(rows):
        return []
    edits = cdist([written], rows["letters"].tolist(), scorer=OSA.distance, dtype=np.float64)[0]
    # A longer term is likelier, since letters are more often left out than put in.
    rough = _ROUGH_EDIT * edits + _ROUGH_DISTANCE * distances - rows["length"]
    rough -= np.log1p(frequencies.take(rows["id"]))
    best = rough.argsort(kind="stable")[: max(_FINALISTS, 1 + k + k // 2)]
    rows = rows.take(best)
    finalists = zip(
        describe(rows["id"].astype(np.int64)), rows.tolist(), edits.take(best).tolist(), strict=True
    )
    ordered, start = _letters(written), written[:_START]
    alphabet = set(ordered)
    ranked = []
    for described, (_, _, _, word, sound), edit in finalists:
        if not described:
            continue
        other, term, frequency, senses = described
        # More than half the letters wrong is another word, unless it sounds the same.
        longest = max(len(word), len(written))
        if other == key or (2 * edit > longest if sound != heard else edit >= longest > 0):
            continue
        cost = slip_cost(written, word) / 10
        if sound != heard:
            cost += _SOUND_EDIT * OSA.distance(heard, sound)
            cost += _OTHER_SOUND + _FIRST_SOUND * (sound[:1] != heard[:1])
        cost += _EARLY_SLIP * (len(start) - Prefix.similarity(word, start))
        cost += _LAST_LETTER * (word[-1:] != written[-1:])
        if (theirs := _letters(word)) != ordered:
            cost += _OTHER_LETTERS + _STRANGE_LETTER * len(alphabet.symmetric_difference(theirs))
        if (hidden := OSA.distance(key, other) - edit) > 0:
            cost += _ACCENT * hidden
        cost += _CAPITALS * (not capitals and term != term.lower())
        cost -= _FREQUENCY * sqrt(log1p(frequency)) + _SENSES * log(senses or 1)
        ranked.append((cost, other, term))
    ranked.sort()
    total = exp(-_NO_TERM) + sum(exp(-cost) for cost, _, _ in ranked)
    return [(term, exp(-cost) / total) for cost, _, term in ranked[:k]]


def _letters(word: bytes) -> list[int]:
    """Sorted. `ph` counts as `f`, or one slip would bring three strange letters."""
    return sorted(word.replace(b"ph", b"f"))

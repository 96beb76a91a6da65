"""Spelling correction: candidates by orthographic vector, ranked as a noisy channel.

Each of three steps looks harder at fewer words: signatures pick a few hundred, edit distances keep
a score of them, and the model of slips and of word use puts those in order.
"""

from collections.abc import Callable, Iterable
from math import exp, log, log1p, sqrt

import numpy as np
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cdist

from nearword.engine.orthography.signatures import Signatures, signatures, spellings
from nearword.engine.orthography.slips import slip_costs
from nearword.engine.ragged import Ints

# For each id, in order: its key, its spelling, its frequency and its number of senses.
Describe = Callable[[Ints], Iterable[tuple[str, str, int, int]]]

_CANDIDATES, _FINALISTS = 250, 16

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
    index: Signatures, describe: Describe, key: str, k: int, *, capitals: bool
) -> list[tuple[str, float]]:
    """Up to `k` other terms that `key` may stand for, and the probability of each, best first."""
    (written,), (heard,) = spelled = spellings([key])
    rows, distances = index.nearest(signatures(*spelled)[0], len(written), max(_CANDIDATES, 4 * k))
    if not len(rows):
        return []
    letters, sounds = rows["letters"].tolist(), rows["sound"].tolist()
    edits = cdist([written], letters, scorer=OSA.distance)[0]
    sound_edits = cdist([heard], sounds, scorer=OSA.distance)[0]
    rough = edits + 0.7 * sound_edits + 0.15 * distances
    best = rough.argsort(kind="stable")[: max(_FINALISTS, 2 * k)]
    meant = [letters[at] for at in best.tolist()]
    finalists = zip(
        describe(rows["id"][best].astype(np.int64)),
        meant,
        [sounds[at] for at in best.tolist()],
        (slip_costs(written, meant) / 10).tolist(),
        edits[best].tolist(),
        sound_edits[best].tolist(),
        strict=True,
    )
    alphabet, ordered, start = set(written), sorted(written), min(len(written), _START)
    ranked = []
    for (other, term, frequency, senses), word, sound, cost, edit, sound_edit in finalists:
        longest = max(len(word), len(written))
        if other == key or (2 * edit > longest + (not sound_edit) * (longest - 1)):
            continue
        if sound_edit:
            cost += _OTHER_SOUND + _SOUND_EDIT * sound_edit
            cost += _FIRST_SOUND * (sound[:1] != heard[:1])
        cost += _EARLY_SLIP * max(start - Prefix.similarity(word, written), 0)
        cost += _LAST_LETTER * (word[-1:] != written[-1:])
        strange = len(alphabet.symmetric_difference(word))
        if strange or sorted(word) != ordered:
            cost += _OTHER_LETTERS + _STRANGE_LETTER * strange
        cost += _ACCENT * max(OSA.distance(key, other) - edit, 0)
        cost += _CAPITALS * (not capitals and term != term.lower())
        cost -= _FREQUENCY * sqrt(log1p(frequency)) + _SENSES * log(senses or 1)
        ranked.append((cost, other, term))
    ranked.sort()
    total = exp(-_NO_TERM) + sum(exp(-cost) for cost, _, _ in ranked)
    return [(term, exp(-cost) / total) for cost, _, term in ranked[:k]]

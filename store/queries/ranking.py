"""The order of every list of terms: by score, and among equals the commoner word first."""

from math import inf

import numpy as np

from nearword.engine.ragged import Floats, Ints
from nearword.models.parts import SOME_SENSES_OFFEND
from nearword.store.queries.lexicon import Lexicon, Name
from nearword.store.queries.norms import Norms
from nearword.store.queries.offence import hidden

Ranked = tuple[float, float, Name, int]  # Minus the score, what breaks ties, the name and the id.


def rarity(norms: Norms, ids: Ints) -> Floats:
    """Lower for a term that is used more, or else has more links."""
    return norms.frequencies[ids] * -65536.0 - norms.links[ids]


def best(
    lexicon: Lexicon, norms: Norms, ids: Ints, scores: Floats, k: int, least: float = -inf
) -> list[Ranked]:
    """The top k of those that score at least `least`, with the scores rounded so that equals tie.

    Terms that tie and are as common fall in the order of their keys.
    """
    least -= 0.5e-12
    if len(ids) > k:
        cut = scores.copy()
        cut.partition(-k)
        least = max(least, cut.item(-k) - 1e-12)
    top = (scores >= least).nonzero()[0]
    ids, minus = ids[top], (np.rint(scores[top] * -1e12) / 1e12).tolist()
    rarities = rarity(norms, ids).tolist() if len({*minus}) < len(minus) else minus
    return sorted(zip(minus, rarities, lexicon.names(ids), ids.tolist(), strict=True))[:k]


def offensive_ids(lexicon: Lexicon, norms: Norms, asked: list[int], ids: list[int]) -> set[int]:
    """`hidden`, with no more reads if no term on either side has an offensive sense."""
    highest = max(map(norms.parts.item, asked + ids))  # The offensive bits are the highest.
    return hidden(lexicon, asked, ids) if highest >= SOME_SENSES_OFFEND else set()


def commonest_first(lexicon: Lexicon, ids: Ints) -> list[int]:
    return [id for *_, id in best(lexicon, lexicon.norms(), ids, np.zeros(len(ids)), len(ids))]

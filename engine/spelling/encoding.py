"""Words and sentences as vectors, in any architecture (Cohen et al., sections 3.3 and 5)."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from nearword.engine.ragged import Floats, Ints
from nearword.engine.spelling.architectures import Architecture, Vectors
from nearword.engine.spelling.demarcators import Sequences, demarcators

# The weight of a word's first and last letters that meets the edge-effect constraint of Table 3.
EDGE_WEIGHT = 1.25
_WORDS_AT_ONCE = 20_000


class Encoder:
    """The defaults are the paper's."""

    def __init__(self, space: Architecture, spacing: str = "angle", edge_weight: float = 1) -> None:
        self.space, self.spacing, self.edge_weight = space, spacing, edge_weight
        self._letter = lru_cache(512)(space.role)
        self._in_word = lru_cache(48)(partial(_positions, space, spacing, "letter"))
        self._in_sentence = lru_cache(1)(partial(_positions, space, spacing, "word"))

    def word(self, key: str) -> Vectors:
        """The orthographic vector: the bundle of each letter bound to its position."""
        letters = np.array([self._letter(letter) for letter in key])
        bound = self.space.bind(letters, self._in_word(len(key)))
        if self.edge_weight != 1:
            bound[[0, -1]] = self.space.weigh(bound[[0, -1]], self.edge_weight)
        return self.space.bundle(bound)

    def blend(self, key: str, meaning: Vectors, weight: float) -> Vectors:
        """Spelling and meaning superposed (Table 4). `weight` is the share of `meaning`."""
        turn = self.space.turn(weight)
        return self.space.between(self.word(key), self.space.embed(meaning), turn)

    def sentence(self, words: Sequence[Vectors]) -> Vectors:
        """The bundle of each word's vector bound to its position (Table 5). Not for `Real`."""
        return self.space.bundle(self.space.bind(self._in_sentence(len(words)), np.array(words)))


class Spellings:
    """Keys made ready for the real architecture's similarity, without its noise."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        parts = [keys[at : at + _WORDS_AT_ONCE] for at in range(0, len(keys), _WORDS_AT_ONCE)]
        self._parts = [
            Sequences(_letters("".join(part)), np.fromiter(map(len, part), np.int64))
            for part in parts
        ]

    def cosines(self, key: str) -> Floats:
        """Of each key with one more."""
        return np.concatenate([np.zeros(0), *(part.cosines(_letters(key)) for part in self._parts)])


def _letters(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.int64)


def _positions(space: Architecture, spacing: str, level: str, count: int) -> Vectors:
    """The two ends are left unbound: that is what gives the scores of the paper's Table 2."""
    return demarcators(space, count + 2, level, spacing)[1:-1]

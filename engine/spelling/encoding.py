"""Words and sentences as vectors, in any architecture (Cohen et al., sections 3.3 and 5)."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from nearword.engine.ragged import Ints, distinct, starts
from nearword.engine.spelling.architectures import Architecture, Vectors
from nearword.engine.spelling.demarcators import Sequences, demarcators, ends, positions

# The weight of a word's first and last letters that meets the edge-effect constraint of Table 3.
EDGE_WEIGHT = 1.25
_WORDS_AT_ONCE = 100_000


class Encoder:
    """The defaults are the paper's."""

    def __init__(self, space: Architecture, spacing: str = "angle", edge_weight: float = 1) -> None:
        self.space, self.spacing, self.edge_weight = space, spacing, edge_weight
        self._letter = lru_cache(512)(space.role)
        self._in_word = lru_cache(48)(partial(_positions, space, spacing, "letter"))
        self._letter_ends, self._word_ends = ends(space, "letter"), ends(space, "word")
        self._in_sentence = lru_cache(1)(partial(_positions, space, spacing, "word"))

    def word(self, key: str) -> Vectors:
        """The orthographic vector: the bundle of each letter bound to its position."""
        letters = np.array([self._letter(letter) for letter in key])
        bound = self.space.bind(letters, self._in_word(len(key)))
        if self.edge_weight != 1:
            bound[[0, -1]] = self.space.weigh(bound[[0, -1]], self.edge_weight)
        return self.space.bundle(bound)

    def words(self, keys: Sequence[str]) -> Vectors:
        """`word` of each key: (keys, dimensions)."""
        if not self.space.LINEAR:
            return np.array([self.word(key) for key in keys])
        # A demarcator is a sum of the two ends, so a word is a sum of its letters bound to those.
        sizes = np.fromiter(map(len, keys), np.int64, len(keys))
        alphabet, letters = np.unique(_letters("".join(keys)), return_inverse=True)
        shares = positions(sizes, self.spacing)
        shares[:, distinct(starts(sizes), sizes.cumsum() - 1)] *= self.edge_weight
        places = np.arange(len(keys)).repeat(sizes) * len(alphabet) + letters
        sums = [np.bincount(places, each, len(keys) * len(alphabet)) for each in shares]
        amounts = np.hstack([each.reshape(len(keys), -1) for each in sums], dtype=np.float32)
        roles = np.array([self._letter(chr(letter)) for letter in alphabet])
        bound = np.vstack([self.space.bind(roles, end[None]) for end in self._letter_ends])
        # A product for each key: BLAS would share one large product among threads, and on a busy
        # machine wait far longer for them than the work takes.
        vectors = (amounts[:, None] @ bound.view(np.float32))[:, 0]
        return self.space.normalize(vectors.view(bound.dtype))

    def blends(self, keys: Sequence[str], meanings: Vectors, weight: float) -> Vectors:
        """Spellings and meanings superposed (Table 4). `weight` is the share of meaning."""
        turn = self.space.turn(weight)
        return self.space.between(self.words(keys), self.space.embed(meanings), turn)

    def sentence(self, words: Sequence[Vectors] | Vectors) -> Vectors:
        """The bundle of each word's vector bound to its position (Table 5). Not for `Real`."""
        return self.space.bundle(self.space.bind(self._in_sentence(len(words)), np.array(words)))

    def sentences(self, vectors: Vectors, words: Ints, sizes: Ints) -> Vectors:
        """`sentence` of each run of `words`, which are rows of `vectors`."""
        if not self.space.LINEAR:
            runs = np.split(words, sizes.cumsum()[:-1])
            order = sizes.argsort()  # Those of one length share their demarcators.
            return np.array([self.sentence(vectors[runs[at]]) for at in order])[order.argsort()]
        from scipy.sparse import csr_array

        edges, flat = np.append(0, sizes.cumsum()), vectors.view(np.float32)
        alpha, omega = (
            end
            * (csr_array((shares, words, edges), (len(sizes), len(flat))) @ flat).view(end.dtype)
            for end, shares in zip(self._word_ends, positions(sizes, self.spacing), strict=True)
        )
        return self.space.normalize(alpha + omega)


class Spellings:
    """Keys made ready for the real architecture's similarity, without its noise."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        parts = [keys[at : at + _WORDS_AT_ONCE] for at in range(0, len(keys), _WORDS_AT_ONCE)]
        self._parts = [
            Sequences(_letters("".join(part)), np.fromiter(map(len, part), np.int64))
            for part in parts
        ]

    def at(self, places: Ints) -> list[str]:
        return [self.keys[place] for place in places.tolist()]

    def cosines(self, key: str) -> Vectors:
        """Of each key with one more."""
        return np.concatenate(
            [np.zeros(0, np.float32), *(part.cosines(_letters(key)) for part in self._parts)]
        )


def _letters(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.int64)


def _positions(space: Architecture, spacing: str, level: str, count: int) -> Vectors:
    """The two ends are left unbound: that is what gives the scores of the paper's Table 2."""
    return demarcators(space, count + 2, level, spacing)[1:-1]

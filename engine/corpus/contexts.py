"""Meaning from word order: the permutation model of Sahlgren, Holst and Kanerva.

A word's vector is the sum of its neighbours' elemental vectors, each permuted by where it stood in
a 2+2 window. That dense vector is the papers'. The same counts also make a sparse profile, with a
coordinate for each neighbour in each place, weighted by association: it has no projection noise.
"""

from functools import cached_property

import numpy as np

from nearword.engine.corpus.tokens import Corpus
from nearword.engine.ragged import (
    NO_INTS,
    Floats,
    Ints,
    Mask,
    blocks,
    find,
    firsts,
    pack,
    runs,
    spans,
)
from nearword.engine.space.seeds import seed_hash, seed_places, signs
from nearword.engine.spelling.architectures import REAL_NONZEROS, Real, Vectors

OFFSETS = (-2, -1, 1, 2)
_MANY_NEIGHBORS = 150


def association(seen: Vectors, expected: Vectors) -> Vectors:
    """Pointwise mutual information, times the log of the count so that flukes weigh little."""
    return np.asarray(np.log(seen / expected) * np.log1p(seen))


class Contexts:
    """The window counts of every word. Only the `kept` words count as neighbours."""

    def __init__(self, corpus: Corpus, kept: Mask, salt: str) -> None:
        self.corpus, self.kept, self.space = corpus, kept, Real(salt)
        pairs, counts = _windows(corpus, kept)
        self._rows, self._columns = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
        self._counts = counts.astype(np.float32)
        self._starts = self._rows.searchsorted(np.arange(len(kept) + 1, dtype=np.int32))
        self.sizes = np.diff(self._starts)

    def exact_cosines(self, word: int) -> Floats:
        """The cosine of one word's profile with every word's."""
        own = slice(self._starts[word], self._starts[word + 1])
        profile = np.zeros(len(self.kept) * len(OFFSETS), np.float32)
        profile[self._columns[own]] = self._weights[own]
        return self._cosines(self._weights, profile, self._exact_lengths, word)

    def projected_cosines(self, word: int) -> Floats:
        """The cosine of one word's dense vector with every word's."""
        vector = self._projected(np.array([word]))[0]
        profile = vector[self._places] @ signs(REAL_NONZEROS)
        return self._cosines(self._counts, profile, self._projected_lengths, word)

    def vectors(self, words: Ints) -> Vectors:
        """The dense vectors, not normalised: (words, 1000)."""
        common, dense = self._common
        places, found = find(common, words)
        vectors = np.empty((len(words), self.space.dimensions), np.float32)
        vectors[found], vectors[~found] = dense[places[found]], self._projected(words[~found])
        return vectors

    def _projected(self, words: Ints) -> Vectors:
        size, sizes = self.space.dimensions, self.sizes[words]
        own = spans(self._starts[words], sizes)
        rows = (np.arange(len(words)) * size).repeat(sizes)[:, None]
        places = self._places[self._columns[own]] + rows
        values = self._counts[own, None] * signs(REAL_NONZEROS)
        return np.bincount(places.ravel(), values.ravel(), len(words) * size).reshape(-1, size)

    def _cosines(self, values: Vectors, profile: Vectors, lengths: Floats, word: int) -> Floats:
        dots = np.bincount(self._rows, values * profile.take(self._columns), len(lengths))
        return np.asarray(dots / np.maximum(lengths * lengths[word], 1e-12))

    @cached_property
    def _common(self) -> tuple[Ints, Vectors]:
        """The words with so many neighbours that the dense form is hardly larger, in that form."""
        (words,) = (self.sizes >= _MANY_NEIGHBORS).nonzero()
        dense = np.empty((len(words), self.space.dimensions), np.float32)
        for part in blocks(self.sizes[words], 100_000):
            dense[part] = self._projected(words[part])
        return words, dense

    @cached_property
    def _weights(self) -> Vectors:
        frequencies = self.corpus.frequencies.astype(np.float32)
        shares = (frequencies / frequencies.sum()).repeat(len(OFFSETS))
        expected = frequencies.repeat(self.sizes) * shares.take(self._columns)
        return association(self._counts, expected).clip(0)

    @cached_property
    def _exact_lengths(self) -> Floats:
        return np.sqrt(np.bincount(self._rows, self._weights**2, len(self.kept)))

    @cached_property
    def _projected_lengths(self) -> Floats:
        words = np.arange(len(self.kept))
        parts = (self.vectors(words[part]) for part in blocks(self.sizes + 100, 100_000))
        return np.concatenate([np.linalg.norm(part, axis=1) for part in parts])

    @cached_property
    def _places(self) -> Vectors:
        """By coordinate of the profile: where its permuted elemental vector is nonzero."""
        space, kept = self.space, self.kept.nonzero()[0]
        salt = f"{space.salt}\0context"
        hashes = np.array([seed_hash(self.corpus.words[word], salt) for word in kept], np.int64)
        places = seed_places(hashes, space.dimensions, REAL_NONZEROS)
        permuted = np.zeros((len(self.kept), len(OFFSETS), REAL_NONZEROS), np.int16)
        for slot, offset in enumerate(OFFSETS):
            permuted[kept, slot] = space.role(f"\0offset {offset}")[places]
        return permuted.reshape(-1, REAL_NONZEROS)


def _windows(corpus: Corpus, kept: Mask) -> tuple[Ints, Ints]:
    """Each pair of a word and a coordinate, sorted, and how often it came."""
    pairs, counts = NO_INTS, NO_INTS
    for part in corpus.parts():
        words, sizes = corpus.tokens_of(part), corpus.sizes[part]
        sentences, counted = np.arange(len(sizes), dtype=np.int32).repeat(sizes), kept[words]
        found = []
        for slot, offset in enumerate(OFFSETS):
            left, right = slice(None, -abs(offset)), slice(abs(offset), None)
            own, other = (left, right) if offset > 0 else (right, left)
            inside = (sentences[own] == sentences[other]) & counted[other]
            found.append(pack(words[own], words[other] * len(OFFSETS) + slot)[inside])
        fresh, times = runs(np.sort(np.concatenate(found)))
        if len(pairs):
            fresh, times = np.concatenate([pairs, fresh]), np.concatenate([counts, times])
            order = fresh.argsort(kind="stable")
            (starts,) = firsts(fresh[order]).nonzero()
            fresh, times = fresh[order[starts]], np.add.reduceat(times[order], starts)
        pairs, counts = fresh, times
    return pairs, counts

"""All the learned text as one array of word numbers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, Mask, spans
from nearword.engine.spelling.demarcators import Sequences

_TOKENS_AT_ONCE = 1 << 21


class Corpus:
    """`words` is sorted, and word 0 is the empty one that follows each sentence in `tokens`."""

    def __init__(self, passages: Iterable[tuple[Sequence[str], NDArray[Any]]]) -> None:
        """Takes what `tokenize` gives for each passage."""
        arrival = {"": 0}
        parts = [
            (np.array([0, *(arrival.setdefault(w, len(arrival)) for w in words)], np.int32), tokens)
            for words, tokens in passages
        ]
        self.words = sorted(arrival)
        self.numbers = dict(zip(self.words, range(len(self.words)), strict=True))
        renumbered = np.array([self.numbers[word] for word in arrival], np.int32)
        self.tokens = np.concatenate(
            [np.zeros(0, np.int32), *(renumbered[words][tokens] for words, tokens in parts)]
        )
        self.ends = np.flatnonzero(self.tokens == 0)
        self.sizes = np.diff(self.ends, prepend=-1) - 1
        self._passage_ends = np.cumsum([np.count_nonzero(tokens == 0) for _, tokens in parts])

    @cached_property
    def frequencies(self) -> Ints:
        counts = np.zeros(len(self.words), np.int64)
        for part in self.parts():
            counts += np.bincount(self.tokens_of(part), minlength=len(counts))
        return counts

    def within(self, least: int, most: int | None) -> Mask:
        """Which words have a frequency within the limits.

        The paper's upper limit is 15,000. Ours starts there and grows with a large corpus, so that
        it goes on removing just the dozen or so commonest words.
        """
        most = most or max(15_000, int(self.sizes.sum()) // 140)
        return (self.frequencies >= least) & (self.frequencies <= most)

    def parts(self) -> Iterator[slice]:
        """Runs of sentences that are small enough to work on at once."""
        marks = np.arange(0, len(self.tokens) + _TOKENS_AT_ONCE, _TOKENS_AT_ONCE)
        edges = self.ends.searchsorted(marks).tolist()
        return (slice(a, b) for a, b in pairwise(edges) if a < b)

    def tokens_of(self, sentences: slice | Ints) -> Ints:
        """The words of some sentences, end to end."""
        sizes = self.sizes[sentences]
        return self.tokens[spans(self.ends[sentences] - sizes, sizes)].astype(np.int64)

    def occurrences(self, phrase: Sequence[int]) -> Ints:
        """Where in `tokens` these words start in a row."""
        places = np.flatnonzero(self.tokens == phrase[0])
        for step, word in enumerate(phrase[1:], 1):
            places = places[self.tokens[places + step] == word]
        return places

    def overlaps(self, cue: Ints) -> Floats:
        """Each sentence's cosine with these words, were different words wholly unlike."""
        return np.concatenate([part.cosines(cue) for part in self._sequences])

    @cached_property
    def _sequences(self) -> list[Sequences]:
        return [Sequences(self.tokens_of(part), self.sizes[part]) for part in self.parts()]

    def locate(self, sentence: int) -> tuple[int, int]:
        """A sentence's passage and its line there, both from 0."""
        passage = int(self._passage_ends.searchsorted(sentence, "right"))
        return passage, sentence - (int(self._passage_ends[passage - 1]) if passage else 0)

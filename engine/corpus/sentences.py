"""Sentence search (Cohen et al., Table 5)."""

from collections.abc import Sequence

import numpy as np

from nearword.engine.corpus.contexts import Contexts
from nearword.engine.ragged import Floats, Ints, blocks
from nearword.engine.spelling.architectures import Vectors
from nearword.engine.spelling.encoding import Encoder

_AT_ONCE = 1 << 23  # Words in the sentences, times the dimensions.
_BLENDED_AT_ONCE = 1 << 16  # Coordinates: few enough to stay in the processor's cache.


def sentence_similarities(
    contexts: Contexts, encoder: Encoder, weight: float, cue: Sequence[str], sentences: Ints
) -> Floats:
    """The similarity of each sentence's vector with that of the words in `cue`."""
    corpus, space = contexts.corpus, encoder.space
    wanted = encoder.sentence(_vectors(contexts, encoder, weight, cue))
    scores = [np.zeros(0)]
    for part in blocks(corpus.sizes[sentences], max(_AT_ONCE // space.dimensions, 4_000)):
        numbers, words = np.unique(corpus.tokens_of(sentences[part]), return_inverse=True)
        vectors = _vectors(contexts, encoder, weight, [corpus.words[at] for at in numbers.tolist()])
        found = encoder.sentences(vectors, words, corpus.sizes[sentences[part]])
        scores.append(space.similarity(found, wanted))
    return np.concatenate(scores)


def _vectors(contexts: Contexts, encoder: Encoder, weight: float, words: Sequence[str]) -> Vectors:
    """A word within the frequency limits is its meaning and spelling superposed.

    As in the paper, a word above them is an elemental vector. A rare or unknown word is its
    spelling alone.
    """
    corpus, space = contexts.corpus, encoder.space
    numbers = np.array([corpus.numbers.get(word, 0) for word in words])
    blended = contexts.kept[numbers] & (contexts.sizes[numbers] > 0)
    rarest = corpus.frequencies[contexts.kept].min(initial=len(corpus.tokens))
    common = ~blended & (corpus.frequencies[numbers] > rarest)
    vectors = np.empty((len(words), space.dimensions), encoder.word(words[0]).dtype)
    for at in common.nonzero()[0]:
        vectors[at] = space.elemental(f"\0word {words[at]}")
    if len(rare := (~blended & ~common).nonzero()[0]):
        vectors[rare] = encoder.words([words[at] for at in rare])
    (rows,), step = blended.nonzero(), 1 + _BLENDED_AT_ONCE // space.dimensions
    for part in (rows[start : start + step] for start in range(0, len(rows), step)):
        meanings = contexts.vectors(numbers[part])
        vectors[part] = encoder.blends([words[at] for at in part], meanings, weight)
    return vectors

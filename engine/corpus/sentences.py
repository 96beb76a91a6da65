"""Sentence search (Cohen et al., Table 5)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nearword.engine.corpus.contexts import Contexts
from nearword.engine.ragged import Floats, Ints
from nearword.engine.spelling.architectures import Vectors
from nearword.engine.spelling.encoding import Encoder


def sentence_similarities(
    contexts: Contexts, encoder: Encoder, weight: float, cue: Sequence[str], sentences: Ints
) -> Floats:
    """The similarity of each sentence's vector with that of the words in `cue`.

    A word within the frequency limits is its meaning and spelling superposed. As in the paper, a
    word above them is an elemental vector. A rare or unknown word is its spelling alone.
    """
    corpus, space = contexts.corpus, encoder.space
    rarest = corpus.frequencies[contexts.kept].min(initial=len(corpus.tokens))

    @lru_cache(2048)
    def vector(word: str) -> Vectors:
        number = corpus.numbers.get(word, 0)
        if contexts.kept[number] and contexts.sizes[number]:
            return encoder.blend(word, contexts.vectors(np.array([number]))[0], weight)
        if corpus.frequencies[number] > rarest:
            return space.elemental(f"\0word {word}")
        return encoder.word(word)

    wanted = encoder.sentence([vector(word) for word in cue])
    scores = np.empty(len(sentences))
    for at in corpus.sizes[sentences].argsort():  # Those of one length share their demarcators.
        words = corpus.tokens_of(sentences[at : at + 1]).tolist()
        found = encoder.sentence([vector(corpus.words[word]) for word in words])
        scores[at] = space.similarity(found, wanted)
    return scores

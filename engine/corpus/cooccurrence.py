"""The company a word keeps: contexonyms (Delpech and Ploux, section 2.3) and collocations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nearword.engine.corpus.contexts import association
from nearword.engine.corpus.tokens import Corpus
from nearword.engine.ragged import Floats, Ints, Mask, distinct, pack, runs, unpack
from nearword.engine.space.algebra import similarities
from nearword.engine.space.clustering import cluster
from nearword.engine.update.cliques import maximal_cliques

_LEAST_COUNT = 2  # Meeting once is no evidence.
_LINKS = 5  # Each contexonym picks this many others, which keeps the cliques few.
_SENSE_THRESHOLD = 0.05


class Company(NamedTuple):
    """Words that come with a phrase more often than chance has it, most telling first."""

    words: Ints
    associations: Floats
    counts: Ints


def contexonyms(corpus: Corpus, phrase: Sequence[int], kept: Mask, k: int) -> Company:
    """The words of the phrase's sentences. A count is of sentences."""
    sentences = distinct(corpus.ends.searchsorted(corpus.occurrences(phrase)))
    sizes = corpus.sizes[sentences]
    _, words = unpack(distinct(pack(sentences.repeat(sizes), corpus.tokens_of(sentences))))
    words = words[kept[words] & ~np.isin(words, phrase)]
    return _ranked(corpus, words, int(sizes.sum()), k)


def collocations(corpus: Corpus, phrase: Sequence[int], kept: Mask, k: int) -> list[Company]:
    """The words that stand right before the phrase, and those right after it."""
    places = corpus.occurrences(phrase)
    sides = corpus.tokens[places - 1], corpus.tokens[places + len(phrase)]
    return [_ranked(corpus, words[kept[words]], len(places), k) for words in sides]


def senses(corpus: Corpus, words: Ints) -> Ints:
    """Each contexonym's sense, from 1 in order of first appearance; 0 for one that is alone.

    Contexonyms that share sentences are linked. From there it goes as in the dictionary: a word is
    the sum of its maximal cliques, and the words are clustered by their cosines.
    """
    adjacency: dict[int, set[int]] = {row: set() for row in range(len(words))}
    for a, b in _links(corpus, words):
        adjacency[a].add(b)
        adjacency[b].add(a)
    profiles = np.zeros((len(words), len(words)))
    for clique in maximal_cliques(adjacency, adjacency):
        profiles[np.ix_(clique, clique)] += 1
    numbers = np.zeros(len(words), np.int64)
    clusters = cluster(similarities(profiles), _SENSE_THRESHOLD, "average")
    for number, rows in enumerate(sorted(rows for rows in clusters if len(rows) > 1), 1):
        numbers[rows] = number
    return numbers


def _ranked(corpus: Corpus, seen: Ints, chances: int, k: int) -> Company:
    words, counts = runs(np.sort(seen))
    expected = corpus.frequencies[words] * (chances / corpus.frequencies.sum())
    scores = np.where(counts >= _LEAST_COUNT, association(counts, expected), 0)
    best = np.argsort(-scores, kind="stable")[: min(k, int(np.count_nonzero(scores > 0)))]
    return Company(words[best], scores[best], counts[best])


def _links(corpus: Corpus, words: Ints) -> Iterator[tuple[int, int]]:
    """Pairs of rows of `words`, each word with those it is most associated with."""
    rows = np.full(len(corpus.words), -1, np.int16)
    rows[words] = np.arange(len(words))
    (places,) = (rows[corpus.tokens] >= 0).nonzero()
    pairs = distinct(pack(corpus.ends.searchsorted(places), rows[corpus.tokens[places]]))
    sentences, members = unpack(pairs)
    shares = corpus.frequencies[words] / corpus.frequencies.sum()
    for row in range(len(words)):
        own = sentences[members == row]
        counts = np.bincount(members[np.isin(sentences, own, kind="table")], minlength=len(words))
        counts[row] = 0
        (met,) = (counts >= _LEAST_COUNT).nonzero()
        scores = association(counts[met], shares[met] * corpus.sizes[own].sum())
        best = np.argsort(-scores, kind="stable")[:_LINKS]
        yield from ((row, other) for other in met[best[scores[best] > 0]].tolist())

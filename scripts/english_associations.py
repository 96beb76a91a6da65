"""The built-in dictionary's associations: from Moby's lists, definitions and derived words.

The constants were chosen on CoInCo's development data (docs/synonyms.md).
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache

import numpy as np
import simplemma
from scipy import sparse

from nearword.engine.english.grammar import FUNCTION_WORDS
from nearword.formats.builtin import HEAD_STRENGTH
from nearword.formats.moby import list_strength
from nearword.formats.strengths import sense_weights, usage
from nearword.models.entries import FULL_STRENGTH, PARTS_OF_SPEECH, Entry

WEAKEST_LISTED, WEAKEST_DEFINING = 0.05, 0.04  # Weaker pairs add more cells than meaning.
DERIVED = 0.2
DEFINING = 0.8


class Vocabulary:
    """The wordnet's terms, numbered in their order, and its senses as a matrix."""

    def __init__(self, groups: dict[str, Entry]) -> None:
        self.groups = groups
        self.words = sorted({term for group in groups.values() for term in group.terms})
        self.place = {word: at for at, word in enumerate(self.words)}
        self.weight = {
            (term, ref): weight
            for ref, weights in sense_weights(groups).items()
            for term, weight in zip(groups[ref].terms, weights, strict=True)
        }
        self.counts = np.zeros(len(self.words))
        for group in groups.values():
            for detail in group.details:
                self.counts[self.place[detail.term]] += detail.frequency or 0
        self.usage = np.array([usage(count) for count in self.counts])
        self.parts = np.zeros((len(self.words), len(PARTS_OF_SPEECH)))  # Each one's share.
        for (term, ref), weight in self.weight.items():
            self.parts[self.place[term], PARTS_OF_SPEECH.index(groups[ref].pos)] += weight**2.5
        self.parts /= self.parts.sum(axis=1, keepdims=True)

    def matrix(self, cells: Iterable[tuple[int, int, float]]) -> sparse.csr_array:
        rows, columns, values = zip(*cells, strict=True)
        return sparse.csr_array((values, (rows, columns)), (len(self.words),) * 2)

    def mask(self, words: Iterable[str]) -> np.ndarray:
        found = np.zeros(len(self.words), bool)
        found[[self.place[word] for word in words if word in self.place]] = True
        return found


def listed(vocabulary: Vocabulary, moby: Iterable[Entry]) -> sparse.csr_array:
    """Moby's pairs of terms. Its lists copy whole paragraphs, so a pair in a crowd counts less."""

    def place(word: str) -> int | None:
        return vocabulary.place.get(word, vocabulary.place.get(word.lower()))

    lists = vocabulary.matrix(
        (head, other, 1.0)
        for entry in moby
        if (head := place(entry.terms[0])) is not None
        for other in {*map(place, entry.targets)} - {None, head}
    ).sign()
    pairs = (lists + lists.T).sign().astype(np.float32).tocsr()
    degrees = np.diff(pairs.indptr).astype(float)
    a, b = lists.nonzero()
    shared = np.empty(len(a))
    for rows in np.array_split(np.unique(a), 40):
        cells = slice(*a.searchsorted([rows[0], rows[-1] + 1]))
        shared[cells] = (pairs[rows] @ pairs).toarray()[rows.searchsorted(a[cells]), b[cells]]
    roots, sizes = np.sqrt(vocabulary.parts), degrees[a] * degrees[b]
    values = (
        np.array([list_strength(length) for length in np.diff(lists.indptr)])[a]
        * (vocabulary.usage[a] * vocabulary.usage[b]) ** 0.6
        * ((shared + 1) / np.sqrt(sizes) / 0.3) ** -0.5
        * (0.05 + 0.95 * (roots[a] * roots[b]).sum(axis=1)) ** 0.4
        * (sizes / 1e4) ** -0.15
    )
    found = sparse.csr_array((values, (a, b)), lists.shape)
    return found.multiply(found + found.T > WEAKEST_LISTED)


def defining(vocabulary: Vocabulary, definitions: dict[str, str]) -> sparse.csr_array:
    """Pairs of a counted word and the counted words of its definitions. Names have none."""

    @cache
    def place(word: str) -> int | None:
        if len(word) < 3 or word in FUNCTION_WORDS:
            return None
        return vocabulary.place.get(simplemma.lemmatize(word, "en"))

    used = {
        ref: sorted({*map(place, re.findall("[a-z]+", re.sub(r"\(.*?\)", "", text)))} - {None})
        for ref, text in definitions.items()
    }
    spread = Counter(word for words in used.values() for word in words)
    usual, counted = vocabulary.parts.argmax(axis=1), vocabulary.counts > 0
    found = vocabulary.matrix(
        (
            vocabulary.place[term],
            word,
            DEFINING
            * vocabulary.weight[term, ref]
            * vocabulary.usage[word]
            * (1 if PARTS_OF_SPEECH[usual[word]] == vocabulary.groups[ref].pos else 0.4)
            * (1 + spread[word] / 50) ** -0.4
            / len(words) ** 0.5,
        )
        for ref, words in used.items()
        for term in vocabulary.groups[ref].terms
        for word in words
        if counted[vocabulary.place[term]] and counted[word] and not term[0].isupper()
    )
    return found.multiply(found > WEAKEST_DEFINING)


def derived(
    vocabulary: Vocabulary, pairs: Collection[tuple[tuple[str, str], tuple[str, str]]]
) -> sparse.csr_array:
    """Pairs such as `happy` and `happiness`, each end given as a term and its synset."""
    place, weight = vocabulary.place, vocabulary.weight
    return vocabulary.matrix(
        (place[one[0]], place[other[0]], DERIVED * weight[one] * weight[other])
        for one, other in sorted({tuple(sorted(pair)) for pair in pairs})
    )


def without(pairs: sparse.csr_array, one: np.ndarray, other: np.ndarray) -> sparse.csr_array:
    """Less the pairs that have an end in each mask."""
    cells = pairs.tocoo()
    a, b = cells.coords
    keep = ~(one[a] & other[b] | one[b] & other[a])
    return sparse.csr_array((cells.data[keep], (a[keep], b[keep])), pairs.shape)


def entries(vocabulary: Vocabulary, pairs: sparse.csr_array) -> list[Entry]:
    """An entry for each headword."""
    pairs = (pairs - sparse.diags_array(pairs.diagonal())).tocsr()
    pairs.eliminate_zeros()
    pairs.sort_indices()
    numbers = np.rint(pairs.data * FULL_STRENGTH**2 / HEAD_STRENGTH).clip(1, 255).astype(int)
    return [
        Entry(
            "association",
            (word,),
            tuple(vocabulary.words[at] for at in pairs.indices[start:end]),
            "association",
            strengths=(HEAD_STRENGTH, *numbers[start:end].tolist()),
            cased=True,
        )
        for word, start, end in zip(vocabulary.words, pairs.indptr, pairs.indptr[1:], strict=False)
        if end > start
    ]

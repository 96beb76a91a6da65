"""Questions put to the learned text."""

import sys
from collections import defaultdict

import numpy as np

from nearword.engine.corpus import cooccurrence
from nearword.engine.corpus.contexts import Contexts
from nearword.engine.corpus.passages import SENTENCE_LENGTH, tokenize
from nearword.engine.corpus.sentences import sentence_similarities
from nearword.engine.ragged import Floats, Ints, Mask, highest
from nearword.engine.spelling.architectures import Vectors
from nearword.engine.spelling.correction import corrections
from nearword.engine.spelling.encoding import Spellings
from nearword.models.checks import checked_between, checked_choice, checked_k
from nearword.models.errors import InputError, LimitError, UnknownTermError
from nearword.models.text_results import Collocation, Contexonym, SimilarSentence, SimilarWord
from nearword.store.queries import corpus_index
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of
from nearword.store.queries.orthography_index import encoder_for

MOST_CONTEXONYMS = 500
MOST_SENTENCES = 1_000
_SHORTLIST = 400  # Sentences encoded in full, besides two for each that is asked for.


class NoVectorError(UnknownTermError):
    """A text that has no corpus vector, for a reason that another spelling wouldn't cure."""

    def __str__(self) -> str:
        return f'"{self.term}" has no corpus vector: {self.store}'


class Reader:
    """The learned text as one connection sees it, within frequency limits."""

    def __init__(
        self, lexicon: Lexicon, least: int, most: int | None, offensive: bool = False
    ) -> None:
        least = checked_k(least, sys.maxsize, "min_frequency")
        if most is not None and checked_k(most, sys.maxsize, "max_frequency") < least:
            raise InputError(f"max_frequency, {most}, is below min_frequency, {least}.")
        self._lexicon, self._learned = lexicon, corpus_index.current(lexicon)
        self.corpus = self._learned.corpus
        self.kept: Mask = self.corpus.within(least, most)
        self._taboo = self._learned.taboo(lexicon.language())
        self.offered: Mask = self.kept if offensive else self.kept & ~self._taboo  # As answers.

    @property
    def contexts(self) -> Contexts:
        return self._learned.contexts(self.kept)

    @property
    def spellings(self) -> Spellings:
        return self._learned.spellings

    def similar(self, word: int, similarity: float) -> SimilarWord:
        return SimilarWord(self.corpus.words[word], float(similarity), bool(self._taboo[word]))

    def phrase(self, text: str) -> list[int]:
        """The numbers of the words of a term."""
        words, where = (
            _words(key_of(text)),
            f"the text that {self._lexicon.db.path.name} has learned",
        )
        if not words:
            raise UnknownTermError(text, where)
        for word in words:
            if word not in self.corpus.numbers:
                raise UnknownTermError(word, where, self._likely(word))
        return [self.corpus.numbers[word] for word in words]

    def word(self, text: str) -> int:
        first, *more = self.phrase(text)
        if more:
            raise NoVectorError(text, "only single words do.")
        return first

    def word_with_vector(self, text: str) -> int:
        if not self.contexts.sizes[word := self.word(text)]:
            cure = "Learn more text, or lower min_frequency."
            raise NoVectorError(text, f"no word near it is within the frequency limits. {cure}")
        return word

    def vector(self, text: str) -> Vectors:
        words = np.array([self.word_with_vector(text)])
        return self.contexts.space.normalize(self.contexts.vectors(words)[0])

    def neighbors(self, text: str, k: int, method: str) -> list[SimilarWord]:
        checked_choice(method, ("exact", "vectors"), "method")
        k, word, contexts = checked_k(k), self.word(text), self.contexts
        measure = contexts.exact_cosines if method == "exact" else contexts.projected_cosines
        cosines = measure(word).round(6).clip(max=1) * self.offered
        cosines[word] = 0
        best = highest(cosines, min(k, int(np.count_nonzero(cosines > 0)))).tolist()
        return [self.similar(at, cosines[at]) for at in best]

    def contexonyms(self, text: str, k: int) -> list[Contexonym]:
        corpus, k = self.corpus, checked_k(k, MOST_CONTEXONYMS)
        found = cooccurrence.contexonyms(corpus, self.phrase(text), self.offered, k)
        columns = (*found, cooccurrence.senses(corpus, found.words))
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [
            Contexonym(corpus.words[word], score, count, sense or None, bool(self._taboo[word]))
            for word, score, count, sense in rows
        ]

    def collocations(self, text: str, k: int) -> list[Collocation]:
        words, phrase, k = self.corpus.words, self.phrase(text), checked_k(k)
        own = " ".join(words[word] for word in phrase)
        sides = cooccurrence.collocations(self.corpus, phrase, self.offered, k)
        found = {
            pattern.format(words[word], own): (words[word], score, count, bool(self._taboo[word]))
            for pattern, side in zip(("{0} {1}", "{1} {0}"), sides, strict=True)
            for word, score, count in zip(*(column.tolist() for column in side), strict=True)
        }
        ranked = sorted(found, key=lambda pair: (-found[pair][1], pair))
        return [Collocation(pair, *found[pair]) for pair in ranked[:k]]

    def similar_sentences(
        self, text: str, k: int, architecture: str, weight: float
    ) -> list[SimilarSentence]:
        encoder, weight = encoder_for(self._lexicon, architecture), checked_weight(weight)
        if architecture == "real":
            raise InputError(
                "Sentences need the complex or binary architecture: "
                "a permutation can't bind two vectors."
            )
        if not isinstance(text, str):
            raise InputError(f"A sentence is a string, not {text!r}.")
        if len(text) > SENTENCE_LENGTH:
            raise LimitError(
                f"The sentence has {len(text):,} characters; the limit is {SENTENCE_LENGTH:,}."
            )
        k, cue, numbers = checked_k(k, MOST_SENTENCES), _words(text), self.corpus.numbers
        if not cue:
            return []
        overlaps = self.corpus.overlaps(np.array([numbers[self._known(word)] for word in cue]))
        shortlist = self._distinct(overlaps, _SHORTLIST + 2 * k)
        scores = sentence_similarities(self.contexts, encoder, weight, cue, shortlist).round(6)
        best = highest(scores, k)
        quoted = self._quote(shortlist[best].tolist())
        return [
            SimilarSentence(line, min(score, 1.0), source)
            for (line, source), score in zip(quoted, scores[best].tolist(), strict=True)
        ]

    def _distinct(self, scores: Floats, count: int) -> Ints:
        """The best sentences, without those that have no words or repeat a better one's."""
        corpus, depth = self.corpus, 2 * count
        while True:
            best, seen = highest(scores, depth), {b"": 0}
            spans = zip(
                best.tolist(), corpus.ends[best].tolist(), corpus.sizes[best].tolist(), strict=True
            )
            for sentence, end, size in spans:
                seen.setdefault(corpus.tokens[end - size : end].tobytes(), sentence)
            if len(seen) > count or depth >= len(scores):
                return np.array(list(seen.values())[1 : count + 1], np.int64)
            depth *= 4

    def _quote(self, sentences: list[int]) -> list[tuple[str, str]]:
        """Each sentence as it was written, and its source."""
        by_passage = defaultdict(list)
        for sentence in sentences:
            passage, line = self.corpus.locate(sentence)
            by_passage[self._learned.passages[passage]].append((sentence, line))
        quoted: dict[int, tuple[str, str]] = {}
        for (id, source), wanted in by_passage.items():
            lines = corpus_index.passage_text(self._lexicon.db, id).split("\n")
            quoted |= {sentence: (lines[line], source) for sentence, line in wanted}
        return [quoted[sentence] for sentence in sentences]

    def _known(self, word: str) -> str:
        """The word, else the one that it is spelled most like, else the empty word."""
        return word if word in self.corpus.numbers else [*self._likely(word), ""][0]

    def _likely(self, word: str) -> list[str]:
        words, counts = self.corpus.words, self.corpus.frequencies

        def describe(ids: Ints) -> list[tuple[str, str, int, int]]:
            return [(words[at], words[at], int(counts[at]), 1) for at in ids.tolist()]

        signatures = self._learned.signatures
        likely = corrections(signatures, describe, word, 3, capitals=False, frequencies=counts)
        return [term for term, _ in likely if not self._taboo[self.corpus.numbers[term]]]


def checked_weight(weight: float) -> float:
    return checked_between(weight, 0, 1, "weight")


def _words(text: str) -> list[str]:
    distinct, tokens = tokenize(text)
    return [distinct[token - 1] for token in tokens.tolist() if token]

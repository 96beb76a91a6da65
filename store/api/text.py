"""The methods for spelling, orthography and learned text.

Each imports its module when it is called: a plain query of the dictionary needs none of them.
"""

import io
import os
from collections.abc import Iterable
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from nearword.models.errors import InputError
from nearword.models.files import Progress, no_progress
from nearword.models.results import Method
from nearword.models.text_results import (
    ArchitectureName,
    Collocation,
    Contexonym,
    IndexInfo,
    LearnReport,
    Meaning,
    SimilarSentence,
    SimilarWord,
    Spacing,
    Spelling,
)
from nearword.store.api.base import Methods, PathLike
from nearword.store.api.operations import query
from nearword.store.queries.lookup import key_of


class Orthography(Methods):
    @query
    def spell(self, word: str, k: int = 5) -> list[Spelling]:
        """The terms that a word may be a misspelling of, best first. A term itself leads."""
        from nearword.store.queries.spelling import spell

        with self._database.reading() as lexicon:
            return spell(lexicon, word, k)

    @query
    def orthographic_neighbors(
        self,
        word: str,
        k: int = 20,
        architecture: ArchitectureName = "real",
        *,
        spacing: Spacing = "angle",
        edge_weight: float = 1,
    ) -> list[SimilarWord]:
        """The other terms whose orthographic vectors are closest to that of any string."""
        from nearword.store.queries.orthography import orthographic_neighbors

        with self._database.reading() as lexicon:
            return orthographic_neighbors(lexicon, word, k, architecture, spacing, edge_weight)

    @query
    def orthographic_similarity(
        self,
        a: str,
        b: str,
        architecture: ArchitectureName = "real",
        *,
        spacing: Spacing = "angle",
        edge_weight: float = 1,
    ) -> float:
        """How alike any two strings are written, up to 1."""
        from nearword.store.queries.orthography import orthographic_similarity

        with self._database.reading() as lexicon:
            return orthographic_similarity(lexicon, a, b, architecture, spacing, edge_weight)

    @query
    def orthographic_vector(
        self,
        word: str,
        architecture: ArchitectureName = "real",
        *,
        spacing: Spacing = "angle",
        edge_weight: float = 1,
    ) -> NDArray[Any]:
        """1,000 float32 of unit length, 500 complex64 of unit size, or 32,000 int8 of +1 or -1."""
        from nearword.store.queries.orthography_index import encoder_for

        with self._database.reading() as lexicon:
            return encoder_for(lexicon, architecture, spacing, edge_weight).word(key_of(word))

    @query
    def blended_neighbors(
        self,
        word: str,
        k: int = 20,
        architecture: ArchitectureName = "real",
        weight: float = 0.5,
        meaning: Meaning = "dictionary",
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
    ) -> list[SimilarWord]:
        """Neighbours by meaning and spelling superposed. `weight` is the share of meaning."""
        from nearword.store.queries.orthography import blended_neighbors

        with self._database.reading() as lexicon:
            return blended_neighbors(
                lexicon, word, k, architecture, weight, meaning, min_frequency, max_frequency
            )

    def build_index(self, architecture: ArchitectureName, progress: Progress = no_progress) -> None:
        """Keep every term's full vector, so that `orthographic_neighbors` needs no shortlist."""
        from nearword.store.queries import orthography_index

        with self._database.writing() as transaction:
            words = orthography_index.encoder_for(transaction.lexicon, architecture)
            transaction.flush()
            with transaction.step():
                orthography_index.build(transaction.lexicon, words, progress)
            transaction.large = True

    def drop_index(self, architecture: ArchitectureName) -> None:
        from nearword.store.queries import orthography_index

        with self._database.writing() as transaction:
            orthography_index.drop(transaction.db, architecture)

    @query
    def indexes(self) -> list[IndexInfo]:
        """Those that `build_index` made."""
        from nearword.store.queries import orthography_index

        with self._database.reading() as lexicon:
            return orthography_index.describe(lexicon.db)


class LearnedTexts(Methods):
    """Only words that occur from `min_frequency` to `max_frequency` times are answers or contexts.

    By default the most is 15,000, or a 140th of all the words if that is more.
    """

    def learn(
        self,
        files: PathLike | BinaryIO | Iterable[PathLike | BinaryIO],
        *,
        source: str | None = None,
        encoding: str | None = None,
        progress: Progress = no_progress,
    ) -> LearnReport:
        """Learn plain text, as one revision. Each file is a source, which `drop_source` removes.

        Text that the store holds adds nothing. A path or a `source` that was learned before makes
        this a newer version, which replaces it.
        """
        from nearword.store.editing.learning import learn

        one = isinstance(files, str | os.PathLike | io.IOBase) or not isinstance(files, Iterable)
        with self._database.writing() as transaction:
            return learn(transaction, [files] if one else files, source, encoding, progress)  # type: ignore[arg-type]

    def learn_text(self, text: str, source: str | None = None) -> LearnReport:
        """As `learn`, from a string."""
        if not isinstance(text, str):
            raise InputError(f"`learn_text` takes a string, not {type(text).__name__}.")
        return self.learn(io.BytesIO(text.encode(errors="replace")), source=source)

    @query
    def corpus_neighbors(
        self,
        word: str,
        k: int = 20,
        method: Method = "exact",
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
    ) -> list[SimilarWord]:
        """The words that stand in the same places as this one in the learned text."""
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency).neighbors(word, k, method)

    @query
    def corpus_vector(
        self, word: str, *, min_frequency: int = 5, max_frequency: int | None = None
    ) -> NDArray[np.float32]:
        """The word's vector in the permutation model: 1,000 coordinates, at unit length."""
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency).vector(word)

    @query
    def contexonyms(
        self, term: str, k: int = 40, *, min_frequency: int = 5, max_frequency: int | None = None
    ) -> list[Contexonym]:
        """The words that share sentences with a word or phrase, most associated first."""
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency).contexonyms(term, k)

    @query
    def collocations(
        self, term: str, k: int = 20, *, min_frequency: int = 5, max_frequency: int | None = None
    ) -> list[Collocation]:
        """A word or phrase with the words right before or after it, most associated first."""
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency).collocations(term, k)

    @query
    def similar_sentences(
        self,
        sentence: str,
        k: int = 10,
        architecture: ArchitectureName = "complex",
        weight: float = 0.5,
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
    ) -> list[SimilarSentence]:
        """The learned sentences that have like words in like places: `complex` or `binary`."""
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            reader = Reader(lexicon, min_frequency, max_frequency)
            return reader.similar_sentences(sentence, k, architecture, weight)

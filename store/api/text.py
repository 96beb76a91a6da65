"""The methods for spelling, orthography and learned text.

Each imports its module when it is called: a plain query of the dictionary needs none of them.
"""

import io
import os
from collections.abc import Iterable
from typing import Any, BinaryIO, Unpack, get_args

import numpy as np
from numpy.typing import NDArray

from nearword.models.authors import Signature
from nearword.models.checks import checked_choice
from nearword.models.errors import InputError
from nearword.models.files import Progress, no_progress
from nearword.models.results import Method
from nearword.models.text_results import (
    ArchitectureName,
    Collocation,
    Contexonym,
    IndexInfo,
    LearnReport,
    MeaningSource,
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
    def spell(self, word: str, k: int = 5, *, offensive: bool = False) -> list[Spelling]:
        """The k terms that a word is most likely a misspelling of, best first.

        A word that is a term leads, with the score 1. Any other score is the chance that the term
        was meant. `offensive` lets in the terms that are offensive in all their senses, marked.

        >>> store.spell("recieve", 1)[0].term
        'receive'
        """
        from nearword.store.queries.spelling import spell

        with self._database.reading() as lexicon:
            return spell(lexicon, word, k, offensive)

    @query
    def orthographic_neighbors(
        self,
        word: str,
        k: int = 20,
        architecture: ArchitectureName = "real",
        *,
        spacing: Spacing = "angle",
        edge_weight: float = 1,
        offensive: bool = False,
    ) -> list[SimilarWord]:
        """The k other terms that have like letters in like places (Cohen et al., Table 2).

        `word` may be any string. `architecture` is the kind of vector, `spacing` how the letters'
        positions are spread, and `edge_weight`, from 1 to 10, the weight of the first and last
        letters. `offensive` lets in offensive terms, marked.
        """
        from nearword.store.queries.orthography import orthographic_neighbors
        from nearword.store.queries.orthography_index import encoder_for

        with self._database.reading() as lexicon:
            encoder = encoder_for(lexicon, architecture, spacing, edge_weight)
            return orthographic_neighbors(lexicon, word, k, encoder, offensive)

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
        """How alike any two strings are written, up to 1. See `orthographic_neighbors`."""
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
        meaning: MeaningSource = "dictionary",
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
        offensive: bool = False,
    ) -> list[SimilarWord]:
        """The k words closest in meaning and spelling superposed (Cohen et al., Table 4).

        `weight` is the share of meaning, from 0 to 1. That comes from the `dictionary`, or from the
        learned `corpus`, within the frequency limits. Raises `UnknownTermError` for a word that has
        none there. `offensive` lets in offensive words, marked.
        """
        from nearword.store.queries.corpus import Reader
        from nearword.store.queries.orthography import blended_neighbors, blended_words
        from nearword.store.queries.orthography_index import encoder_for

        with self._database.reading() as lexicon:
            encoder = encoder_for(lexicon, architecture)
            if checked_choice(meaning, get_args(MeaningSource), "meaning") == "dictionary":
                return blended_neighbors(lexicon, word, k, encoder, weight, offensive)
            reader = Reader(lexicon, min_frequency, max_frequency, offensive)
            return blended_words(reader, word, k, encoder, weight)

    def build_index(self, architecture: ArchitectureName, progress: Progress = no_progress) -> None:
        """Keep every term's full vector, so that `orthographic_neighbors` needs no shortlist.

        Edits keep the index current. It is no revision.
        """
        from nearword.store.queries import orthography_index

        with self._database.writing() as transaction:
            words = orthography_index.encoder_for(transaction.lexicon, architecture)
            transaction.flush()
            with transaction.step():
                orthography_index.build(transaction.lexicon, words, progress)
            transaction.large = True

    def drop_index(self, architecture: ArchitectureName) -> None:
        """Delete what `build_index` made. Raises `NotFoundError` if there is no such index."""
        from nearword.store.queries import orthography_index

        with self._database.writing() as transaction:
            orthography_index.drop(transaction.db, architecture)

    @query
    def indexes(self) -> list[IndexInfo]:
        """The orthographic indexes that `build_index` made, with their sizes."""
        from nearword.store.queries import orthography_index

        with self._database.reading() as lexicon:
            return orthography_index.describe(lexicon.db)


class LearnedTexts(Methods):
    def learn(
        self,
        files: PathLike | BinaryIO | Iterable[PathLike | BinaryIO],
        *,
        source: str | None = None,
        encoding: str | None = None,
        progress: Progress = no_progress,
        **signature: Unpack[Signature],
    ) -> LearnReport:
        """Learn plain text, as one revision. Each file is a source, which `drop_source` removes.

        Text that the store holds adds nothing. A path or a `source` that was learned before makes
        this a newer version, which replaces it.
        """
        from nearword.store.editing.learning import learn

        one = isinstance(files, str | os.PathLike | io.IOBase) or not isinstance(files, Iterable)
        with self._database.writing() as transaction:
            transaction.sign(**signature)
            return learn(transaction, [files] if one else files, source, encoding, progress)  # type: ignore[arg-type]

    def learn_text(
        self, text: str, source: str | None = None, **signature: Unpack[Signature]
    ) -> LearnReport:
        """As `learn`, from a string."""
        if not isinstance(text, str):
            raise InputError(f"`learn_text` takes a string, not {type(text).__name__}.")
        return self.learn(io.BytesIO(text.encode(errors="replace")), source=source, **signature)

    @query
    def corpus_neighbors(
        self,
        word: str,
        k: int = 20,
        method: Method = "exact",
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
        offensive: bool = False,
    ) -> list[SimilarWord]:
        """The k words that stand in the same places as this one in the learned text.

        Only words that occur from `min_frequency` to `max_frequency` times are answers or contexts.
        By default the most is 15,000, or a 140th of all the words if that is more. `offensive` lets
        in offensive words, marked. Raises `NotFoundError` if no text has been learned, and
        `UnknownTermError` for a word that it lacks.
        """
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency, offensive).neighbors(
                word, k, method
            )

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
        self,
        term: str,
        k: int = 40,
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
        offensive: bool = False,
    ) -> list[Contexonym]:
        """The k words that share sentences with a word or phrase, most associated first.

        Those that go together have the same `sense`. Otherwise as `corpus_neighbors`.
        """
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency, offensive).contexonyms(term, k)

    @query
    def collocations(
        self,
        term: str,
        k: int = 20,
        *,
        min_frequency: int = 5,
        max_frequency: int | None = None,
        offensive: bool = False,
    ) -> list[Collocation]:
        """A word or phrase with the k words right before or after it, most associated first.

        The limits and errors are `corpus_neighbors`'s.
        """
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            return Reader(lexicon, min_frequency, max_frequency, offensive).collocations(term, k)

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
        """The k learned sentences that have like words in like places (Cohen et al., Table 5).

        `architecture` is `complex` or `binary`, and `weight` the share of meaning, against
        spelling, in each word. The limits are `corpus_neighbors`'s.
        """
        from nearword.store.queries.corpus import Reader

        with self._database.reading() as lexicon:
            reader = Reader(lexicon, min_frequency, max_frequency)
            return reader.similar_sentences(sentence, k, architecture, weight)

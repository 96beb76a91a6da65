"""Terms that are written alike (Cohen et al., Table 2), or alike in both ways (Table 4).

A full vector is dear to make, so only a shortlist of terms gets one. The shortlist comes from
cosines that need no vectors, taken with every term.
"""

from collections.abc import Callable

import numpy as np

from nearword.engine.ragged import Floats, Ints, highest
from nearword.engine.spelling.architectures import Vectors
from nearword.engine.spelling.encoding import Spellings
from nearword.models.checks import checked_choice, checked_k
from nearword.models.terms import term_key
from nearword.models.text_results import SimilarWord
from nearword.store.queries import neighbors, orthography_index, spelling_index
from nearword.store.queries.corpus import Reader, checked_weight
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of, term_id
from nearword.store.queries.orthography_index import encoder_for
from nearword.store.repository import terms
from nearword.store.sqlite import vectors

MOST_NEIGHBORS = 5_000
_SHORTLIST = 600  # Besides three for each that is asked for.


def orthographic_similarity(
    lexicon: Lexicon, a: str, b: str, architecture: str, spacing: str, edge_weight: float
) -> float:
    encoder = encoder_for(lexicon, architecture, spacing, edge_weight)
    return float(_tidy(encoder.space.similarity(encoder.word(key_of(a)), encoder.word(key_of(b)))))


def orthographic_neighbors(
    lexicon: Lexicon, word: str, k: int, architecture: str, spacing: str, edge_weight: float
) -> list[SimilarWord]:
    encoder = encoder_for(lexicon, architecture, spacing, edge_weight)
    key, k, space = key_of(word), checked_k(k, MOST_NEIGHBORS), encoder.space
    wanted = encoder.word(key)
    if orthography_index.serves(lexicon, encoder):
        ids, scores = orthography_index.scan(lexicon.db, space, wanted)
    else:
        ids, spellings = _terms(lexicon)
        shortlist = highest(spellings.cosines(key), _SHORTLIST + 3 * k)
        ids, keys = ids[shortlist], spellings.keys
        scores = np.array([space.similarity(encoder.word(keys[at]), wanted) for at in shortlist])
    return _ranked(lexicon, ids, scores, k, key)


def blended_neighbors(
    lexicon: Lexicon,
    word: str,
    k: int,
    architecture: str,
    weight: float,
    meaning: str,
    least: int,
    most: int | None,
) -> list[SimilarWord]:
    k, weight = checked_k(k, MOST_NEIGHBORS), checked_weight(weight)
    encoder = encoder_for(lexicon, architecture)

    def compare(
        spellings: Spellings, own: int, closeness: Floats, meaning_of: Callable[[Ints], Vectors]
    ) -> tuple[Ints, Floats]:
        """A shortlist of the keys whose `closeness` in meaning is finite, and their scores."""
        keys = spellings.keys
        rough = weight * closeness + (1 - weight) * spellings.cosines(keys[own])
        rough[own] = np.nan
        shortlist = highest(rough, min(_SHORTLIST + 3 * k, int(np.isfinite(rough).sum())))
        blends = (
            encoder.blend(keys[at], meaning_of(np.array([at]))[0], weight)
            for at in (own, *shortlist)
        )
        wanted = next(blends)
        return shortlist, np.array([encoder.space.similarity(blend, wanted) for blend in blends])

    if meaning == "corpus":
        reader = Reader(lexicon, least, most)
        own, contexts, words = reader.word_with_vector(word), reader.contexts, reader.corpus.words
        closeness = contexts.projected_cosines(own)
        closeness[~reader.kept | (contexts.sizes == 0)] = np.nan
        found, scores = compare(Spellings(words), own, closeness, contexts.vectors)
        scores = _tidy(scores)
        return [SimilarWord(words[found[at]], float(scores[at])) for at in highest(scores, k)]
    checked_choice(meaning, ("dictionary", "corpus"), "meaning")
    id, (ids, spellings) = term_id(lexicon, word), _terms(lexicon)
    own, keys = int(ids.searchsorted(id)), spellings.keys
    near = neighbors.neighbors(lexicon, keys[own], _SHORTLIST + 3 * k)
    closeness = np.zeros(len(ids))
    for term, cosine, _ in near:
        closeness[ids.searchsorted(lexicon.id_of(term_key(term)) or 0)] = cosine
    found, scores = compare(spellings, own, closeness, lambda at: vectors.read(lexicon.db, ids[at]))
    return _ranked(lexicon, ids[found], scores, k, keys[own])


def _terms(lexicon: Lexicon) -> tuple[Ints, Spellings]:
    """All ids, sorted, and their keys. The connection keeps them until a term comes or goes."""
    stamp = spelling_index.stamp(lexicon.db)
    if lexicon.kept.get(__name__, (None,))[0] != stamp:
        rows = terms.keys_between(lexicon.db)
        ids, keys = np.array([id for id, _ in rows], np.int64), [key for _, key in rows]
        lexicon.kept[__name__] = stamp, (ids, Spellings(keys))
    return lexicon.kept[__name__][1]  # type: ignore[no-any-return]


def _ranked(lexicon: Lexicon, ids: Ints, scores: Floats, k: int, own: str) -> list[SimilarWord]:
    best = neighbors.best(lexicon, ids, _tidy(scores), k + 1)
    return [SimilarWord(term, -minus) for minus, (key, term), _ in best if key != own][:k]


def _tidy(scores: Floats) -> Floats:
    """Single precision is good for six places."""
    return np.asarray(scores.round(6).clip(-1, 1) + 0.0)

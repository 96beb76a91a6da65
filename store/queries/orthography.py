"""Terms that are written alike (Cohen et al., Table 2), or alike in both ways (Table 4).

A full vector is dear to make, so only a shortlist of terms gets one. The shortlist comes from
cosines that need no vectors, taken with every term.
"""

from collections.abc import Callable

import numpy as np

from nearword.engine.ragged import Floats, Ints, highest
from nearword.engine.space.profiles import ANTONYM
from nearword.engine.spelling.architectures import Vectors
from nearword.engine.spelling.encoding import Encoder, Spellings
from nearword.models.checks import checked_k
from nearword.models.text_results import SimilarWord
from nearword.store.queries import orthography_index, ranking, spelling_index
from nearword.store.queries.corpus import Reader, checked_weight
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of, term_id
from nearword.store.queries.offence import hidden
from nearword.store.queries.orthography_index import encoder_for
from nearword.store.queries.spaces import space_of
from nearword.store.repository import terms
from nearword.store.sqlite import vectors

MOST_NEIGHBORS = 5_000
_SHORTLIST = 600  # Besides three for each that is asked for.
_AT_ONCE = 1 << 17  # Coordinates: few enough to stay in the processor's cache.


def orthographic_similarity(
    lexicon: Lexicon, a: str, b: str, architecture: str, spacing: str, edge_weight: float
) -> float:
    encoder = encoder_for(lexicon, architecture, spacing, edge_weight)
    return float(_tidy(encoder.space.similarity(encoder.word(key_of(a)), encoder.word(key_of(b)))))


def orthographic_neighbors(
    lexicon: Lexicon, word: str, k: int, encoder: Encoder, offensive: bool
) -> list[SimilarWord]:
    key, k = key_of(word), checked_k(k, MOST_NEIGHBORS)
    wanted = encoder.word(key)
    if orthography_index.serves(lexicon, encoder):
        ids, scores = orthography_index.scan(lexicon.db, encoder.space, wanted)
    else:
        ids, spellings = _terms(lexicon)
        shortlist = highest(spellings.cosines(key), _SHORTLIST + 3 * k)
        ids = ids[shortlist]
        scores = _scores(encoder, lambda part: encoder.words(spellings.at(part)), shortlist, wanted)
    return _ranked(lexicon, ids, scores, k, key, [], offensive)


def blended_neighbors(
    lexicon: Lexicon, word: str, k: int, encoder: Encoder, weight: float, offensive: bool
) -> list[SimilarWord]:
    """With the dictionary's meanings."""
    k, weight = checked_k(k, MOST_NEIGHBORS), checked_weight(weight)
    id, (ids, spellings) = term_id(lexicon, word), _terms(lexicon)
    own, profile = int(ids.searchsorted(id)), lexicon.profiles(np.array([id]))
    space = space_of(lexicon, lexicon.norms(), profile, "exact")
    near, cosines = space.search(profile.values(), profile.norms()[0], None)(len(ids))
    closeness = np.zeros(ids[-1] + 1, np.float32)
    closeness[near] = cosines.clip(0)
    closeness[profile.cells["term"][profile.cells["relation"] == ANTONYM]] = 0
    found, scores = _blended(
        encoder,
        spellings,
        own,
        closeness[ids],
        lambda at: vectors.read(lexicon.db, ids[at]),
        weight,
        k,
    )
    return _ranked(lexicon, ids[found], scores, k, spellings.keys[own], [id], offensive)


def blended_words(
    reader: Reader, word: str, k: int, encoder: Encoder, weight: float
) -> list[SimilarWord]:
    """With the learned text's meanings."""
    k, weight = checked_k(k, MOST_NEIGHBORS), checked_weight(weight)
    own, contexts = reader.word_with_vector(word), reader.contexts
    closeness = contexts.projected_cosines(own)
    closeness[~reader.offered | (contexts.sizes == 0)] = np.nan
    found, scores = _blended(encoder, reader.spellings, own, closeness, contexts.vectors, weight, k)
    scores = _tidy(scores)
    return [reader.similar(found[at], scores[at]) for at in highest(scores, k)]


def _blended(
    encoder: Encoder,
    spellings: Spellings,
    own: int,
    closeness: Vectors,
    meanings: Callable[[Ints], Vectors],
    weight: float,
    k: int,
) -> tuple[Ints, Floats]:
    """A shortlist of the keys whose `closeness` in meaning is finite, and their scores."""

    def blends(places: Ints) -> Vectors:
        return encoder.blends(spellings.at(places), meanings(places), weight)

    rough = weight * closeness + (1 - weight) * spellings.cosines(spellings.keys[own])
    rough[own] = np.nan
    shortlist = np.sort(highest(rough, min(_SHORTLIST + 3 * k, int(np.isfinite(rough).sum()))))
    return shortlist, _scores(encoder, blends, shortlist, blends(np.array([own]))[0])


def _scores(
    encoder: Encoder, encode: Callable[[Ints], Vectors], places: Ints, wanted: Vectors
) -> Floats:
    step = 1 + _AT_ONCE // encoder.space.dimensions
    parts = (encode(places[start : start + step]) for start in range(0, len(places), step))
    return np.concatenate([np.zeros(0), *(encoder.space.similarity(p, wanted) for p in parts)])


def _terms(lexicon: Lexicon) -> tuple[Ints, Spellings]:
    """All ids, sorted, and their keys. The connection keeps them until a term comes or goes."""
    stamp = spelling_index.stamp(lexicon.db)
    if lexicon.kept.get(__name__, (None,))[0] != stamp:
        rows = terms.keys_between(lexicon.db)
        ids, keys = np.array([id for id, _ in rows], np.int64), [key for _, key in rows]
        lexicon.kept[__name__] = stamp, (ids, Spellings(keys))
    return lexicon.kept[__name__][1]  # type: ignore[no-any-return]


def _ranked(
    lexicon: Lexicon, ids: Ints, scores: Floats, k: int, own: str, asked: list[int], offensive: bool
) -> list[SimilarWord]:
    scores, count = _tidy(scores), 2 * k + 4
    while True:  # Again for more, if too many of the best are offensive.
        best = ranking.best(lexicon, lexicon.norms(), ids, scores, count)
        unfit = hidden(lexicon, asked, [id for *_, id in best])
        found = [
            SimilarWord(term, -minus, id in unfit)
            for minus, _, (key, term), id in best
            if key != own and (offensive or id not in unfit)
        ]
        if len(found) >= k or len(best) < count:
            return found[:k]
        count *= 2


def _tidy(scores: Floats) -> Floats:
    """Single precision is good for six places."""
    return np.asarray(scores.round(6).clip(-1, 1) + 0.0)

"""Neighbours, opposites and similarities, by either method."""

from collections.abc import Iterable
from math import sqrt

import numpy as np

from nearword.engine.ragged import Floats, Ints
from nearword.engine.space import algebra
from nearword.engine.space.algebra import Matrix, Vector
from nearword.engine.space.profiles import ANTONYM, RELATION_OF_CODE, Profiles
from nearword.models import limits
from nearword.models.checks import checked_between, checked_k
from nearword.models.entries import Relation
from nearword.models.errors import InputError, listed
from nearword.models.results import SimilarityMatrix
from nearword.store.queries.filters import Filters
from nearword.store.queries.lexicon import Lexicon, Name
from nearword.store.queries.lookup import several, term_id, term_ids
from nearword.store.queries.spaces import space_of

Row = tuple[str, float, Relation | None]  # The fields of a `Neighbor`.


def neighbors(
    lexicon: Lexicon,
    terms: str | Iterable[str],
    k: int = 20,
    method: str = "exact",
    without: str | Iterable[str] = (),
    filters: Filters | None = None,
    min_similarity: float = 0.0,
) -> list[Row]:
    k = checked_k(k, limits.K_BY_VECTORS if method == "vectors" else limits.K)
    asked = [term_id(lexicon, text) for text in several(terms)]
    if not asked:
        raise InputError("Name at least one term.")
    subtracted = [term_id(lexicon, text) for text in several(without)]
    rows = lexicon.profiles(np.array(asked + subtracted, np.int64))
    space = space_of(lexicon, rows, method)
    query, _ = query_of(lexicon, rows.ids, space.vectors, len(asked))

    relations = relations_of(rows, len(asked))
    barred = {*asked, *(id for id, code in relations.items() if code == ANTONYM)}
    allowed = filters.allowed(lexicon, relations) if filters else None
    ids, scores = space.scan(query, sqrt(query @ query), k + len(barred), allowed)
    if min_similarity:
        checked_between(min_similarity, -1, 1, "min_similarity")
        ids, scores = ids[scores >= min_similarity], scores[scores >= min_similarity]
    code = relations.get
    return [
        (term, -minus, RELATION_OF_CODE[code(id, 0)])
        for minus, (_, term), id in best(lexicon, ids, scores, k + len(barred))
        if id not in barred
    ][:k]


def opposites(lexicon: Lexicon, text: str, k: int = 20, method: str = "exact") -> list[Row]:
    k = checked_k(k, limits.K_BY_VECTORS if method == "vectors" else limits.K)
    term = term_id(lexicon, text)
    relations = relations_of(lexicon.profiles(np.array([term])), 1)
    declared = [id for id, code in relations.items() if code == ANTONYM]
    rows = lexicon.profiles(np.array([term, *declared]))
    space = space_of(lexicon, rows, method)
    query = algebra.unit(space.vectors[:1])[0]
    scores = algebra.rounded(algebra.unit(space.vectors[1:]) @ -query)
    count = k + len(relations)
    ranked = best(lexicon, rows.ids[1:], scores, k)
    # A word's own synonyms are no opposites, even where an antonym between them says so.
    others = best(lexicon, *space.scan(-query, 1.0, count), count)
    ranked += [row for row in others if row[2] not in relations]
    code = relations.get
    return [(name[1], score + 0.0, RELATION_OF_CODE[code(id, 0)]) for score, name, id in ranked[:k]]


def matrix(lexicon: Lexicon, terms: Iterable[str], method: str = "exact") -> SimilarityMatrix:
    ids = term_ids(lexicon, terms)
    if not len(ids):
        raise InputError("Name at least one term.")
    cosines = algebra.similarities(space_of(lexicon, lexicon.profiles(ids), method).vectors)
    return SimilarityMatrix(tuple(lexicon.spellings(ids)), tuple(map(tuple, cosines.tolist())))


def similarity(lexicon: Lexicon, a: str, b: str, method: str = "exact") -> float:
    pair = space_of(lexicon, lexicon.profiles(term_ids(lexicon, (a, b))), method).vectors
    return float(algebra.similarities(pair)[0, 1])


def query_of(
    lexicon: Lexicon, ids: Ints, vectors: Matrix, asked: int
) -> tuple[Vector, Matrix | None]:
    """The centroid of the first `asked` rows less the span of the rest, and that span's basis."""
    if len(ids) == 1:
        return vectors[0], None  # Left in whole numbers, whose sums are exact in any order.
    query = algebra.centroid(vectors[:asked])
    basis = algebra.orthonormal(vectors[asked:]) if len(ids) > asked else None
    if basis is not None:
        query = algebra.reject(query, basis)
    if sqrt(query @ query) <= algebra.NOTHING:
        names = [f'"{name}"' for name in lexicon.spellings(ids)]
        less = f" without {listed(names[asked:])}" if basis is not None else " together"
        raise InputError(
            f"Nothing is left of {listed(names[:asked])}{less}: the dictionary doesn't tell them "
            "apart. Try other terms."
        )
    return query, basis


def relations_of(rows: Profiles, count: int) -> dict[int, int]:
    """For each term in the first `count` rows, the code of its strongest relation to them."""
    if count == 1:
        cells = rows.cells[: rows.sizes[0]]
    else:
        cells = rows.cells[: rows.sizes[:count].sum()]
        cells = cells[(-cells["relation"]).argsort()]
    return dict(zip(cells["term"].tolist(), cells["relation"].tolist(), strict=True))


def best(lexicon: Lexicon, ids: Ints, scores: Floats, k: int) -> list[tuple[float, Name, int]]:
    """The top k as (minus the score, name, id). Ties fall in the order of the keys."""
    minus = -scores
    if len(ids) > k:
        cut = minus.copy()
        cut.partition(k - 1)
        top = (minus <= cut[k - 1]).nonzero()[0]
        ids, minus = ids[top], minus[top]
    return sorted(zip(minus.tolist(), lexicon.names(ids), ids.tolist(), strict=True))[:k]

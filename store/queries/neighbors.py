"""Neighbours and similarities, by either method."""

from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np

from nearword.engine.ragged import Floats, Ints, distinct, firsts, pack, unpack
from nearword.engine.space import algebra
from nearword.engine.space.algebra import Vector
from nearword.engine.space.profiles import ANTONYM, RELATION_OF_CODE, Profiles
from nearword.engine.space.rows import Rows
from nearword.models import limits
from nearword.models.checks import checked_between, checked_k
from nearword.models.errors import InputError, listed
from nearword.models.results import Neighbor, SimilarityMatrix
from nearword.store.queries.filters import Filters
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import several, term_id, term_ids
from nearword.store.queries.ranking import best, offensive_ids
from nearword.store.queries.spaces import space_of

_LEAST = 1e-12  # The smallest positive similarity, once rounded.


def neighbors(
    lexicon: Lexicon,
    terms: str | Iterable[str],
    k: int = 20,
    method: str = "exact",
    without: str | Iterable[str] = (),
    filters: Filters | None = None,
    min_similarity: float = 0.0,
    offensive: bool = False,
) -> list[Neighbor]:
    k = checked_k(k, limits.K_BY_VECTORS if method == "vectors" else limits.K)
    if min_similarity != 0:
        checked_between(min_similarity, -1, 1, "min_similarity")
    asked = [term_id(lexicon, text) for text in several(terms)]
    if not asked:
        raise InputError("Name at least one term.")
    subtracted = [term_id(lexicon, text) for text in several(without)]
    profiles, norms = lexicon.profiles(np.array(asked + subtracted, np.int64)), lexicon.norms()
    space = space_of(lexicon, norms, profiles, method)
    query, length = _query(lexicon, profiles.ids, space.rows, len(asked))
    relations = relations_of(profiles, len(asked))
    barred = set(asked)
    if ANTONYM in relations.values():
        barred.update(id for id, code in relations.items() if code == ANTONYM)
    search = space.search(query, length, filters.allowed(lexicon, relations) if filters else None)
    count, code = k + len(barred), relations.get
    while True:  # Again for twice as many, if too many of the best are offensive.
        ranked = best(lexicon, norms, *search(count), count, max(min_similarity, _LEAST))
        unfit = offensive_ids(lexicon, norms, asked, [row[3] for row in ranked])
        left_out = barred if offensive else barred | unfit
        found = [
            Neighbor(name[1], -minus, RELATION_OF_CODE[code(id, 0)], id in unfit)
            for minus, _, name, id in ranked
            if id not in left_out
        ]
        if len(found) >= k or len(ranked) < count:
            return found[:k]
        count *= 2


def matrix(lexicon: Lexicon, terms: Iterable[str], method: str = "exact") -> SimilarityMatrix:
    ids = term_ids(lexicon, terms)
    if not len(ids):
        raise InputError("Name at least one term.")
    cosines = tuple(tuple(row.tolist()) for row in _rows(lexicon, ids, method).similarities())
    return SimilarityMatrix(tuple(lexicon.spellings(ids)), cosines)


def similarity(lexicon: Lexicon, a: str, b: str, method: str = "exact") -> float:
    return float(_rows(lexicon, term_ids(lexicon, (a, b)), method).similarities()[0, 1])


def similarities_to(lexicon: Lexicon, term: int, others: Sequence[int], method: str) -> Floats:
    """The cosine of a term with each of some others."""
    rows = _rows(lexicon, np.array([term, *others], np.int64), method)
    return algebra.rounded(rows.dot(rows.centroid(slice(1))))[1:]


def relations_of(profiles: Profiles, count: int) -> dict[int, int]:
    """For each term in the first `count` rows, the code of its strongest relation to them."""
    if count == 1:
        cells = profiles.cells[: profiles.sizes.item(0)]
        return dict(zip(cells["term"].tolist(), cells["relation"].tolist(), strict=True))
    cells = profiles.cells[: profiles.sizes[:count].sum()]
    # As a byte without a sign, an association's code is the highest, and so the weakest.
    terms, codes = unpack(distinct(pack(cells["term"], cells["relation"].view(np.uint8))))
    first = firsts(terms)
    return dict(zip(terms[first].tolist(), codes[first].astype(np.int8).tolist(), strict=True))


def _rows(lexicon: Lexicon, ids: Ints, method: str) -> Rows:
    return space_of(lexicon, lexicon.norms(), lexicon.profiles(ids), method).rows


def _query(lexicon: Lexicon, ids: Ints, rows: Rows, asked: int) -> tuple[Vector, float]:
    """The centroid of the first `asked` rows less the span of the rest, and its length."""
    if len(ids) == 1:
        return rows.whole[0], rows.lengths.item()  # Whole numbers, whose sums are exact.
    query = rows.centroid(slice(asked))
    if len(ids) > asked:
        query = rows.take(slice(asked, None)).removed_from(query)
    if (length := sqrt(query @ query)) <= algebra.NOTHING:
        names = [f'"{name}"' for name in lexicon.spellings(ids)]
        less = f" without {listed(names[asked:])}" if names[asked:] else " together"
        raise InputError(
            f"Nothing is left of {listed(names[:asked])}{less}: the dictionary doesn't tell them "
            "apart. Try other terms."
        )
    return query, length

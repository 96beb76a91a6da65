"""The neighbours of many terms, as `neighbors` gives them, from products of sparse matrices."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Ints, Mask, among, distinct, runs, spans, starts
from nearword.engine.space import batches
from nearword.engine.space.batches import Neighbors
from nearword.engine.space.profiles import RELATION_OF_CODE
from nearword.models.checks import checked_k
from nearword.models.parts import ALL_SENSES_OFFEND, SOME_SENSES_OFFEND
from nearword.models.results import NeighborColumns
from nearword.models.stopping import check_stop
from nearword.store.queries.bulk import CELLS_AT_ONCE, as_list, profile_rows
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import known_ids
from nearword.store.queries.offence import hidden
from nearword.store.queries.ranking import rarity
from nearword.store.repository.space import alphabetical, cell_count

_ROWS_AT_ONCE = _ASKED_CELLS_AT_ONCE = 1_000_000


def neighbors_many(
    lexicon: Lexicon, terms: Iterable[str], k: int, only: Iterable[str] | None, offensive: bool
) -> NeighborColumns:
    k, texts = checked_k(k), as_list(terms, "terms")
    ids, search = known_ids(lexicon, texts), _Search(lexicon, only, offensive)
    step = 1 + _ROWS_AT_ONCE // k
    columns: list[list[NDArray[Any]]] = [[] for _ in fields(NeighborColumns)]
    for start in range(0, len(ids) or 1, step):
        part = slice(start, start + step)
        for column, piece in zip(columns, search.columns(texts[part], ids[part], k), strict=True):
            column.append(piece)
    # Each column's pieces are freed before the next is joined.
    return NeighborColumns(*[np.concatenate(columns.pop(0)) for _ in range(len(columns))])


class _Search:
    def __init__(self, lexicon: Lexicon, only: Iterable[str] | None, offensive: bool) -> None:
        self._lexicon, self._offensive = lexicon, offensive
        self._norms = norms = lexicon.norms()
        self._allowed = np.full(len(norms.lengths), only is None)
        if only is not None:
            self._allowed[known_ids(lexicon, as_list(only, "among"))] = True
        if not offensive:
            self._allowed &= norms.parts & ALL_SENSES_OFFEND == 0
        self._spellings = np.empty(len(norms.lengths), object)  # By id, for the terms met so far.

    def columns(self, texts: list[str], ids: Ints, k: int) -> list[NDArray[Any]]:
        """As in `NeighborColumns`. A term that is asked about twice is searched for once."""
        found = batches.joined(self._shown(distinct(ids[ids > 0]), k))
        first, sizes = np.zeros((2, len(self._spellings)), np.int64)
        queries, counts = runs(found.queries)
        first[queries], sizes[queries] = starts(counts), counts
        places = spans(first[ids], sizes[ids])
        return [
            np.array(texts, object).repeat(sizes[ids]),
            self._spellings[found.terms[places]],
            found.scores[places],
            np.array(RELATION_OF_CODE, object)[found.relations[places]],
            found.offensive[places],
        ]

    def _shown(self, asked: Ints, k: int) -> Iterator[Neighbors]:
        """A query that loses some of its best as offensive is asked again, for twice as many."""
        count = k
        while len(asked):
            found = batches.joined(self._nearest(asked, count))
            self._mark(found)
            if self._offensive or not found.offensive.any():
                yield found.take(batches.first_few(found.queries, k)) if count > k else found
                return
            queries, sizes = runs(found.queries)
            left = np.add.reduceat(~found.offensive, starts(sizes), dtype=np.int64)
            asked = queries[(sizes == count) & (left < k)]
            found = found.take(~(found.offensive | among(found.queries, asked)))
            yield found.take(batches.first_few(found.queries, k))
            count *= 2

    def _nearest(self, asked: Ints, k: int) -> Iterator[Neighbors]:
        """In halves, until the profiles that a half needs fit in memory."""
        lexicon, lengths, alone = self._lexicon, self._norms.lengths, len(asked) == 1
        if alone or cell_count(lexicon.db, asked) <= _ASKED_CELLS_AT_ONCE:
            profiles = lexicon.profiles(asked)
            axes = self._marked(profiles.cells["term"]).nonzero()[0]
            if alone or cell_count(lexicon.db, axes) <= CELLS_AT_ONCE:
                strengths = profile_rows(lexicon, axes, weighted=False)
                ranks = self._ranks((self._marked(strengths.indices) & self._allowed).nonzero()[0])
                for found in batches.nearest(profiles, axes, strengths, lengths, ranks, k):
                    check_stop()
                    yield found
                return
            del profiles
        for half in np.array_split(asked, 2):
            yield from self._nearest(half, k)

    def _marked(self, ids: Ints) -> Mask:
        mask = np.zeros(len(self._spellings), bool)
        mask[ids] = True
        return mask

    def _ranks(self, ids: Ints) -> Ints:
        """By id: where each of these terms comes among equals, from 1. Other terms have 0."""
        ids, spellings = alphabetical(self._lexicon.db, ids)
        self._spellings[ids] = spellings
        ranks = np.zeros(len(self._spellings), np.int64)
        ranks[ids[rarity(self._norms, ids).argsort(kind="stable")]] = np.arange(1, len(ids) + 1)
        return ranks

    def _mark(self, found: Neighbors) -> None:
        doubtful = self._norms.parts & (SOME_SENSES_OFFEND | ALL_SENSES_OFFEND) > 0
        places = (doubtful[found.queries] | doubtful[found.terms]).nonzero()[0]
        queries, sizes = runs(found.queries[places])
        for query, own in zip(queries.tolist(), np.split(places, sizes.cumsum()), strict=False):
            terms = found.terms[own].tolist()
            unfit = hidden(self._lexicon, [query], terms)
            found.offensive[own] = [term in unfit for term in terms]

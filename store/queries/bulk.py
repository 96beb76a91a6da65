"""Neighbours, similarities and vectors for whole columns of terms."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, distinct
from nearword.engine.space import batches
from nearword.engine.space.rows import sparse
from nearword.engine.space.scan import scales_of
from nearword.models.errors import InputError
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import known_ids
from nearword.store.repository.space import cell_count
from nearword.store.sqlite import vectors as stored

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CELLS_AT_ONCE = 8_000_000  # Of profiles in memory, at 12 bytes each.
_TERMS_AT_ONCE = 1_000
_NUMBERS_AT_ONCE = 1 << 19


def vectors(lexicon: Lexicon, terms: Iterable[str]) -> NDArray[np.float32]:
    ids = known_ids(lexicon, as_list(terms, "terms"))
    result = np.empty((len(ids), lexicon.settings.dimensions), np.float32)
    result[ids == 0] = np.nan
    order = ids.argsort()[np.count_nonzero(ids == 0) :]  # Terms with close ids share pages.
    for places in parts(order, 1 + _NUMBERS_AT_ONCE // result.shape[1]):
        result[places] = unit_vectors(lexicon, ids[places])
    return result


def unit_vectors(lexicon: Lexicon, ids: Ints) -> NDArray[np.float32]:
    rows = stored.read(lexicon.db, ids)
    return rows * scales_of(rows).astype(np.float32)[:, None]


def similarities(lexicon: Lexicon, pairs: Iterable[Sequence[str]]) -> Floats:
    given = as_list(pairs, "pairs")
    for pair in given:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"A pair is a tuple or list of two terms, not {pair!r}.")
    ids = known_ids(lexicon, list(chain.from_iterable(given))).reshape(-1, 2)
    result, known = np.full(len(ids), np.nan), ids.all(axis=1)
    if known.any():
        result[known] = _similarities(lexicon, ids[known])
    return result


def _similarities(lexicon: Lexicon, pairs: Ints) -> Floats:
    ids = distinct(pairs.ravel())
    if len(pairs) > 1 and cell_count(lexicon.db, ids) > CELLS_AT_ONCE:
        halves = np.array_split(pairs, 2)
        return np.concatenate([_similarities(lexicon, half) for half in halves])
    lengths = lexicon.norms().lengths
    places = np.empty(len(lengths), np.int64)
    places[ids] = np.arange(len(ids))
    rows = profile_rows(lexicon, ids, weighted=True)
    return batches.paired(rows, lengths[ids], *places[pairs.T])


def profile_rows(lexicon: Lexicon, ids: Ints, weighted: bool) -> "csr_array":
    """A row for each of `ids` and a column for every id: profiles, or only their strengths."""
    count = cell_count(lexicon.db, ids)
    values, columns, sizes, start = np.empty(count), np.empty(count, np.int32), [], 0
    for part in parts(ids, _TERMS_AT_ONCE):
        profiles = lexicon.profiles(part)
        cells = slice(start, start := start + len(profiles.cells))
        values[cells] = profiles.values() if weighted else profiles.cells["strength"]
        columns[cells] = profiles.cells["term"]
        sizes.append(profiles.sizes)
    return sparse(values, columns, np.concatenate(sizes), len(lexicon.norms().lengths))


def as_list(column: Iterable[Any], name: str) -> list[Any]:
    """The items of a list, an array or a pandas column; of a `DataFrame`, its rows."""
    if isinstance(column, str | bytes) or not isinstance(column, Iterable):
        raise InputError(f"{name} is a list or a column, not {column!r}.")
    return list(np.asarray(column, object).tolist() if hasattr(column, "__array__") else column)


def parts(ids: Ints, size: int) -> Iterator[Ints]:
    return (ids[start : start + size] for start in range(0, len(ids), size))

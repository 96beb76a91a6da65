"""Term vectors in d dimensions: profiles times seeds, scaled to int8."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, blocks, distinct, starts
from nearword.engine.space.profiles import Profiles
from nearword.engine.space.seeds import seed_places, signs

_BLOCK = 1 << 16  # Numbers handled at once: few enough to stay in the processor's cache.


def project(
    profiles: Profiles, hashes_of: Callable[[Ints], Ints], dimensions: int, nonzeros: int
) -> Iterator[tuple[Ints, NDArray[np.int8]]]:
    """Yield ids with their vectors, (ids, dimensions), a block at a time.

    The sums are whole numbers far below 2**53, so floating point adds them exactly in any order.
    """
    terms = distinct(profiles.cells["term"])
    seeds = seed_places(hashes_of(terms), dimensions, nonzeros)
    seed_rows = terms.searchsorted(profiles.cells["term"])
    values, first, sign = profiles.values(), starts(profiles.sizes), signs(nonzeros).astype(float)
    for rows in blocks(profiles.sizes * nonzeros + dimensions, _BLOCK):
        sizes = profiles.sizes[rows]
        cells = slice(first[rows.start], first[rows.stop - 1] + sizes[-1])
        offsets = np.arange(0, len(sizes) * dimensions, dimensions).repeat(sizes)
        places = seeds.take(seed_rows[cells], axis=0) + offsets[:, None]
        amounts = values[cells, None] * sign
        sums = np.bincount(places.ravel(), amounts.ravel(), len(sizes) * dimensions)
        yield profiles.ids[rows], quantize(sums.reshape(-1, dimensions))  # type: ignore[arg-type]


def quantize(vectors: Floats) -> NDArray[np.int8]:
    """Scale each row so that its largest magnitude is 127, and round half to even.

    For whole numbers this is exact: the product is, and a correctly rounded quotient of numbers
    this small can't cross a half.
    """
    peaks = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
    scaled = vectors * 127
    scaled /= np.where(peaks, peaks, 1)[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8)

"""Seed vectors (Delpech and Ploux, section 2.7), by a rule that no library version can change."""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Ints

_REPEAT = 2**31 - 1


def seed_hash(key: str, salt: str) -> int:
    """Eight bytes of BLAKE2b over salt, NUL and key, as a signed little-endian number."""
    digest = blake2b(f"{salt}\0{key}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def stream(hashes: Ints, length: int) -> NDArray[np.uint64]:
    """The first outputs of SplitMix64 from each hash: (hashes, length)."""
    steps = np.arange(1, length + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    state = hashes.view(np.uint64)[:, None] + steps
    state ^= state >> np.uint64(30)
    state *= np.uint64(0xBF58476D1CE4E5B9)
    state ^= state >> np.uint64(27)
    state *= np.uint64(0x94D049BB133111EB)
    state ^= state >> np.uint64(31)
    return state


def seed_places(hashes: Ints, dimensions: int, nonzeros: int) -> NDArray[np.int16]:
    """Each seed's nonzero coordinates: (hashes, nonzeros). The first half are +1, the rest -1.

    An output x of the hash's stream names coordinate `(x >> 32) * dimensions >> 32`. The seed takes
    the first `nonzeros` distinct ones.
    """
    draws = nonzeros + nonzeros * nonzeros // dimensions + 8
    places = np.empty((len(hashes), nonzeros), np.int16)
    step = 1 + 65536 // draws
    for start in range(0, len(hashes), step):
        part = slice(start, start + step)
        places[part] = _first_distinct(hashes[part], dimensions, nonzeros, draws)
    return places


def seed_vectors(hashes: Ints, dimensions: int, nonzeros: int) -> NDArray[np.int8]:
    """The seeds written out: (hashes, dimensions)."""
    vectors = np.zeros((len(hashes), dimensions), np.int8)
    np.put_along_axis(vectors, seed_places(hashes, dimensions, nonzeros), signs(nonzeros), axis=1)
    return vectors


def signs(nonzeros: int) -> NDArray[np.int8]:
    return np.array([1, -1], np.int8).repeat(nonzeros // 2)


def _first_distinct(hashes: Ints, dimensions: int, wanted: int, draws: int) -> NDArray[np.int32]:
    half = np.uint64(32)
    drawn = ((stream(hashes, draws) >> half) * np.uint64(dimensions) >> half).astype(np.int32)
    # Sorted with their turn in the low bits, repeats stand right behind their first occurrence.
    tagged = np.sort(drawn << 18 | np.arange(draws, dtype=np.int32), axis=1)
    # Sorted again, by their turn and with the repeats last, the wanted ones come first.
    by_turn = (tagged & (1 << 18) - 1) << 13 | tagged >> 18
    np.copyto(by_turn[:, 1:], _REPEAT, where=(tagged[:, 1:] ^ tagged[:, :-1]) < 1 << 18)
    by_turn.sort(axis=1)
    places = by_turn[:, :wanted] & (1 << 13) - 1
    if (short := by_turn[:, wanted - 1] == _REPEAT).any():
        places[short] = _first_distinct(hashes[short], dimensions, wanted, 2 * draws)
    return places

"""Orthographic vectors at one bit a coordinate, small enough to search on every keystroke.

A word's real vector has two coordinates for each letter (see `demarcators.Sequences`). In plain
letters that makes 54, counting all else as a 27th letter, and a signature says which of them pass
one half. The other ten bits give the first sound extra weight, as Table 3's edge effects ask.

Stores keep these records, so a change here needs a migration that rebuilds the spelling index.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.spelling.sounds import plain, sound

WIDTH = 32  # A longer word is known by its first and last 16 letters.
RECORD = np.dtype(
    [("id", "<i4"), ("length", "u1"), ("signature", "<u8"), ("letters", "S32"), ("sound", "S15")]
)
Records = NDArray[np.void]

_OPAQUE = np.dtype((np.void, RECORD.itemsize))  # NumPy copies these several times faster.
_AT_ONCE = 1024
_ABSENT = 255  # The length of an id that no term has.
_OTHER_SOUND = 4
_LENGTH_GAP = 3  # Under one misspelling in a hundred is further than this from its word's length.

_SLOTS = np.full(256, 26)
_SLOTS[ord("a") : ord("z") + 1] = np.arange(26)
_COORDINATES = np.stack([_SLOTS, _SLOTS + 27], axis=1)
# By length, then place: the demarcator in its plane, in whole numbers, alike on all platforms.
_ANGLES = np.arange(1, WIDTH + 1) / np.arange(1, WIDTH + 2)[:, None] * (np.pi / 2)
_PLANE = np.rint(100 * np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=2))
_PLANE *= np.tri(WIDTH + 1, WIDTH, -1)[:, :, None]
# Two bits of ten for each first sound, so two sounds differ in four bits or, less often, two.
_INITIALS = np.array([1 << a | 1 << b for a, b in combinations(range(54, 64), 2)], np.uint64)
_INITIALS = _INITIALS[np.arange(256) * 7 % len(_INITIALS)]


def spellings(keys: Sequence[str]) -> tuple[list[bytes], list[bytes]]:
    """Each key's plain letters and its sound, cut to the size of a record."""
    letters = plain("\n".join(keys))
    half = WIDTH // 2
    cut = [w if len(w) <= WIDTH else w[:half] + w[-half:] for w in letters.split(b"\n")]
    return cut, [heard[:15] for heard in sound(letters).split(b"\n")]


def _signatures(letters: Sequence[bytes], sounds: Sequence[bytes]) -> NDArray[np.uint64]:
    count = len(letters)
    places = _COORDINATES.take(np.array(letters, "S32").view(np.uint8), axis=0).reshape(count, -1)
    places += np.arange(0, 64 * count, 64)[:, None]
    values = _PLANE.take(list(map(len, letters)), axis=0)
    vectors = np.bincount(places.ravel(), values.ravel(), 64 * count)
    bits = np.packbits(vectors > 50, bitorder="little").view("<u8")
    return np.asarray(bits | _INITIALS.take(np.array(sounds, "S1").view(np.uint8)))


def records(terms: Sequence[tuple[int, str]]) -> Records:
    """One record for each id and key."""
    rows = np.empty(len(terms), RECORD)
    for start in range(0, len(terms), _AT_ONCE):
        ids, keys = zip(*terms[start : start + _AT_ONCE], strict=True)
        letters, sounds = spellings(keys)
        part = rows[start : start + _AT_ONCE]
        part["id"], part["letters"], part["sound"] = ids, letters, sounds
        part["length"], part["signature"] = list(map(len, letters)), _signatures(letters, sounds)
    return rows


def _hashed(sounds: Any) -> Any:
    """Sixteen bits from the first eight bytes of a sound as a number, or of an array of them."""
    return sounds % 65521


class Signatures:
    """Records by id, with their signatures laid out by length for searching."""

    def __init__(self) -> None:
        self._rows: Records = np.zeros(0, RECORD)
        self.update(0, [])

    def update(self, size: int, batches: Iterable[tuple[Iterable[slice], Records]]) -> None:
        """Each batch replaces the ids in some ranges with its records. All ids are below `size`."""
        if size > len(self._rows):
            grown = np.zeros(size + size // 16, RECORD)
            grown["length"] = _ABSENT
            grown.view(_OPAQUE)[: len(self._rows)] = self._rows.view(_OPAQUE)
            self._rows = grown
        lengths = self._rows["length"]
        for ranges, rows in batches:
            for ids in ranges:
                lengths[ids] = _ABSENT
            self._rows.view(_OPAQUE)[rows["id"]] = rows.view(_OPAQUE)
        lengths = lengths.copy()
        self._order = lengths.argsort(kind="stable")
        self._signatures = self._rows["signature"][self._order]
        self._lengths = lengths[self._order]
        self._starts: list[int] = self._lengths.searchsorted(np.arange(WIDTH + 2)).tolist()
        self._sounds = _hashed(self._rows["sound"].astype("S8").view("<u8")).astype("u2")[
            self._order
        ]
        self._gaps: dict[tuple[int, int], NDArray[np.uint8]] = {}
        self._scratch = np.empty(len(self._order), np.uint64)

    def nearest(
        self, letters: bytes, sound: bytes, count: int
    ) -> tuple[Records, NDArray[np.uint8]]:
        """The `count` records closest to a word, and their distances.

        A distance is that between signatures, plus the gap in length, plus more for another sound.
        """
        starts, length = self._starts, len(letters)
        low, high = max(length - _LENGTH_GAP, 0), min(length + _LENGTH_GAP, WIDTH)
        if starts[high + 1] - starts[low] < count:
            low, high = 0, WIDTH
        first = starts[low]
        window = slice(first, starts[high + 1])
        if (gaps := self._gaps.get((length, high - low))) is None:
            gaps = (abs(self._lengths[window].astype(int) - length) + _OTHER_SOUND).astype(np.uint8)
            self._gaps[length, high - low] = gaps
        signature = _signatures([letters], [sound])[0]
        differing = np.bitwise_xor(self._signatures[window], signature, self._scratch[: len(gaps)])
        distances = np.bitwise_count(differing)
        distances += gaps
        (alike,) = (self._sounds[window] == _hashed(int.from_bytes(sound[:8], "little"))).nonzero()
        distances[alike] -= _OTHER_SOUND
        # Counting within a radius is many times quicker than partitioning.
        radius, count = _OTHER_SOUND + 7 + length // 4, min(count, len(distances))
        while (found := np.count_nonzero(within := distances <= radius)) < count:
            radius += 2 if 8 * found < count else 1
        (near,) = within.nonzero()
        near = near[distances[near].argsort(kind="stable")[:count]]
        return self._rows.take(self._order[first + near]), distances[near]

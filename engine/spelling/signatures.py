"""Orthographic vectors at one bit a coordinate, small enough to search on every keystroke.

A word's real vector has two coordinates for each letter (see `demarcators.Sequences`). In plain
letters that makes 54, counting all else as a 27th letter, and a signature says which of them pass
one half. The other ten bits give the first sound extra weight, as Table 3's edge effects ask.

Stores keep these records, so a change here needs a migration that rebuilds the spelling index.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Ints
from nearword.engine.spelling.sounds import plain, sound

WIDTH = 32  # A longer word is known by its first and last 16 letters.
RECORD = np.dtype(
    [("id", "<i4"), ("length", "u1"), ("signature", "<u8"), ("letters", "S32"), ("sound", "S15")]
)
Records = NDArray[np.void]
Distances = NDArray[np.uint8]

_OPAQUE = np.dtype((np.void, RECORD.itemsize))  # NumPy copies these several times faster.
_AT_ONCE = 1024
_ABSENT = 255  # The length of an id that no term has.
_LETTER_BITS = 54  # Those above are the first sound's: its `initial`.
_OTHER_SOUND = 4
_FAR = 128  # More than any distance.
_LENGTH_GAP = 3  # Under one misspelling in a hundred is further than this from its word's length.

_SLOTS = np.full(256, 26)
_SLOTS[ord("a") : ord("z") + 1] = np.arange(26)
_COORDINATES = np.stack([_SLOTS, _SLOTS + 27], axis=1)
# By length, then place: the demarcator in its plane, in whole numbers, alike on all platforms.
_ANGLES = np.arange(1, WIDTH + 1) / np.arange(1, WIDTH + 2)[:, None] * (np.pi / 2)
_PLANE = np.rint(100 * np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=2))
_PLANE *= np.tri(WIDTH + 1, WIDTH, -1)[:, :, None]
# Two bits of ten for each first sound, so two sounds differ in four bits or, less often, two.
_INITIALS = np.array(
    [1 << a | 1 << b for a, b in combinations(range(_LETTER_BITS, 64), 2)], np.uint64
)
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


def _initials(signatures: NDArray[np.uint64]) -> NDArray[np.uint16]:
    return (signatures >> _LETTER_BITS).astype(np.uint16)


class _Window(NamedTuple):
    """The terms of a group that are about as long as a word."""

    ids: NDArray[np.int32]
    signatures: NDArray[np.uint64]
    initials: NDArray[np.uint16]
    sounds: NDArray[np.uint16]
    gaps: Distances  # In length, plus what another sound adds.

    def distances(self, signature: np.uint64, sound: bytes | None) -> Distances:
        """With None, no term counts as having the word's sound."""
        distances: Distances = np.bitwise_count(self.signatures ^ signature)
        distances += self.gaps
        if sound is not None:
            (alike,) = (self.sounds == _hashed(int.from_bytes(sound[:8], "little"))).nonzero()
            distances[alike] -= _OTHER_SOUND
        return distances


class _Group:
    """Some terms, laid out by length for searching."""

    def __init__(self, rows: Records, ids: Ints) -> None:
        ids = ids[rows["length"][ids].argsort(kind="stable")]
        self._lengths, signatures = rows["length"][ids], rows["signature"][ids]
        sounds = _hashed(rows["sound"][ids].astype("S8").view("<u8")).astype(np.uint16)
        self._columns = ids.astype(np.int32), signatures, _initials(signatures), sounds
        self._windows: dict[tuple[int, int], _Window] = {}

    def window(self, length: int, gap: int = _LENGTH_GAP) -> _Window:
        if (length, gap) not in self._windows:
            part = slice(*self._lengths.searchsorted([length - gap, length + gap + 1]))
            gaps = abs(self._lengths[part].astype(int) - length) + _OTHER_SOUND
            columns = [*(column[part] for column in self._columns), gaps.astype(np.uint8)]
            self._windows[length, gap] = _Window._make(columns)
        return self._windows[length, gap]


class _Groups(dict[int, _Group]):
    """The terms by some value of theirs. A group is laid out when it is first asked for."""

    def __init__(self, rows: Records, ids: Ints, values: NDArray[Any]) -> None:
        self._rows, self._ids, self._values = rows, ids, values

    def __missing__(self, value: int) -> _Group:
        return self.setdefault(value, _Group(self._rows, self._ids[self._values == value]))


class Signatures:
    """Records by id, grouped for searching by their first sound and by their last letter."""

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
            for part in ranges:
                lengths[part] = _ABSENT
            self._rows.view(_OPAQUE)[rows["id"]] = rows.view(_OPAQUE)
        lengths = lengths.copy()  # Side by side, they are read faster.
        (ids,) = (lengths != _ABSENT).nonzero()
        letters = self._rows["letters"][:, None].view(np.uint8)
        last_letters = letters[ids, lengths[ids].clip(1, WIDTH) - 1]
        self._by_initial = _Groups(self._rows, ids, _initials(self._rows["signature"][ids]))
        self._by_last_letter = _Groups(self._rows, ids, last_letters)
        self._all = cache(partial(_Group, self._rows, ids))

    def nearest(self, letters: bytes, sound: bytes, count: int) -> tuple[Records, Distances]:
        """The records closest to a word, from `count` to twice as many, and their distances.

        A distance is that between signatures, plus the gap in length, plus more for another sound.
        """
        ids, distances = self._candidates(letters, sound, count)
        # Counting within a radius is many times quicker than partitioning.
        radius, count = _OTHER_SOUND + 7 + len(letters) // 4, min(count, len(ids))
        while (found := np.count_nonzero(within := distances <= radius)) < count:
            radius += 2 if 8 * found < count else 1
        (near,) = within.nonzero()
        if found > 2 * count:
            near = near[distances[near].argsort(kind="stable")[: 2 * count]]
        return self._rows.take(ids.take(near)), distances.take(near)

    def _candidates(
        self, letters: bytes, sound: bytes, count: int
    ) -> tuple[NDArray[np.int32], Distances]:
        """The terms that start or end as the word does, or all if those are fewer than `count`."""
        signature = _signatures([letters], [sound])[0]
        initial, length = int(signature) >> _LETTER_BITS, len(letters)
        starting = self._by_initial[initial].window(length)
        ending = self._by_last_letter[letters[-1] if letters else 0].window(length)
        if max(len(starting.ids), len(ending.ids)) < count:
            every = self._all().window(length, WIDTH)
            return every.ids, every.distances(signature, sound)
        others = ending.distances(signature, None)
        others |= (ending.initials == initial).view(np.uint8) * _FAR  # They are in both windows.
        distances = np.concatenate([starting.distances(signature, sound), others])
        return np.concatenate([starting.ids, ending.ids]), distances

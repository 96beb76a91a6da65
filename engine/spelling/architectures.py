"""Three vector symbolic architectures behind one interface (Cohen et al., section 3.1).

Operations work along the last axis, so each takes one vector or a stack of them.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints
from nearword.engine.space.seeds import seed_hash, seed_vectors, stream

Vectors = NDArray[Any]

REAL_NONZEROS = 10
_PHASES = np.exp(2j * np.pi * np.arange(256) / 256).astype(np.complex64)


class Architecture(ABC):
    name: ClassVar[str]
    DIMENSIONS: ClassVar[int]  # The paper's.
    LINEAR: ClassVar[bool] = True  # Whether `between` two orthogonal vectors is their weighted sum.

    def __init__(self, salt: str, dimensions: int | None = None) -> None:
        self.salt, self.dimensions = salt, dimensions or self.DIMENSIONS
        self._rotations: dict[int, tuple[Vectors, Vectors]] = {}

    @abstractmethod
    def elemental(self, label: str) -> Vectors:
        """The random vector that a label's hash stands for."""

    def role(self, label: str) -> Vectors:
        """What `bind` takes to mark a vector with a label."""
        return self.elemental(label)

    def bind(self, roles: Vectors, vectors: Vectors) -> Vectors:
        """A vector unlike either. With bits written as +1 and -1, a product is an exclusive or."""
        return np.asarray(roles * vectors)

    def release(self, roles: Vectors, bound: Vectors) -> Vectors:
        """The inverse of `bind`."""
        return np.asarray(roles.conj() * bound)

    def bundle(self, vectors: Vectors) -> Vectors:
        """The normalised superposition of the rows."""
        return self.normalize(vectors.sum(axis=0))

    def weigh(self, vectors: Vectors, weight: float) -> Vectors:
        """The vectors, counting `weight` times in a bundle."""
        return vectors * weight

    @abstractmethod
    def normalize(self, sums: Vectors) -> Vectors: ...

    @abstractmethod
    def orthogonal(self, vector: Vectors, to: Vectors) -> Vectors:
        """The vector closest to `vector` whose similarity with `to` is zero."""

    def between(self, start: Vectors, end: Vectors, turn: float) -> Vectors:
        """The vector that lies `turn` of the way, from 0 to 1, along the arc between two."""
        angle = turn * np.pi / 2
        return self.normalize(float(np.cos(angle)) * start + float(np.sin(angle)) * end)

    def turn(self, share: float) -> float:
        """How far `between` must go for its end to make up this share of later similarities."""
        return float(np.arcsin(np.sqrt(share)) / (np.pi / 2))

    def similarity(self, vectors: Vectors, vector: Vectors) -> Floats:
        """From -1 to 1: the cosine, the mean cosine of phases, or 1 - 2 × Hamming distance."""
        return np.asarray(
            np.vecdot(vector, vectors).real / np.vdot(vector, vector).real, np.float64
        )

    @abstractmethod
    def adopt(self, coordinates: Vectors) -> Vectors:
        """A vector of this architecture from the first of these real numbers."""

    @abstractmethod
    def pack(self, vector: Vectors) -> bytes:
        """A byte for each real or complex coordinate, a bit for each binary one."""

    @abstractmethod
    def unpack(self, rows: NDArray[np.uint8]) -> Vectors:
        """The inverse of `pack`, up to rounding."""

    def compare(self, rows: NDArray[np.uint8], vector: Vectors) -> Floats:
        """The `similarity` of packed vectors."""
        return self.similarity(self.unpack(rows), vector)

    def embed(self, vectors: Vectors) -> Vectors:
        """Carry vectors over from any real space, so that what was similar stays similar.

        Each block of the result is the vector under another random rotation: a change of signs,
        then a circular convolution.
        """
        from scipy import fft  # Several times quicker than NumPy's on a stack of vectors.

        *stack, length = vectors.shape
        size = 1 << (length - 1).bit_length()
        if size not in self._rotations:
            draws = self._draws(f"rotation {size}", size * (2 + self._wanted // size))
            signs, *phases = (draws >> np.uint64(56)).reshape(-1, size)
            spectra = _PHASES[np.array(phases)[:, : size // 2 + 1]]
            self._rotations[size] = np.where(signs < 128, 1, -1).astype(np.float32), spectra
        signs, spectra = self._rotations[size]
        spectrum = fft.rfft(np.multiply(vectors, signs[:length], dtype=np.float32), size)
        blocks = spectra[: -(-self._wanted // size)]
        return self.adopt(fft.irfft(spectrum[..., None, :] * blocks, size).reshape(*stack, -1))

    @property
    def _wanted(self) -> int:
        return self.dimensions

    def _hash(self, label: str) -> Ints:
        return np.array([seed_hash(label, f"{self.salt}\0{self.name}")])

    def _draws(self, label: str, count: int) -> NDArray[np.uint64]:
        return stream(self._hash(label), count).ravel()


class Real(Architecture):
    """Sparse ternary vectors, bound to permutations (Sahlgren, Holst and Kanerva)."""

    name, DIMENSIONS = "real", 1000

    def elemental(self, label: str) -> Vectors:
        return self.normalize(seed_vectors(self._hash(label), self.dimensions, REAL_NONZEROS)[0])

    def role(self, label: str) -> Vectors:
        # The paper shifts by the character's code, which makes `a` and `щ` one letter.
        return self._draws(label, self.dimensions).argsort(kind="stable")

    def bind(self, roles: Vectors, vectors: Vectors) -> Vectors:
        return np.take_along_axis(vectors, roles, axis=-1)

    def release(self, roles: Vectors, bound: Vectors) -> Vectors:
        return self.bind(roles.argsort(axis=-1), bound)

    def normalize(self, sums: Vectors) -> Vectors:
        sums = sums.astype(np.float32)
        sums /= np.maximum(np.sqrt(np.vecdot(sums, sums)), 1e-20)[..., None]
        return sums

    def orthogonal(self, vector: Vectors, to: Vectors) -> Vectors:
        return self.normalize(vector - (vector @ to) * to)

    def adopt(self, coordinates: Vectors) -> Vectors:
        return self.normalize(coordinates[..., : self.dimensions])

    def pack(self, vector: Vectors) -> bytes:
        return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))

    def unpack(self, rows: NDArray[np.uint8]) -> Vectors:
        return self.normalize(rows.view(np.int8))


class Complex(Architecture):
    """Plate's circular holographic reduced representations: each coordinate is a phase."""

    name, DIMENSIONS = "complex", 500

    def elemental(self, label: str) -> Vectors:
        turns = self._draws(label, self.dimensions) / 2.0**64
        return np.asarray(np.exp(2j * np.pi * turns).astype(np.complex64))

    def normalize(self, sums: Vectors) -> Vectors:
        sizes = np.abs(sums)
        if sizes.min(initial=1) <= 1e-12:  # What has no phase gets the phase 0.
            sums, sizes = np.where(sizes > 1e-12, sums, 1), np.where(sizes > 1e-12, sizes, 1)
        return np.asarray(sums * np.reciprocal(sizes, out=sizes))

    def orthogonal(self, vector: Vectors, to: Vectors) -> Vectors:
        """Each phase goes to the nearer right angle, so the whole arc between keeps unit size."""
        return np.where((vector * to.conj()).imag < 0, to * -1j, to * 1j)

    def adopt(self, coordinates: Vectors) -> Vectors:
        return self.normalize(coordinates[..., : self._wanted].view(np.complex64))

    def pack(self, vector: Vectors) -> bytes:
        return bytes(np.rint(np.angle(vector) * (128 / np.pi)).astype(np.int16).astype(np.uint8))

    def unpack(self, rows: NDArray[np.uint8]) -> Vectors:
        return np.asarray(_PHASES.take(rows))

    @property
    def _wanted(self) -> int:
        return 2 * self.dimensions


class Binary(Architecture):
    """Kanerva's binary spatter code, with a bit written as +1 or -1."""

    name, DIMENSIONS = "binary", 32_000
    LINEAR = False

    def elemental(self, label: str) -> Vectors:
        draws = self._draws(label, -(-self.dimensions // 64))
        return self.unpack(draws.astype("<u8").view(np.uint8))

    def bundle(self, vectors: Vectors) -> Vectors:
        # Eight bits hold the votes of most words, and add up several times faster.
        return self.normalize(
            vectors.sum(axis=0, dtype=np.int8 if len(vectors) < 100 else np.int32)
        )

    def weigh(self, vectors: Vectors, weight: float) -> Vectors:
        """Votes are whole, so a weight of 1.25 is a second vote on a fixed quarter of the bits."""
        return np.asarray(vectors * (self._thresholds[0] + weight).astype(np.int8))

    def normalize(self, sums: Vectors) -> Vectors:
        """The majority. Ties go the way of one fixed random vector."""
        return np.asarray(np.sign(sums).astype(np.int8) + (sums == 0) * self._ties)

    def orthogonal(self, vector: Vectors, to: Vectors) -> Vectors:
        """Flips as few bits as it takes for half of them to differ."""
        surplus = np.count_nonzero(vector == to) - self.dimensions // 2
        flipped = vector.copy()
        flipped[np.flatnonzero((vector == to) == (surplus > 0))[: abs(surplus)]] *= -1
        return flipped

    def between(self, start: Vectors, end: Vectors, turn: float) -> Vectors:
        """Each bit changes over at a threshold of its own, the same on every arc."""
        return np.asarray(start + (self._thresholds[1] < turn) * (end - start))

    def turn(self, share: float) -> float:
        return share

    def similarity(self, vectors: Vectors, vector: Vectors) -> Floats:
        return self.compare(np.packbits(vectors < 0, axis=-1), vector)

    def adopt(self, coordinates: Vectors) -> Vectors:
        return self.normalize(coordinates[..., : self.dimensions])

    def pack(self, vector: Vectors) -> bytes:
        return bytes(np.packbits(vector < 0))

    def unpack(self, rows: NDArray[np.uint8]) -> Vectors:
        return 1 - 2 * np.unpackbits(rows, axis=-1, count=self.dimensions).view(np.int8)

    def compare(self, rows: NDArray[np.uint8], vector: Vectors) -> Floats:
        differing = np.bitwise_count(rows ^ np.packbits(vector < 0)).sum(axis=-1, dtype=np.int32)
        return np.asarray(1 - 2 * differing / self.dimensions)

    @cached_property
    def _ties(self) -> Vectors:
        return self.elemental("\0ties")

    @cached_property
    def _thresholds(self) -> Vectors:
        """Two numbers from 0 to 1 for each bit: one for `weigh`, one for `between`."""
        draws = self._draws("\0thresholds", 2 * self.dimensions) >> np.uint64(48)
        return draws.astype(np.float32).reshape(2, -1) / 65536


ARCHITECTURES: dict[str, type[Architecture]] = {"real": Real, "complex": Complex, "binary": Binary}

"""Lengths, cosines and distances. Rows are vectors, in whichever space."""

import numpy as np

from nearword.engine.ragged import Floats

Vector = Floats
Matrix = Floats

# What is left of a unit vector below this length is rounding error, not meaning.
NOTHING = 1e-6


def lengths(rows: Matrix) -> Vector:
    squares: Vector = np.einsum("ij,ij->i", rows, rows)
    return np.sqrt(squares)


def unit(rows: Matrix) -> Matrix:
    """Each row at length 1. A row of nothing becomes zero."""
    length = lengths(rows)
    return rows / np.where(length > NOTHING, length, np.inf)[:, None]


def without_smallest(vector: Vector, most: float) -> tuple[Vector, float]:
    """Zero the smallest coordinates, up to a length of `most`. Also gives the length they had."""
    squares = np.square(vector)
    ordered = np.sort(squares[vector != 0])
    # The largest coordinate always stays.
    least = ordered[min(int(ordered.cumsum().searchsorted(most**2)), len(ordered) - 1)]
    small = squares < least
    return np.where(small, 0.0, vector), float(np.sqrt(squares[small].sum()))


def similarities(rows: Matrix) -> Matrix:
    """The cosine of each row with each."""
    return cosines(rows @ rows.T)


def cosines(products: Matrix) -> Matrix:
    """The cosines of vectors, from the product of each with each. Nothing is similar to nothing."""
    length = np.sqrt(products.diagonal().clip(0))
    length[length <= NOTHING] = np.inf
    return rounded(products / np.outer(length, length))


def rounded(values: Floats) -> Floats:
    """Round to 12 places, so that equal cosines tie, zeros are zero and none passes 1."""
    scaled = np.rint(values * 1e12)
    scaled /= 1e12
    scaled += 0.0
    return scaled


def distance(similarity: float) -> float:
    """The Euclidean distance between unit vectors with this cosine (section 2.6.2)."""
    return float(np.sqrt(2 * (1 - similarity)))

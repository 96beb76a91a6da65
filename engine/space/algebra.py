"""Centroids, orthogonalisation and similarity. Rows are vectors, in whichever space."""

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


def centroid(rows: Matrix) -> Vector:
    """The centre of mass of the rows at unit length. Its product with x is their mean with x."""
    total: Vector = np.add.reduce(unit(rows))
    return total / len(rows)


def orthonormal(rows: Matrix) -> Matrix:
    """Orthonormal rows with the same span, by Schmidt's process. Dependent rows are dropped."""
    basis = unit(rows)
    rank = int(basis[0].any())
    for row in basis[1:]:
        # The second pass removes what rounding left of the first.
        rest = reject(reject(row, basis[:rank]), basis[:rank])
        if (length := np.sqrt(rest @ rest)) > NOTHING:
            basis[rank] = rest / length
            rank += 1
    return basis[:rank]


def reject(vectors: Floats, basis: Matrix) -> Floats:
    """Remove what lies in the span of `basis`, orthonormal rows (Delpech and Ploux, eq. 8)."""
    return vectors - (vectors @ basis.T) @ basis


def similarities(rows: Matrix) -> Matrix:
    """The cosine of each row with each (eq. 4 and Table 2)."""
    rows = unit(rows)
    return rounded(rows @ rows.T)


def rounded(cosines: Floats) -> Floats:
    """Round to 12 places, so that equal cosines tie, zeros are zero and none passes 1."""
    return np.rint(cosines * 1e12) / 1e12 + 0.0


def distance(similarity: float) -> float:
    """The Euclidean distance between unit vectors with this cosine (section 2.6.2)."""
    return float(np.sqrt(2 * (1 - similarity)))

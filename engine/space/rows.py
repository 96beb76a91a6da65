"""The vectors of a few terms, in either space, and the sums and products that queries need.

Profiles of many terms stay sparse: two thousand well-linked ones would fill gigabytes otherwise.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints, distinct
from nearword.engine.space import algebra
from nearword.engine.space.algebra import Matrix, Vector
from nearword.engine.space.profiles import Profiles

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MOST_DENSE = 2_000_000  # Numbers. Up to here, a plain array is quicker than importing SciPy.
_DEPENDENT = 1e-10  # An eigenvalue of the rows' cosines below this is rounding error.


class Rows(NamedTuple):
    """Unit vectors, kept as whole numbers over lengths so that their products are exact."""

    whole: "Matrix | csr_array"
    lengths: Floats  # Infinite for a row of zeros, which so stays zero.

    @classmethod
    def of(cls, whole: Matrix) -> "Rows":
        lengths = algebra.lengths(whole)
        lengths[lengths == 0] = np.inf
        return cls(whole, lengths)

    def take(self, which: Ints | slice) -> "Rows":
        return Rows(self.whole[which], self.lengths[which])

    def centroid(self, which: Ints | slice) -> Vector:
        """Some rows' centre of mass. Its product with a vector is their mean product with it."""
        lengths = self.lengths[which]
        total: Vector = (1 / (lengths * len(lengths))) @ self.whole[which]
        return total

    def dot(self, vector: Vector) -> Floats:
        products: Floats = self.whole @ vector
        return products / self.lengths

    def similarities(self) -> Matrix:
        """The cosine of each row with each (eq. 4 and Table 2)."""
        return algebra.rounded(self._cosines())

    def similarities_without(self, axis: Vector) -> Matrix:
        """The same, once the direction of the unit vector `axis` is removed from every row."""
        along, products = self.dot(axis), self._cosines()
        products -= np.outer(along, along)
        return algebra.cosines(products)

    def removed_from(self, vector: Vector) -> Vector:
        """`vector` less what lies in the rows' span (Delpech and Ploux, eq. 8)."""
        if len(self.lengths) == 1:
            direction = self.centroid(slice(1))
            return vector - (vector @ direction) * direction
        sizes, directions = np.linalg.eigh(self._cosines())
        sizes[sizes < _DEPENDENT] = np.inf
        for _ in range(2):  # The second pass removes what rounding left of the first.
            amounts = directions @ (self.dot(vector) @ directions / sizes)
            vector = vector - (amounts / self.lengths) @ self.whole
        return vector

    def _cosines(self) -> Matrix:
        products = self.whole @ self.whole.T
        dense: Matrix = products if isinstance(products, np.ndarray) else products.toarray()
        dense /= np.outer(self.lengths, self.lengths)
        return dense


def rows_of(profiles: Profiles, lengths: Floats) -> tuple[Rows, Ints, Floats]:
    """Profiles over only the coordinates that any of them has; those terms; and their weights."""
    cells, count = profiles.cells, len(profiles.ids)
    if count == 1:
        axes = cells["term"].astype(np.int64)
        return Rows(profiles.values()[None], lengths), axes, cells["weight"]
    axes = distinct(cells["term"])
    places = axes.searchsorted(cells["term"])
    weights = np.empty(len(axes))
    weights[places] = cells["weight"]
    if count * len(axes) > _MOST_DENSE:
        whole = sparse(profiles.values(), places, profiles.sizes, len(axes))
        return Rows(whole, lengths), axes, weights
    dense = np.zeros((count, len(axes)))
    dense[np.arange(count).repeat(profiles.sizes), places] = profiles.values()
    return Rows(dense, lengths), axes, weights


def sums_by_term(rows: Profiles, weighted: Floats, slots: Ints) -> tuple[Ints, Floats]:
    """The terms k within two hops of a query q, and each `q · P_k`.

    `rows` are those of the terms j where q isn't zero, and `weighted` holds `q[j] * w_j`. Strengths
    are symmetric, so j's row also says which profiles have a j coordinate, and how large. A term
    may come more than once, with zero in all its places but one. `slots` is scratch space.
    """
    terms, amounts = rows.cells["term"].astype(np.int64), weighted.repeat(rows.sizes)
    amounts *= rows.cells["strength"]
    slots[terms] = np.arange(len(terms))
    return terms, np.bincount(slots[terms], amounts, len(terms))  # type: ignore[return-value]


def sparse(values: Floats, columns: NDArray[Any], sizes: Ints, width: int) -> "csr_array":
    """Rows of these sizes, from their cells end to end."""
    from scipy.sparse import csr_array

    ends = np.append(0, sizes.cumsum()).astype(np.int32)
    return csr_array((values, columns.astype(np.int32, copy=False), ends), (len(sizes), width))

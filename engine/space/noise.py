"""The noise that random projection adds (Delpech and Ploux, equations 5 to 7)."""

from math import comb, log10, sqrt

import numpy as np

from nearword.engine.ragged import Floats
from nearword.models.results import Noise


def seed_count(dimensions: int, nonzeros: int) -> int:
    """How many distinct seeds there are (eq. 5)."""
    return comb(dimensions, nonzeros) * comb(nonzeros, nonzeros // 2)


def product_probabilities(dimensions: int, nonzeros: int) -> Floats:
    """The chance that two unit seeds have product `s / nonzeros`, for s from -nonzeros to nonzeros.

    This is equation 6 times equation 7, summed over the overlap: each of one seed's coordinates
    meets the other's with probability `nonzeros / dimensions`, and then agrees or not, evenly.
    """
    overlap = nonzeros / dimensions
    chances = np.ones(1)
    for _ in range(nonzeros):
        chances = np.convolve(chances, [overlap / 2, 1 - overlap, overlap / 2])
    return chances


def noise(dimensions: int, nonzeros: int) -> Noise:
    chances = product_probabilities(dimensions, nonzeros)
    products = np.arange(-nonzeros, nonzeros + 1) / nonzeros
    rare = products[np.argmax(chances.cumsum() >= 0.9999)]
    deviation = sqrt(chances @ products**2)
    return Noise(deviation, float(rare), log10(seed_count(dimensions, nonzeros)))

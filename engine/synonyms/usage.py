"""What a store keeps of every term, as ranking and naming need it."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from nearword.engine.ragged import Floats, Ints


class Usage(NamedTuple):
    """Arrays indexed by term id."""

    lengths: Floats  # Of the profiles.
    counts: NDArray[Any]  # How often the dictionary's makers saw the term.
    links: NDArray[Any]  # How many.
    parts: NDArray[Any]  # As in a `Graph`.
    slots: Ints  # Scratch space.

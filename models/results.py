"""What the store's methods return."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nearword.models.entries import Relation

Method = Literal["exact", "vectors"]
FoundBy = Literal["identity", "hidden", "case", "form", "accents", "punctuation", "prefix"]
Order = Literal["alphabet", "usage"]


# Not frozen: making twenty frozen ones would be a fifth of a query's time.
@dataclass(unsafe_hash=True, repr=False)
class Neighbor:
    term: str
    similarity: float
    relation: Relation | None  # What it is to the query; None if no entry pairs the two.
    offensive: bool = False

    def __repr__(self) -> str:
        shown = [each for each in vars(self).items() if each != ("offensive", False)]
        return f"Neighbor({', '.join(f'{name}={value!r}' for name, value in shown)})"


@dataclass(frozen=True, eq=False)
class NeighborColumns(dict[str, NDArray[Any]]):
    """A row for each neighbour of each query. As a dictionary of arrays, it makes a `DataFrame`."""

    query: NDArray[np.object_]  # As it was given.
    term: NDArray[np.object_]
    similarity: NDArray[np.float64]
    relation: NDArray[np.object_]
    offensive: NDArray[np.bool_]

    def __post_init__(self) -> None:
        self.update(vars(self))


@dataclass(frozen=True, slots=True)
class Match:
    """The term that a text stands for, and how it was found."""

    term: str
    id: int
    by: FoundBy
    bases: tuple[str, ...] = ()  # Other terms that the text is a form of: `run`, for `running`.
    others: tuple[str, ...] = ()  # The terms that differ from `term` in capitals only.


@dataclass(frozen=True, slots=True)
class Sense:
    """A sense that the dictionary states, or else a cluster of the word's linked terms."""

    terms: tuple[str, ...]  # Synonyms first; in a cluster, the most central first.
    cohort: tuple[str, ...]  # The terms close to the cluster's centre of mass, closest first...
    similarities: tuple[float, ...]  # ...and how close.
    number: int = 1  # Its place among the word's senses. Subtracting others doesn't change it.
    name: str = ""  # No other sense of the word has it.
    pos: str | None = None
    definition: str | None = None
    labels: tuple[str, ...] = ()
    stated: bool = False
    offensive: bool = False
    offensive_terms: tuple[str, ...] = ()  # Those of `terms` and `cohort` that are offensive.


@dataclass(frozen=True, slots=True)
class SimilarityMatrix:
    terms: tuple[str, ...]
    similarities: tuple[tuple[float, ...], ...]


@dataclass(frozen=True, slots=True)
class Separation:
    """A shortest chain of links, ends included. With none, `degree` is None and `path` empty."""

    degree: int | None
    path: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Share:
    """What one coordinate adds to an exact similarity."""

    term: str
    contribution: float
    offensive: bool = False


@dataclass(frozen=True, slots=True)
class Explanation:
    similarity: float
    relation: Relation | None  # What the second term is to the first.
    shared: tuple[Share, ...]  # Largest first. With `hidden`, they add up to `similarity`.
    cliques: tuple[tuple[str, ...], ...]  # The cliques that hold both.
    hidden: float = 0.0  # What the offensive terms that are left out add.


@dataclass(frozen=True, slots=True)
class Proposal:
    """Two terms that no entry pairs, and that look like synonyms."""

    term: str
    synonym: str
    score: float
    similarity: float
    shared: int  # How many terms both are linked to.


@dataclass(frozen=True, slots=True)
class Finding:
    """Suspect data."""

    kind: Literal["contradiction", "isolated", "island"]
    terms: tuple[str, ...]
    message: str


@dataclass(frozen=True, slots=True)
class Change:
    """What an edit did. `revision` is None if nothing was committed."""

    revision: int | None = None
    recomputed: tuple[str, ...] = ()  # The terms whose vectors were written, new ones included.
    cliques_added: tuple[tuple[str, ...], ...] = ()
    cliques_removed: tuple[tuple[str, ...], ...] = ()
    terms_added: tuple[str, ...] = ()
    terms_removed: tuple[str, ...] = ()
    summary: str = ""  # As in the history. Empty if the edit changed nothing.


@dataclass(frozen=True, slots=True)
class Shift:
    """One neighbour before and after. Rank and similarity are None where it wasn't in the top k."""

    term: str
    before: float | None
    after: float | None
    rank_before: int | None
    rank_after: int | None


@dataclass(frozen=True, slots=True)
class Drift:
    term: str
    start: int
    end: int
    shifts: tuple[Shift, ...]


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    format: str  # `edits` for the user's own entries, `text` for learned text.
    entries: int  # For learned text, its words.


@dataclass(frozen=True, slots=True)
class Noise:
    """The similarity that projection alone gives two unrelated terms."""

    deviation: float
    one_in_10000: float  # One pair in 10,000 scores above this.
    log10_seeds: float  # The number of distinct seeds, as a power of ten.


@dataclass(frozen=True, slots=True)
class Info:
    path: str
    bytes: int
    language: str | None
    dimensions: int
    nonzeros: int
    salt: str
    revision: int
    terms: int
    entries: int
    links: int
    antonyms: int
    cliques: int
    suppressions: int
    noise: Noise

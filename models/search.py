"""The results of `expand` and `lint`, and what the search features share."""

from dataclasses import dataclass
from typing import Literal

QUERY_LENGTH = 10_000  # characters in a query to expand

Dialect = Literal["fts5", "tsquery", "lucene"]
Severity = Literal["error", "warning"]
ProblemKind = Literal[
    "syntax",
    "erased",
    "cycle",
    "duplicate",
    "chain",
    "drops-left",
    "stop-word",
    "bridge",
    "spelling",
    "no-synonym",
]


@dataclass(frozen=True, slots=True)
class Span:
    """A word or phrase of a query, and what to search for in its place."""

    text: str  # As typed: `query[start:end]`.
    start: int
    end: int
    term: str | None  # The dictionary's term, if the text is one or a form of one.
    alternatives: tuple[str, ...]  # The text itself comes first, unless a rule replaces it.
    weights: tuple[float, ...]  # One for each alternative. A plain synonym has 1.


@dataclass(frozen=True, slots=True)
class Problem:
    """What `lint` found on a line of a synonym file."""

    line: int
    kind: ProblemKind
    severity: Severity
    message: str


def abbreviates(short: str, word: str) -> bool:
    """Whether `short` is `word` with letters left out after the first, as `blvd` or `rn` is."""
    letters = iter(word)
    return short != word and short[0] == word[0] and all(letter in letters for letter in short)

"""Spans as one query of a search engine. Every word is quoted, so none can be an operator."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nearword.models.search import Dialect, Span


class _Syntax(NamedTuple):
    phrase: Callable[[str, float], str]  # From a text and its weight.
    either: str
    both: str
    nothing: str  # A valid query that matches no document.


def _fts5(text: str, weight: float) -> str:
    return '"' + text.replace('"', '""') + '"'


def _tsquery(text: str, weight: float) -> str:
    words = text.replace("\\", "\\\\").replace("'", "''").split()
    return " <-> ".join(f"'{word}'" for word in words)


def _lucene(text: str, weight: float) -> str:
    phrase = '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
    return phrase if weight == 1 else f"{phrase}^{weight:g}"


_SYNTAX: dict[Dialect, _Syntax] = {
    "fts5": _Syntax(_fts5, " OR ", " AND ", '""'),
    "tsquery": _Syntax(_tsquery, " | ", " & ", ""),
    "lucene": _Syntax(_lucene, " OR ", " AND ", '""'),
}


def render(spans: Sequence[Span], dialect: Dialect) -> str:
    """A document must have one alternative of each span."""
    phrase, either, both, nothing = _SYNTAX[dialect]
    parts = []
    for span in spans:
        choices = either.join(map(phrase, span.alternatives, span.weights))
        parts.append(f"({choices})" if span.alternatives[1:] else choices)
    return both.join(parts) or nothing

"""The store's queries as SQL functions."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

import orjson

from nearword.engine.space import algebra
from nearword.models.errors import InputError, UnknownTermError
from nearword.models.terms import spelling, term_key
from nearword.store.queries import graph, neighbors, review, senses
from nearword.store.queries.filters import Filters
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite.virtual_tables import TableFunction, VirtualTable


def _terms(lexicon: Lexicon, value: Any) -> Any:
    """One term, or several as a JSON array."""
    if isinstance(value, str) and value.startswith('["') and not lexicon.id_of(term_key(value)):
        try:
            return orjson.loads(value)
        except orjson.JSONDecodeError as error:
            raise InputError(f"{value} is not a JSON array of terms: {error}.") from None
    return value


def _neighbors(
    lexicon: Lexicon, query: Any, k: int = 20, method: str = "exact", without: Any = (), **only: Any
) -> list[neighbors.Row]:
    if "kind" in only:  # A condition on `relation`, the column, would apply after the top k.
        only["relation"] = only.pop("kind")
    if "among" in only:
        only["among"] = _terms(lexicon, only["among"])
    asked, filters = _terms(lexicon, query), Filters(**only) if only else None
    return neighbors.neighbors(lexicon, asked, k, method, _terms(lexicon, without), filters)


def _senses(lexicon: Lexicon, query: str, without: Any = (), **options: Any) -> list[Any]:
    rows: list[Any] = []
    found = senses.senses(lexicon, query, without=_terms(lexicon, without), **options)
    for number, sense in enumerate(found, 1):
        near = dict(zip(sense.cohort, sense.similarities, strict=True))
        rows += [(number, term, near.pop(term, None), 1) for term in sense.terms]
        rows += [(number, term, similarity, 0) for term, similarity in near.items()]
    return rows


_RANKED = ("term", "similarity", "relation")
TABLES = (
    TableFunction(
        "neighbors",
        _RANKED,
        ("query", "k", "method", "without", "pos", "prefix", "pattern", "kind", "among"),
        _neighbors,
    ),
    TableFunction(
        "opposites",
        _RANKED,
        ("query", "k", "method"),
        lambda lexicon, query, **options: neighbors.opposites(lexicon, query, **options),
    ),
    TableFunction(
        "senses",
        ("sense", "term", "similarity", "member"),
        ("query", "method", "without", "threshold", "linkage"),
        _senses,
    ),
    TableFunction(
        "cliques",
        ("clique", "term"),
        ("query",),
        lambda lexicon, query: [
            (number, term)
            for number, clique in enumerate(graph.cliques(lexicon, query), 1)
            for term in clique
        ],
    ),
    TableFunction(
        "neighborhood",
        ("term",),
        ("query",),
        lambda lexicon, query: list(zip(graph.neighborhood(lexicon, query))),
    ),
    TableFunction(
        "propose",
        ("term", "synonym", "score", "similarity", "shared"),
        ("query", "k"),
        lambda lexicon, query=None, k=10: [*map(astuple, review.propose(lexicon, query, k))],
        required=0,
    ),
    TableFunction(
        "explain",
        ("term", "contribution"),
        ("a", "b"),
        lambda lexicon, a, b: [*map(astuple, graph.explain(lexicon, a, b).shared)],
        required=2,
    ),
)

# Each takes the lexicon, then any of the numbers of arguments listed.
SCALARS: dict[str, tuple[Callable[..., Any], tuple[int, ...]]] = {
    "similarity": (neighbors.similarity, (2, 3)),
    "distance": (lambda *arguments: algebra.distance(neighbors.similarity(*arguments)), (2, 3)),
    "overlap": (graph.overlap, (2,)),
    "separation": (lambda lexicon, a, b: graph.separation(lexicon, a, b).degree, (2,)),
}
_TERM_PARAMETERS = ("query", "a", "b")


def install(lexicon: Lexicon) -> None:
    if lexicon.has_functions:
        return
    from nearword.store.sql import text_functions

    db = lexicon.db
    db.create_scalar_function("term_key", _term_key, 1, deterministic=True)
    for table in (*TABLES, *text_functions.TABLES):
        module: Any = VirtualTable(table, _for_sql(lexicon, table.rows))
        db.create_module(
            table.name, module, use_bestindex_object=True, eponymous_only=True, read_only=True
        )
    for name, (function, counts) in {**SCALARS, **text_functions.SCALARS}.items():
        for count in counts:
            db.create_scalar_function(name, _for_sql(lexicon, function), count)
    lexicon.has_functions = True


def _term_key(*text: Any) -> str | None:
    return None if text[0] is None else term_key(str(text[0]))


def _for_sql(lexicon: Lexicon, function: Callable[..., Any]) -> Callable[..., Any]:
    """Give SQL's answer to an unknown term, NULL, and read one state of the store throughout."""

    def call(*arguments: Any, **named: Any) -> Any:
        pin = lexicon.pin()
        try:
            texts = [_as_term(value) for value in arguments]
            given = {
                name: _as_term(value) if name in _TERM_PARAMETERS else value
                for name, value in named.items()
                if value is not None or name in _TERM_PARAMETERS  # NULL asks for the default.
            }
            return function(lexicon, *texts, **given)
        except UnknownTermError:
            return None
        finally:
            pin.close(True)

    return call


def _as_term(value: Any) -> str:
    """A user's column may hold numbers, NULLs and blanks, and none should stop a join."""
    text = "" if value is None or isinstance(value, bytes) else str(value)
    if not text.startswith('["'):
        try:
            spelling(text)
        except InputError:
            raise UnknownTermError(text, "") from None
    return text

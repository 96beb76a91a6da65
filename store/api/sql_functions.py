"""Each method marked `@query` as an SQL function, from its signature and its result's type."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple, get_origin, get_type_hints

import orjson

from nearword.models.errors import InputError, UnknownTermError
from nearword.models.terms import spelling
from nearword.store.api.operations import OPERATIONS
from nearword.store.api.sql_shapes import Shape, alternatives, shapes_of
from nearword.store.sqlite.functions import Function
from nearword.store.sqlite.guard import VIEWS

# These would be taken for the result's columns.
_RENAMED_FIRST = {"term": "query", "word": "query", "sentence": "text"}
_RENAMED = {"relation": "kind"}
_TERMS = ("term", "word", "a", "b")
# What a scalar function passes, so that a method which can also give a list gives its one value.
_SCALAR_DEFAULTS = {"expand": {"dialect": "fts5"}}
# How many columns `SELECT *` has been promised to give. Later ones are selected by name.
_SHOWN = {
    "neighborhood": 1,
    **dict.fromkeys(("cliques", "explain", "spell"), 2),
    **dict.fromkeys(("orthographic_neighbors", "blended_neighbors", "corpus_neighbors"), 2),
    **dict.fromkeys(("neighbors", "opposites", "similar_sentences"), 3),
    **dict.fromkeys(("senses", "contexonyms", "collocations"), 4),
    "propose": 5,
}


class _Argument(NamedTuple):
    name: str  # In Python.
    subject: bool  # Whether it is what is asked about, so that NULL has no answer.
    types: frozenset[Any]
    several: bool


class Query(NamedTuple):
    function: Function
    method: str
    arguments: tuple[_Argument, ...]
    shape: Shape
    defaults: dict[str, Any]

    def answer(self, store: Any, given: dict[int, Any]) -> Any:
        """A user's column may hold numbers, NULLs, blanks and unknown words: none stops a join."""
        named = self.defaults.copy()
        for position, value in given.items():
            argument = self.arguments[position]
            if value is not None and not isinstance(value, bytes):
                named[argument.name] = _read(value, argument, store)
            elif argument.subject:
                return None
        try:
            return self.shape.convert(getattr(store, self.method)(**named))
        except UnknownTermError:
            return None
        except InputError:
            if any(_asks_nothing(a.name, named.get(a.name)) for a in self.arguments if a.subject):
                return None
            raise


@cache
def queries() -> tuple[Query, ...]:
    return tuple(
        query
        for name, operation in OPERATIONS.items()
        if not operation.edits
        for query in _queries_of(name, operation.method)
    )


def _queries_of(method: str, python: Callable[..., Any]) -> Iterator[Query]:
    hints = get_type_hints(python)
    parameters = list(signature(python).parameters.values())[1:]
    required = sum(parameter.default is Parameter.empty for parameter in parameters)
    names, arguments = [], []
    for at, name in enumerate(parameter.name for parameter in parameters):
        names.append((_RENAMED if at else _RENAMED_FIRST).get(name, name))
        types = frozenset(get_origin(kind) or kind for kind in alternatives(hints[name]))
        several = any(_is_collection(kind) for kind in types)
        arguments.append(_Argument(name, at < required or name in _TERMS, types, several))
    for shape in shapes_of(hints["return"]):
        name = f"{method}_of" if method in VIEWS else method
        function = Function(name, tuple(names), required, shape.columns, _SHOWN.get(name))
        defaults = {} if shape.columns else _SCALAR_DEFAULTS.get(method, {})
        yield Query(function, method, tuple(arguments), shape, defaults)


def _is_collection(kind: Any) -> bool:
    return isinstance(kind, type) and kind is not str and issubclass(kind, Iterable)


def _read(value: Any, argument: _Argument, terms: Container[str]) -> Any:
    """An SQL value as the method takes it. The command line gives even numbers as text."""
    types = argument.types
    if not isinstance(value, str):
        if bool in types:
            return bool(value)
        if int in types or float in types:
            return value
        value = str(value)
    if argument.several:
        if value.startswith(('["', "[[", "[]")) and value not in terms:
            try:
                return orjson.loads(value)
            except orjson.JSONDecodeError as error:
                raise InputError(f"{value} is not a JSON array of terms: {error}.") from None
        return value if str in types else [value]
    if bool in types:
        if value not in ("0", "1"):
            raise InputError(f"{argument.name} is 0 or 1, not {value!r}.")
        return value == "1"
    if int in types or float in types:
        with suppress(ValueError):
            return int(value) if int in types else float(value)
        if str not in types:
            kind = "a whole number" if int in types else "a number"
            raise InputError(f"{argument.name} must be {kind}, not {value!r}.")
    return value


def _asks_nothing(name: str, value: object) -> bool:
    """Whether a value is blank, or can't be the term that it should be."""
    if not isinstance(value, str):
        return value == []
    try:
        return not (spelling(value) if name in _TERMS else value.strip())
    except InputError:
        return True

"""The methods that SQL and HTTP offer too. Both follow from a method's signature and docstring.

None may take a file path or SQL, since a server offers them all.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from inspect import signature
from typing import Any, NamedTuple, TypeVar, cast

import orjson

from nearword.models.errors import InputError
from nearword.models.results import Change
from nearword.models.team import Call

Method = TypeVar("Method", bound=Callable[..., Any])


class Operation(NamedTuple):
    method: Callable[..., Any]
    edits: bool


OPERATIONS: dict[str, Operation] = {}  # By name, once `Store` is imported.

_noting: ContextVar[tuple[object, Any]] = ContextVar("noting", default=(None, None))


def query(method: Method) -> Method:
    """Declare a method that only reads."""
    OPERATIONS[method.__name__] = Operation(method, edits=False)
    return method


def edit(method: Method) -> Method:
    """Declare a method that changes the dictionary, and returns a `Change`."""

    @wraps(method)
    def made_or_noted(store: object, /, *positional: Any, **named: Any) -> Any:
        noting, calls = _noting.get()
        if noting is not store:
            return method(store, *positional, **named)
        signature(method).bind(store, *positional, **named)
        arguments = dict(zip(list(signature(method).parameters)[1:], positional, strict=False))
        calls.append(Call(method.__name__, _as_json(arguments | named)))
        return Change()

    OPERATIONS[method.__name__] = Operation(made_or_noted, edits=True)
    return cast(Method, made_or_noted)


@contextmanager
def noted(store: object) -> Iterator[list[Call]]:
    """In the block, the store's edits are added to the list in place of being made."""
    calls: list[Call] = []
    outside = _noting.set((store, calls))
    try:
        yield calls
    finally:
        _noting.reset(outside)


def _as_json(arguments: dict[str, Any]) -> Any:
    try:
        return orjson.loads(orjson.dumps(arguments, list, orjson.OPT_SERIALIZE_NUMPY))
    except TypeError:
        raise InputError(f"A request holds text, numbers and lists, not {arguments!r}.") from None

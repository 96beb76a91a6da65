"""The methods that SQL and HTTP offer too. Both follow from a method's signature and docstring.

None may take a file path or SQL, since a server offers them all.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])


class Operation(NamedTuple):
    method: Callable[..., Any]
    edits: bool


OPERATIONS: dict[str, Operation] = {}  # By name, once `Store` is imported.


def query(method: Method) -> Method:
    """Declare a method that only reads."""
    OPERATIONS[method.__name__] = Operation(method, edits=False)
    return method


def edit(method: Method) -> Method:
    """Declare a method that changes the dictionary, and returns a `Change`."""
    OPERATIONS[method.__name__] = Operation(method, edits=True)
    return method

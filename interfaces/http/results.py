"""Results as JSON, and their types as the OpenAPI description gives them."""

from dataclasses import fields, is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np
import orjson
from numpy.typing import NDArray
from pydantic import create_model
from starlette.responses import Response

T = TypeVar("T")


def encoded(result: object) -> bytes:
    """An array becomes a list, NaN `null`, and a named tuple an object."""
    return orjson.dumps(result, _plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def answer(body: bytes) -> Response:
    return Response(body, media_type="application/json")


def extended(result: Any, subclass: type[T], **more: object) -> T:
    """A result with some fields more."""
    return subclass(**{field.name: getattr(result, field.name) for field in fields(result)}, **more)


@cache
def described(hint: Any) -> Any:
    """The type of what `encoded` makes of a `hint`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if (origin or hint) in (np.ndarray, NDArray):
        return list[Any]
    if is_dataclass(hint) or hasattr(hint, "_asdict"):
        hints = get_type_hints(hint).items()
        shown: dict[str, Any] = {n: (described(h), ...) for n, h in hints if not n.startswith("_")}
        return create_model(hint.__name__, **shown)
    if origin in (Union, UnionType):
        return reduce(or_, map(described, arguments))
    if origin in (list, tuple, dict):
        return origin[tuple(map(described, arguments))]
    return hint


def _plain(value: Any) -> object:
    if not isinstance(value, np.ndarray):
        return value._asdict()
    if value.dtype.kind == "c":  # Real and imaginary parts in turn.
        return np.ascontiguousarray(value).view(value.real.dtype)
    return value.tolist()

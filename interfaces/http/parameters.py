"""A function's signature as a model of its request, so that HTTP and Python can't drift apart."""

import inspect
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import reduce
from operator import or_
from types import GenericAlias, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints
from urllib.parse import parse_qsl

from fastapi import HTTPException, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from nearword.models import limits

Parameters = dict[str, tuple[Any, Any]]  # The type and the default of each; `...` for none.

_LARGEST = 2**53 - 1  # JSON carries no more exactly.
_LEAST = {"k": 1, "limit": 1}
_MEANINGS = {
    "term": "A word or phrase",
    "k": "How many results",
    "method": "Exact profiles, or the projected vectors",
    "without": "Terms whose meanings are subtracted",
    "offset": "The cursor's place in `text`, in code points",
    "dry_run": "Say what would change, and change nothing",
    "request": "Ask an editor for this edit, and change nothing",
    "reason": "Why, for the history",
    "author": "A person's name. For an edit, only a guest gives it",
}


class Form:
    """The parameters of a request, in a JSON body or in a query string."""

    def __init__(self, name: str, parameters: Parameters, *, as_body: bool) -> None:
        fields: dict[str, Any] = {
            name: (
                _carried(name, hint, as_body=as_body),
                Field(default, description=_MEANINGS.get(name)),
            )
            for name, (hint, default) in parameters.items()
        }
        # A query string is all text, so its numbers have to be converted. JSON's are not.
        config = ConfigDict(extra="forbid", strict=as_body, allow_inf_nan=False)
        self.model: type[BaseModel] = create_model(
            name.title().replace("_", "") + "Arguments", __config__=config, **fields
        )
        self.as_body = as_body
        self._lists = {name for name, (hint, _) in fields.items() if get_origin(hint) is list}

    async def read(self, request: Request) -> dict[str, Any]:
        """The arguments that the request gives."""
        if self.as_body:
            return self.parsed(await _json_body(request))
        return _given(self.model.model_validate(self._query(request)))

    def parsed(self, json: bytes) -> dict[str, Any]:
        return _given(self.model.model_validate_json(json))

    def _query(self, request: Request) -> dict[str, Any]:
        try:
            pairs = parse_qsl(request.scope["query_string"].decode(), True, errors="strict")
        except UnicodeDecodeError:
            raise HTTPException(422, "The query string is not UTF-8.") from None
        given: dict[str, Any] = {}
        for name, value in pairs:
            if name in self._lists:
                given.setdefault(name, []).append(value)
            elif name in given:
                raise HTTPException(422, f"{name} is given twice, but takes one value.")
            else:
                given[name] = value
        return given


def parameters_of(function: Callable[..., Any]) -> Parameters:
    """Those after the store itself."""
    return {name: (hint, default) for name, hint, default in _parameters(function)}


def fit_a_url(parameters: Parameters) -> bool:
    """Whether a query string can hold them: it is too short for a text, and has no nested lists."""
    carried = (_carried(name, hint, as_body=False) for name, (hint, _) in parameters.items())
    nested = any(get_origin(hint) is list and hint != list[str] for hint in carried)
    return not nested and "text" not in parameters


async def chunks(request: Request, content_type: str, most: int) -> AsyncIterator[bytes]:
    """The body, which must be of this type and have at most so many bytes."""
    # A form on another site can post a few other types without the browser asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != content_type:
        raise HTTPException(415, f"Send the body with `Content-Type: {content_type}`.")
    declared, received = int(request.headers.get("content-length", 0)), 0
    async for chunk in request.stream():
        received += len(chunk)
        if max(declared, received) > most:
            raise HTTPException(413, f"The limit on this request is {most:,} bytes.")
        yield chunk


def _given(model: BaseModel) -> dict[str, Any]:
    return {name: getattr(model, name) for name in model.model_fields_set}


async def _json_body(request: Request) -> bytes:
    if request.scope["query_string"]:  # Or `?dry_run=true` would be a real edit.
        raise HTTPException(422, "This endpoint takes its parameters in the body, not in the URL.")
    body = chunks(request, "application/json", limits.REQUEST_BYTES)
    return b"".join([chunk async for chunk in body])


def _parameters(function: Callable[..., Any]) -> Iterator[tuple[str, Any, Any]]:
    hints = get_type_hints(function)
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        if parameter.kind is parameter.VAR_KEYWORD:  # `Unpack` of a TypedDict.
            for key, hint in get_type_hints(get_args(hints[name])[0]).items():
                yield key, hint, None
        else:
            default = parameter.default
            yield name, hints[name], ... if default is parameter.empty else default


def _carried(name: str, hint: Any, *, as_body: bool) -> Any:
    """The type that stands for `hint`. A query string has no null, and no choice of types."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    carried = [_option(name, option) for option in options if option is not date]
    if as_body:
        return reduce(or_, carried)
    lists = [option for option in carried if get_origin(option) is list]
    return lists[0] if lists else str if str in carried else carried[0]


def _option(name: str, hint: Any) -> Any:
    if get_origin(hint) in (Iterable, Sequence, Collection, list):
        return GenericAlias(list, _carried(name, get_args(hint)[0], as_body=True))
    if hint is int:
        return Annotated[int, Field(ge=_LEAST.get(name, 0), le=_LARGEST), BeforeValidator(_whole)]
    return hint


def _whole(value: object) -> object:
    """To JSON, 3.0 is an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value

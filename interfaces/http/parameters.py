"""A function's signature as a model of its request, so that HTTP and Python can't drift apart."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from nearword.store.editing.drift import Moment

_LARGEST = 2**53 - 1  # JSON carries no more exactly.
_LEAST = {"k": 1, "limit": 1}
_MEANINGS = {
    "term": "A word or phrase",
    "k": "How many results",
    "method": "Exact profiles, or the projected vectors",
    "without": "Terms whose meanings are subtracted",
    "offset": "The cursor's place in `text`, in code points",
    "dry_run": "Say what would change, and change nothing",
}


def model_of(function: Callable[..., Any], *, as_body: bool, **more: Any) -> type[BaseModel]:
    """The parameters after the store itself. `more` adds some, each as a type and a default."""
    given = {name: (hint, default) for name, hint, default in _parameters(function)} | more
    fields: dict[str, Any] = {
        name: (
            _carried(name, hint, nullable=as_body),
            Field(default, description=_MEANINGS.get(name)),
        )
        for name, (hint, default) in given.items()
    }
    # A query string is all text, so its numbers have to be converted. JSON's are not.
    config = ConfigDict(extra="forbid", strict=as_body, allow_inf_nan=False)
    return create_model(function.__name__.title().replace("_", ""), __config__=config, **fields)


def repeatable(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(name for name, f in model.model_fields.items() if f.annotation == list[str])


def _parameters(function: Callable[..., Any]) -> Iterator[tuple[str, Any, Any]]:
    hints = get_type_hints(function)
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        if parameter.kind is parameter.VAR_KEYWORD:  # `Unpack` of a TypedDict.
            for key, hint in get_type_hints(get_args(hints[name])[0]).items():
                yield key, hint, None
        else:
            default = parameter.default
            yield name, hints[name], ... if default is parameter.empty else default


def _carried(name: str, hint: Any, *, nullable: bool) -> Any:
    """The type that stands for `hint` in a request. A query string has no null."""
    options = get_args(hint)
    if Iterable[str] in (hint, *options):
        return list[str]
    if hint == Moment | None:
        return str
    if type(None) in options:
        plain = _carried(name, options[0], nullable=False)
        return plain | None if nullable else plain
    if hint is int:
        return Annotated[int, Field(ge=_LEAST.get(name, 0), le=_LARGEST), BeforeValidator(_whole)]
    return hint


def _whole(value: object) -> object:
    """To JSON, 3.0 is an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value

"""What the API offers: each operation of the store, under its name and with its parameters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import wraps
from typing import Any

from nearword.interfaces.drawing import svg
from nearword.models.maps import Map
from nearword.models.results import Info
from nearword.store.api.operations import OPERATIONS, Operation
from nearword.store.store import Store

Function = Callable[..., Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnMap(Map):
    svg: str


def _drawn(store: Store, map: Map) -> DrawnMap:
    return DrawnMap(**{field.name: getattr(map, field.name) for field in fields(map)}, svg=svg(map))


def _without_folder(store: Store, info: Info) -> Info:
    return replace(info, path=store.path.name)


# The results that HTTP gives in another form than Python does.
_ADAPTERS: dict[str, Function] = {"map": _drawn, "info": _without_folder}


def operations() -> Iterator[Operation]:
    for name, operation in OPERATIONS.items():
        adapter = _ADAPTERS.get(name)
        yield operation._replace(method=_then(operation.method, adapter)) if adapter else operation


def _then(method: Function, adapter: Function) -> Function:
    @wraps(method)
    def adapted(store: Store, **arguments: Any) -> object:
        return adapter(store, method(store, **arguments))

    adapted.__annotations__ = method.__annotations__ | {"return": adapter.__annotations__["return"]}
    return adapted

"""An endpoint for each query of the store, under its name and with its parameters."""

from collections.abc import Callable, Sized
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_type_hints

from fastapi import Request, Response

from nearword.interfaces.drawing import svg
from nearword.interfaces.http.parameters import fit_a_url, parameters_of
from nearword.interfaces.http.policy import RESULTS
from nearword.interfaces.http.results import answer, encoded, extended
from nearword.interfaces.http.routes import Api, departure, subject_of
from nearword.models import limits
from nearword.models.errors import LimitError
from nearword.models.history import MEGABYTES
from nearword.models.maps import Map
from nearword.models.results import Info
from nearword.store.api.operations import OPERATIONS


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnMap(Map):
    svg: str


def _drawn(map: Map) -> DrawnMap:
    return extended(map, DrawnMap, svg=svg(map))


def _without_folder(info: Info) -> Info:
    return replace(info, path=Path(info.path).name)


# The results that HTTP gives in another form than Python does.
_ADAPTERS: dict[str, Callable[[Any], object]] = {"map": _drawn, "info": _without_folder}


def add_queries(api: Api) -> None:
    for name, operation in OPERATIONS.items():
        if not operation.edits:
            _add(api, name, operation.method)


def _add(api: Api, name: str, method: Callable[..., Any]) -> None:
    adapter, parameters = _ADAPTERS.get(name), parameters_of(method)

    async def respond(request: Request, arguments: dict[str, Any]) -> Response:
        _refuse_excess(**arguments)

        def ask() -> bytes:
            result = method(api.store, **arguments)
            return encoded(adapter(result) if adapter else result)

        return answer(await api.workers.read(ask, departure(request)))

    api.add(
        "GET" if fit_a_url(parameters) else "POST",
        name,
        parameters,
        respond,
        result=get_type_hints(adapter or method)["return"],
        subject=subject_of(method),
        about=method,
    )


def _refuse_excess(terms: Sized = (), k: int = 1, megabytes: int = 0, **_: object) -> None:
    """In Python, a query may ask about a whole dictionary. As JSON, that could be gigabytes."""
    if megabytes > MEGABYTES:
        raise LimitError(f"Over HTTP, the limit on megabytes is {MEGABYTES}.")
    if len(terms) > limits.QUERY_TERMS or len(terms) * k > RESULTS:
        raise LimitError(
            f"Over HTTP, the limit is {limits.QUERY_TERMS:,} terms in a query, and {RESULTS:,} "
            "results for them all. Ask in parts."
        )

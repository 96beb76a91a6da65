"""From a request to a call of the store, and from its result to JSON."""

import inspect
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Coroutine
from functools import cache, partial
from typing import Annotated, Any, get_type_hints

from fastapi import Body, FastAPI, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute

from nearword.interfaces.http import endpoints
from nearword.interfaces.http.endpoints import Function
from nearword.interfaces.http.errors import refusal
from nearword.interfaces.http.parameters import Form, Parameters, fit_a_url, parameters_of
from nearword.interfaces.http.results import answer, described, encoded
from nearword.interfaces.http.workers import Workers
from nearword.store.store import Store

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
Perform = Callable[[Function, dict[str, Any]], Awaitable[bytes]]


class _Route(APIRoute):
    """FastAPI describes the endpoint by its signature, but hands it the request unread.

    FastAPI's own checks go field by field, in and out, and would take longer than most queries.
    """

    def get_route_handler(self) -> Handler:
        return self.endpoint


def add_routes(app: FastAPI, store: Store, workers: Workers, *, read_only: bool) -> None:
    def ask(function: Function, arguments: dict[str, Any]) -> Awaitable[bytes]:
        return workers.read(lambda: encoded(function(store, **arguments)))

    def edit(function: Function, arguments: dict[str, Any]) -> Awaitable[bytes]:
        if read_only:
            raise HTTPException(403, "This server is read-only.")
        return workers.write(partial(_edited, store, function, **arguments))

    for operation in endpoints.operations():
        function, parameters = operation.method, parameters_of(operation.method)
        if operation.edits:
            _add(app, "POST", function, parameters | {"dry_run": (bool, False)}, edit)
        else:
            _add(app, "GET" if fit_a_url(parameters) else "POST", function, parameters, ask)


def _edited(store: Store, function: Function, dry_run: bool = False, **arguments: Any) -> bytes:
    if not dry_run:
        return encoded(function(store, **arguments))
    with store.batch(dry_run=True) as batch:
        function(store, **arguments)
    return encoded(batch.change)


def _add(
    app: FastAPI, method: str, function: Function, parameters: Parameters, perform: Perform
) -> None:
    @cache
    def form(method: str) -> Form:
        return Form(function.__name__, parameters, as_body=method == "POST")

    async def endpoint(request: Request) -> Response:
        arguments = await form(request.method).read(request)
        try:
            return answer(await perform(function, arguments))
        except CancelledError:  # Only the end of the server cancels a request.
            return refusal(503, "The server is stopping. `history` shows which edits were made.")

    endpoint.__signature__ = _signature(form(method))  # type: ignore[attr-defined]
    app.router.add_api_route(
        f"/api/{function.__name__}",
        endpoint,
        methods=[method],
        name=function.__name__,
        operation_id=function.__name__,
        description=inspect.getdoc(function),
        tags=[function.__qualname__.partition(".")[0]],
        response_model=described(get_type_hints(function)["return"]),
        route_class_override=_Route,
    )


def _signature(form: Form) -> inspect.Signature:
    annotation = Annotated[form.model, Body() if form.as_body else Query()]  # type: ignore[name-defined]
    parameter = inspect.Parameter("given", inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
    return inspect.Signature([parameter] if form.model.model_fields else [])

"""From a request to a call of the store, and from its result to JSON."""

import inspect
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Annotated, Any, get_type_hints
from urllib.parse import parse_qsl

import orjson
from fastapi import Body, FastAPI, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel

from nearword.interfaces.http import endpoints
from nearword.interfaces.http.endpoints import Function
from nearword.interfaces.http.errors import refusal
from nearword.interfaces.http.parameters import model_of, repeatable
from nearword.interfaces.http.workers import Workers
from nearword.models import limits
from nearword.store.sqlite.locks import JOURNAL_MODE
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
    async def ask(function: Function, arguments: dict[str, Any]) -> bytes:
        if function is Store.neighbors and _is_plain(**arguments):
            return orjson.dumps(function(store, **arguments))
        return await workers.read(lambda: orjson.dumps(function(store, **arguments)))

    def edit(function: Function, arguments: dict[str, Any]) -> Awaitable[bytes]:
        if read_only:
            raise HTTPException(403, "This server is read-only.")
        return workers.write(partial(_edited, store, function, **arguments))

    for subject, functions in endpoints.QUERIES.items():
        for function in functions:
            _add(app, "GET", function, subject, ask)
    for function in endpoints.DOCUMENT_QUERIES:
        _add(app, "POST", function, "Writing", ask)
    for function in endpoints.EDITS:
        _add(app, "POST", function, "Edits", edit, dry_run=(bool, False))


def _is_plain(term: list[str], k: int = 20, **options: Any) -> bool:
    """Whether a query for neighbours takes less time than handing it to a thread would.

    Without a write-ahead log it might have to wait for a writer.
    """
    return len(term) == 1 and k <= 100 and not options and JOURNAL_MODE == "wal"


def _edited(store: Store, function: Function, dry_run: bool = False, **arguments: Any) -> bytes:
    if not dry_run:
        return orjson.dumps(function(store, **arguments))
    with store.batch(dry_run=True) as batch:
        function(store, **arguments)
    return orjson.dumps(batch.change)


def _add(
    app: FastAPI, method: str, function: Function, subject: str, perform: Perform, **more: Any
) -> None:
    as_body = method == "POST"
    model = model_of(function, as_body=as_body, **more)
    lists = repeatable(model)

    async def endpoint(request: Request) -> Response:
        if as_body:
            given = model.model_validate_json(await _body(request))
        else:
            given = model.model_validate(_query(request, lists))
        arguments = {name: getattr(given, name) for name in given.model_fields_set}
        try:
            return Response(await perform(function, arguments), media_type="application/json")
        except CancelledError:  # Only the end of the server cancels a request.
            return refusal(503, "The server is stopping. `history` shows which edits were made.")

    endpoint.__signature__ = _signature(model, as_body)  # type: ignore[attr-defined]
    app.router.add_api_route(
        f"/api/{function.__name__}",
        endpoint,
        methods=[method],
        name=function.__name__,
        operation_id=function.__name__,
        description=inspect.getdoc(function),
        tags=[subject],
        response_model=get_type_hints(function)["return"],
        route_class_override=_Route,
    )


def _signature(model: type[BaseModel], as_body: bool) -> inspect.Signature:
    annotation = Annotated[model, Body() if as_body else Query()]  # type: ignore[valid-type]
    parameter = inspect.Parameter("given", inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
    return inspect.Signature([parameter] if model.model_fields else [])


def _query(request: Request, lists: frozenset[str]) -> dict[str, Any]:
    try:
        pairs = parse_qsl(request.scope["query_string"].decode(), True, errors="strict")
    except UnicodeDecodeError:
        raise HTTPException(422, "The query string is not UTF-8.") from None
    given: dict[str, Any] = {}
    for name, value in pairs:
        if name in lists:
            given.setdefault(name, []).append(value)
        elif name in given:
            raise HTTPException(422, f"{name} is given twice, but takes one value.")
        else:
            given[name] = value
    return given


async def _body(request: Request) -> bytearray:
    # A form on another site can post other types without the browser asking first.
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind != "application/json":
        raise HTTPException(415, "Send the body with `Content-Type: application/json`.")
    if request.scope["query_string"]:  # Or `?dry_run=true` would be a real edit.
        raise HTTPException(422, "This endpoint takes its parameters in the body, not in the URL.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            raise HTTPException(413, f"The limit on a request is {limits.REQUEST_BYTES:,} bytes.")
    return body

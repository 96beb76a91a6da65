"""How an endpoint is added: its request is read by a `Form`, and described to FastAPI."""

import inspect
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import Body, FastAPI, Query, Request, Response
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope

from nearword.interfaces.http.callers import Callers
from nearword.interfaces.http.errors import refusal
from nearword.interfaces.http.parameters import Form, Parameters
from nearword.interfaces.http.results import described
from nearword.interfaces.http.workers import Departure, Workers
from nearword.store.store import Store

Respond = Callable[[Request, dict[str, Any]], Awaitable[Response]]  # Takes the arguments too.


class _Route(APIRoute):
    """FastAPI describes the endpoint by its signature, but hands it the request unread.

    FastAPI's own checks go field by field, in and out, and would take longer than most queries.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        """A request tries each route in turn, and a comparison is quicker than a pattern."""
        return super().matches(scope) if scope["path"] == self.path else (Match.NONE, {})


@dataclass(frozen=True)
class Api:
    """What the endpoints share."""

    app: FastAPI
    store: Store
    workers: Workers
    callers: Callers

    def add(
        self,
        method: str,
        name: str,
        parameters: Parameters,
        respond: Respond,
        *,
        result: Any,
        subject: str,
        about: object = None,
        as_body: bool | None = None,
        **description: Any,
    ) -> None:
        """The docstring of `about`, or of `respond`, describes it. A POST has a JSON body."""
        form = Form(name, parameters, as_body=method == "POST" if as_body is None else as_body)

        async def endpoint(request: Request) -> Response:
            try:
                return await respond(request, await form.read(request))
            except CancelledError:  # Only the end of the server cancels a request.
                return refusal(
                    503, "The server is stopping. `history` shows which edits were made."
                )

        endpoint.__signature__ = _signature(form)  # type: ignore[attr-defined]
        self.app.router.add_api_route(
            f"/api/{name}",
            endpoint,
            methods=[method],
            name=name,
            operation_id=name,
            description=inspect.getdoc(about or respond),
            tags=[subject],
            response_model=described(result),
            route_class_override=_Route,
            **description,
        )


def subject_of(method: Callable[..., Any]) -> str:
    """The name of the method's own class."""
    return method.__qualname__.partition(".")[0]


def departure(request: Request) -> Departure:
    """For a request whose body has been read."""
    return partial(_until_gone, request)


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _signature(form: Form) -> inspect.Signature:
    annotation = Annotated[form.model, Body() if form.as_body else Query()]  # type: ignore[name-defined]
    parameter = inspect.Parameter("given", inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
    return inspect.Signature([parameter] if form.model.model_fields else [])

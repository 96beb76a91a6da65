"""The ASGI application: the API under /api/, and the page."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from nearword.interfaces.http import errors
from nearword.interfaces.http.events import add_events
from nearword.interfaces.http.guard import Guard, Policy
from nearword.interfaces.http.routes import add_routes
from nearword.interfaces.http.workers import Workers
from nearword.models.errors import NearwordError
from nearword.store.store import Store

_PAGE = Path(__file__).with_name("page")
# Not `mimetypes`, which on Windows can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class ServerInfo:
    store: str  # The file's name.
    language: str | None
    read_only: bool
    version: str


def create_app(store: Store, policy: Policy, stopping: Callable[[], bool]) -> ASGIApp:
    """Event streams end once `stopping` says so. The application has no lifespan events."""
    app = FastAPI(
        title="Nearword",
        summary="A synonym dictionary and its semantic space",
        version=version("nearword"),
        docs_url=None,  # These two pages would load their scripts from another host.
        redoc_url=None,
        redirect_slashes=False,
        responses={
            status: {"description": meaning, "model": errors.Problem}
            for status, meaning in errors.MEANINGS.items()
        },
    )
    workers = Workers()

    @app.get("/api/ping", tags=["Server"], operation_id="ping")
    async def ping() -> None:
        """Answers `null`, without asking the store."""

    add_routes(app, store, workers, read_only=policy.read_only)
    add_events(app, store, workers, stopping)

    @app.get("/api/server", tags=["Server"], operation_id="server")
    def server() -> ServerInfo:
        return ServerInfo(store.path.name, store.language, policy.read_only, app.version)

    _add_page(app)
    _add_refusals(app, store)
    if policy.token:
        _describe_token(app)
    guarded = Guard(app, policy)
    if not policy.origins:
        return guarded
    # Outside the guard, since a browser's preflight request carries no token.
    return CORSMiddleware(
        guarded,
        allow_origins=policy.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Last-Event-ID"],
        allow_private_network=True,
    )


def _add_page(app: FastAPI) -> None:
    for file in _PAGE.rglob("*"):
        if file.suffix in _TYPES:

            def page(_: Request, file: Path = file) -> Response:
                return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

            name = file.relative_to(_PAGE).as_posix()
            path = "/" if name == "index.html" else f"/page/{name}"
            app.add_route(path, page, include_in_schema=False)


def _add_refusals(app: FastAPI, store: Store) -> None:
    @app.exception_handler(NearwordError)
    async def failed(_: Request, error: NearwordError) -> Response:
        return errors.failure(error, store.path)

    @app.exception_handler(ValidationError)
    @app.exception_handler(RequestValidationError)
    async def mismatched(_: Request, error: ValidationError | RequestValidationError) -> Response:
        return errors.mismatch(error.errors())

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        detail = {
            404: "No such endpoint. /openapi.json lists them.",
            405: f"This endpoint doesn't take {request.method}. See /openapi.json.",
        }.get(error.status_code, error.detail)
        return errors.refusal(error.status_code, detail, headers=error.headers)

    @app.exception_handler(ClientDisconnect)
    async def left(_: Request, error: ClientDisconnect) -> Response:
        return errors.refusal(400, "The body was cut short.")


def _describe_token(app: FastAPI) -> None:
    description: dict[str, Any] = app.openapi()
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    description["security"] = [{"token": []}]

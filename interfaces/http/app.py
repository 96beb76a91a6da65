"""The ASGI application: the API under /api/, and the page."""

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
from nearword.interfaces.http.callers import Callers
from nearword.interfaces.http.edits import add_edits
from nearword.interfaces.http.events import add_events
from nearword.interfaces.http.files import add_files
from nearword.interfaces.http.guard import Guard
from nearword.interfaces.http.policy import Policy
from nearword.interfaces.http.queries import add_queries
from nearword.interfaces.http.routes import Api
from nearword.interfaces.http.workers import Workers
from nearword.models.errors import NearwordError
from nearword.models.team import Role
from nearword.store.queries.file_formats import EXPORTED, IMPORTED, FileFormat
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
    version: str
    read_only: bool
    public: bool
    author: str | None  # The caller, or None for a guest.
    role: Role
    import_formats: tuple[FileFormat, ...] = tuple(IMPORTED.values())
    export_formats: tuple[FileFormat, ...] = tuple(EXPORTED.values())


def create_app(store: Store, policy: Policy, workers: Workers) -> ASGIApp:
    """The application has no lifespan events."""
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
    api = Api(app, store, workers, Callers(store, policy, workers))

    @app.get("/api/ping", tags=["Server"], operation_id="ping")
    async def ping() -> None:
        """Answers `null`, without asking the store."""

    @app.get("/api/server", tags=["Server"], operation_id="server")
    def server(request: Request) -> ServerInfo:
        """What is served, who the caller is, and what they may do."""
        caller, name, language = request.scope["caller"], store.path.name, store.language
        return ServerInfo(
            name, language, app.version, policy.read_only, policy.public, caller.name, caller.role
        )

    for add in (add_queries, add_edits, add_files, add_events):
        add(api)
    _add_page(app)
    _add_refusals(app, store)
    _describe_token(app, policy)
    guarded = Guard(app, policy.origins, api.callers, store.path)
    if not policy.origins:
        return guarded
    # Outside the guard, since a browser's preflight request carries no token.
    return CORSMiddleware(
        guarded,
        allow_origins=policy.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Last-Event-ID"],
        expose_headers=["Content-Disposition", "Nearword-Left-Out", "Retry-After"],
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
        return errors.refusal(422, errors.causes(error.errors()))

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        detail = {
            404: "No such endpoint. /openapi.json lists them.",
            405: f"This endpoint doesn't take {request.method}. See /openapi.json.",
        }.get(error.status_code, error.detail)
        return errors.refusal(error.status_code, detail, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def left(_: Request, error: ClientDisconnect) -> Response:
        return errors.refusal(400, "The body was cut short.")


def _describe_token(app: FastAPI, policy: Policy) -> None:
    describe = app.openapi  # It takes a second, so it waits until it is asked for.

    def with_token() -> dict[str, Any]:
        description = describe()
        description["components"]["securitySchemes"] = {
            "token": {"type": "http", "scheme": "bearer"}
        }
        description["security"] = [{"token": []}, {}] if policy.public else [{"token": []}]
        return description

    app.openapi = with_token  # type: ignore[method-assign]

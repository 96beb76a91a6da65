"""Who may ask. A web site that is open in the user's browser must neither read nor edit."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nearword.interfaces.http.callers import Callers
from nearword.interfaces.http.errors import failure, refusal
from nearword.models.errors import NearwordError

_ALWAYS = [
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_FOR_DATA = [*_ALWAYS, (b"cache-control", b"no-store")]
_FOR_THE_PAGE = [
    *_ALWAYS,
    (b"cache-control", b"no-cache"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-frame-options", b"DENY"),
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
]


class Guard:
    """ASGI middleware. All under /api/ is data, and the rest is the page, which holds none."""

    def __init__(
        self, app: ASGIApp, origins: tuple[str, ...], callers: Callers, store: Path
    ) -> None:
        self._app, self._origins, self._callers, self._store = app, origins, callers, store

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        data = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *(_FOR_DATA if data else _FOR_THE_PAGE)]
            await send(message)

        respond, headers = self._app, dict(scope["headers"])
        try:
            self._refuse_other_sites(headers, data)
            if data:
                await self._callers.admit(scope, headers.get(b"authorization"))
        except HTTPException as error:
            respond = refusal(error.status_code, error.detail, error.headers)
        except NearwordError as error:
            respond = failure(error, self._store)
        await respond(scope, receive, send_with_headers)

    def _refuse_other_sites(self, headers: dict[bytes, bytes], data: bool) -> None:
        """`Host` may be any name: a site can point its own here, but it can't learn a token."""
        if b"origin" in headers:
            origin, host = (
                headers.get(h, b"").decode("latin-1").lower() for h in (b"origin", b"host")
            )
            if origin not in (f"http://{host}", f"https://{host}", *self._origins):
                raise HTTPException(
                    403, f"The origin {origin!r} is not allowed. See --allow-origin."
                )
        # Images, scripts and frames are fetched without an origin. A link to the page is fine.
        elif headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin") and (
            data or headers.get(b"sec-fetch-dest") != b"document"
        ):
            raise HTTPException(403, "Requests from other sites are not allowed.")

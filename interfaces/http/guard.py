"""Who may ask. A web site that is open in the user's browser must neither read nor edit."""

import re
from dataclasses import dataclass
from secrets import compare_digest

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nearword.interfaces.http.errors import refusal
from nearword.models.errors import InputError

# Names that no DNS record can point elsewhere. Any port, so that tunnels work.
_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?")
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d+)?")
_USUAL_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")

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


@dataclass(frozen=True)
class Policy:
    token: str | None = None
    origins: tuple[str, ...] = ()  # As `checked_origin` gives them.
    read_only: bool = False

    def __post_init__(self) -> None:
        if self.token is not None and not re.fullmatch("[!-~]+", self.token):
            raise InputError("A token is made of ASCII letters, digits and signs, with no spaces.")


def checked_origin(text: str) -> str:
    """An origin as a browser would send it."""
    origin = _USUAL_PORT.sub(r"\1\2", text.strip().lower().removesuffix("/"))
    if not _ORIGIN.fullmatch(origin):
        raise InputError(
            f"{text!r} is not an origin. Give one scheme and host, such as app://obsidian.md or "
            "http://localhost:3000."
        )
    return origin


class Guard:
    """ASGI middleware. All under /api/ is data, and the rest is the page, which holds none."""

    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy = app, policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        data = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *(_FOR_DATA if data else _FOR_THE_PAGE)]
            await send(message)

        await (self._refusal(scope, data) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope, data: bool) -> Response | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        policy, host = self._policy, headers.get(b"host", b"").decode("latin-1").lower()
        # A site can point its own name at this address, but it can't learn a token.
        if not policy.token and not _LOOPBACK.fullmatch(host):
            return refusal(
                403, f"The host {host!r} is not this machine. Use localhost, or set a token."
            )
        if b"origin" in headers:
            origin = headers[b"origin"].decode("latin-1").lower()
            if origin not in (f"http://{host}", f"https://{host}", *policy.origins):
                return refusal(403, f"The origin {origin!r} is not allowed. See --allow-origin.")
        # Images, scripts and frames are fetched without an origin. A link to the page is fine.
        elif headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin") and (
            data or headers.get(b"sec-fetch-dest") != b"document"
        ):
            return refusal(403, "Requests from other sites are not allowed.")
        if policy.token and data:
            scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
            if not (scheme.lower() == b"bearer" and compare_digest(token, policy.token.encode())):
                detail = "This server needs its token: send `Authorization: Bearer TOKEN`."
                return refusal(401, detail, headers={"WWW-Authenticate": "Bearer"})
        return None

"""Who is asking, what they may do, and how often."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from ipaddress import IPv6Address, ip_address
from math import ceil
from secrets import compare_digest

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Scope

from nearword.interfaces.http.policy import GUEST_READS, GUEST_REQUESTS, Policy
from nearword.interfaces.http.workers import Workers
from nearword.models.team import ROLES, Role
from nearword.store.store import Store

_UNCOUNTED = {"/api/ping", "/api/state"}  # An open page asks all the time, and they cost nothing.
_REFUSALS = {
    "reader": "This token may only read.",
    "requester": "Only an editor may do this. An edit can be asked for, with `request: true`.",
}


@dataclass(frozen=True, slots=True)
class Caller:
    name: str | None  # None for a guest, who has no token.
    role: Role


class Callers:
    def __init__(self, store: Store, policy: Policy, workers: Workers) -> None:
        self._store, self._policy, self._workers = store, policy, workers
        self._reads = _Rate(GUEST_READS, "calls")
        self._requests = _Rate(GUEST_REQUESTS, "requests, dry runs and downloads")

    async def admit(self, scope: Scope, authorization: bytes | None) -> None:
        """Put the caller in the scope, or refuse."""
        scope["caller"] = caller = await self.identify(authorization)
        if caller.name is None and scope["path"] not in _UNCOUNTED:
            self._reads.count(scope)

    async def identify(self, authorization: bytes | None) -> Caller:
        policy = self._policy
        scheme, _, secret = (authorization or b"").partition(b" ")
        if scheme.lower() != b"bearer":  # A proxy may pass on a password of its own.
            if not policy.public:
                raise _unknown("This server needs a token: send `Authorization: Bearer TOKEN`.")
            name, role = None, ROLES[1]
        elif policy.token and compare_digest(secret.strip(), policy.token.encode()):
            name, role = policy.author, "editor"
        else:  # Read each time, so that revoking a token ends it at once.
            find = partial(self._store.find_token, secret.strip().decode("latin-1"))
            if not (token := await self._workers.read(find, asyncio.Event().wait)):
                raise _unknown("This token is wrong, or was revoked.")
            name, role = token.name, token.role
        return Caller(name, "reader" if policy.read_only else role)

    def require(self, request: Request, role: Role) -> Caller:
        """The caller of something that costs more than a query, if their role allows it."""
        caller: Caller = request.scope["caller"]
        if ROLES.index(caller.role) < ROLES.index(role):
            read_only = self._policy.read_only
            detail = "This server is read-only." if read_only else _REFUSALS[caller.role]
            raise HTTPException(403, detail)
        if caller.name is None:
            self._requests.count(request.scope)
        return caller


class _Rate:
    """So many a minute from each address."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._counts: Counter[object] = Counter()
        self._renewal = 0.0

    def count(self, scope: Scope) -> None:
        if (now := time.monotonic()) >= self._renewal:
            self._counts, self._renewal = Counter(), now + 60
        self._counts[origin := _network(scope["client"][0] if scope["client"] else "")] += 1
        if self._counts[origin] > self._most:
            wait = ceil(self._renewal - now)
            detail = (
                f"Without a token, the limit is {self._most} {self._what} a minute. "
                f"Try again in {wait} seconds."
            )
            raise HTTPException(429, detail, {"Retry-After": str(wait)})


def _network(host: str) -> object:
    """With IPv6, one subscriber has all the addresses that share their first half."""
    try:
        address = ip_address(host)
    except ValueError:  # A proxy may forward any text.
        return None
    return (
        address.ipv4_mapped or address.packed[:8] if isinstance(address, IPv6Address) else address
    )


def _unknown(detail: str) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

"""Listening on an address, and running the application there until it is stopped."""

import signal
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from nearword.interfaces.http.app import create_app
from nearword.interfaces.http.policy import HEAD_BYTES, TRIAL_LIMIT, Policy
from nearword.interfaces.http.workers import Workers
from nearword.models.errors import InputError
from nearword.store.store import Store

_GRACE = 2  # Seconds that commits and answers get to finish, on the way out.
# A quick query needs the interpreter's lock again after each row, and waits this long for it while
# a slow one runs.
_SWITCH_INTERVAL = 0.0002


class _Protocol(HttpToolsProtocol):
    """httptools would collect the headers of a request without end."""

    _head: int | None = 0  # The bytes so far, or None while in a body.

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if (self._head or 0) > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The limit on a URL and its headers is {HEAD_BYTES:,} bytes.")

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head = 0
        super().on_message_complete()


class _Server(uvicorn.Server):
    workers: Workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.workers.stop()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, 0, socket.SOCK_STREAM)
        family, kind, protocol, _, address = found[0]
        bound = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(
            f"Can't listen on {host!r}, port {port}: {cause}. Choose another --port or --host."
        ) from None
    # asyncio turns off Nagle's algorithm, worth 40 ms an answer, only if the protocol is named.
    return socket.socket(family, kind, protocol, bound.detach())


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(store: Store, policy: Policy, listener: socket.socket) -> None:
    """It takes over the process: its signals, and how its threads take turns."""
    workers = Workers(policy.time_limit, TRIAL_LIMIT)
    config = uvicorn.Config(
        create_app(store, policy, workers),
        http=_Protocol,
        lifespan="off",
        ws="none",
        proxy_headers=bool(policy.proxies),
        forwarded_allow_ips=list(policy.proxies),
        server_header=False,
        access_log=False,  # It would hold every word that the user looks up.
        log_level="warning",
        timeout_graceful_shutdown=_GRACE,
    )
    server = _Server(config)
    server.workers = workers
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # uvicorn raises the signal again when it is done. As an exception, it lets the store close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])

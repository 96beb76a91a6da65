"""Listening on an address, and running the application there until it is stopped."""

import logging
import signal
import socket
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from nearword.interfaces.http.app import create_app
from nearword.interfaces.http.guard import Policy
from nearword.models.errors import InputError
from nearword.store.store import Store

_GRACE = 3  # Seconds that requests get to finish, on the way out.


def listen(host: str, port: int, policy: Policy) -> socket.socket:
    """A socket on the address. Only a loopback one is given without a token."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, 0, socket.SOCK_STREAM)[
            0
        ]
        if not (policy.token or ip_address(address[0]).is_loopback):
            raise InputError(
                f"Other machines could reach {host}, so it needs a token. Set NEARWORD_TOKEN to a "
                "long random string, or give --token."
            )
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
    config = uvicorn.Config(
        create_app(store, policy, lambda: server.should_exit),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        access_log=False,  # It would hold every word that the user looks up.
        log_level="warning",
        timeout_graceful_shutdown=_GRACE,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    logging.getLogger("nearword").setLevel(logging.ERROR)  # Loose matches are the client's affair.
    # uvicorn raises the signal again when it is done. As an exception, it lets the store close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])

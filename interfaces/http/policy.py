"""What a server allows, and its limits."""

import re
from dataclasses import dataclass

from nearword.models.errors import InputError

TIME_LIMIT = 30.0  # Seconds for a query, waiting included.
LOCK_TIMEOUT = 10.0  # Seconds that an edit waits for another writer.
TRIAL_LIMIT = 2.0  # Seconds of work for the request or dry run of someone who may not edit.
GUEST_READS = 600  # Each minute, from one address.
GUEST_REQUESTS = 10  # Likewise, with dry runs and downloads.
RESULTS = 1_000_000  # For all the terms of one query.
HEAD_BYTES = 65_536  # In a URL and its headers.

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d+)?")
_USUAL_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


@dataclass(frozen=True)
class Policy:
    token: str | None  # That of the person who runs the server, an editor.
    author: str  # That person's name.
    origins: tuple[str, ...] = ()  # As `checked_origin` gives them.
    proxies: tuple[str, ...] = ()  # Addresses whose X-Forwarded-For is believed.
    read_only: bool = False
    public: bool = False
    time_limit: float = TIME_LIMIT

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

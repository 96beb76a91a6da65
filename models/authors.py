"""Who made a revision, and why."""

import getpass
import os
from contextlib import suppress
from typing import TypedDict

from nearword.models.checks import checked_text
from nearword.models.errors import InputError


class Signature(TypedDict, total=False):
    """`author` defaults to NEARWORD_AUTHOR, else the login name. `history` shows both."""

    author: str | None
    reason: str | None


def author_or_default(author: str | None = None) -> str:
    if author is not None:
        if not (tidy := " ".join(checked_text(author, "An author").split())):
            raise InputError("An author's name can't be empty.")
        return tidy
    if (named := os.environ.get("NEARWORD_AUTHOR", "")).strip():
        return author_or_default(named)
    with suppress(KeyError, OSError):  # In a container, a user may have no name.
        return getpass.getuser()
    return "unknown"

"""Named tokens for the server. A secret is shown once, and only its digest is kept."""

import secrets
from datetime import UTC, datetime
from hashlib import sha256

from nearword.models.authors import author_or_default
from nearword.models.checks import checked_choice
from nearword.models.errors import ConflictError, InputError, NotFoundError, listed
from nearword.models.team import GUEST, ROLES, Role, Token
from nearword.store.editing.transaction import timestamp
from nearword.store.repository import access_tokens
from nearword.store.sqlite.connection import Connection


def new_secret() -> str:
    """Too long to guess, so a fast hash protects it. In hex, it is safe in any URL or command."""
    return secrets.token_hex(24)


def tokens(db: Connection) -> list[Token]:
    return list(map(_token, access_tokens.every(db)))


def find(db: Connection, secret: str) -> Token | None:
    row = access_tokens.with_digest(db, _digest(secret))
    return _token(row) if row else None


def add(db: Connection, name: str, role: Role) -> str:
    name, secret = author_or_default(name), new_secret()
    checked_choice(role, ROLES, "A token's role")
    if name == GUEST or name.endswith(f"({GUEST})"):
        raise InputError(f'"{GUEST}" marks those who have no token. Choose another name.')
    if any(token.name == name for token in tokens(db)):
        raise ConflictError(f'"{name}" has a token. Revoke it first, or choose another name.')
    access_tokens.add(db, name, role, timestamp(datetime.now(UTC)), _digest(secret))
    return secret


def revoke(db: Connection, name: str) -> None:
    names = [token.name for token in tokens(db)]
    if (name := author_or_default(name)) not in names:
        raise NotFoundError(f'No token for "{name}". This store has: {listed(names) or "none"}.')
    access_tokens.remove(db, name)


def _token(row: access_tokens.Row) -> Token:
    name, role, time = row
    return Token(name, role, datetime.fromisoformat(time))


def _digest(secret: str) -> bytes:
    return sha256(secret.encode(errors="replace")).digest()

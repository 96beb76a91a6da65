"""Requests: edits that are kept as calls, and made only once an editor accepts them."""

from collections.abc import Sequence
from datetime import UTC, datetime

import orjson

from nearword.engine.update.region import Region
from nearword.models import team
from nearword.models.authors import author_or_default
from nearword.models.checks import checked_choice, checked_text, checked_whole
from nearword.models.errors import ConflictError, InputError, LimitError, NotFoundError
from nearword.models.history import checked_limit
from nearword.models.team import STATES, Call, Request
from nearword.store.editing.transaction import Transaction, timestamp
from nearword.store.repository import journal, requests
from nearword.store.sqlite.connection import Connection


def listed(db: Connection, state: str, author: str | None, limit: int | None) -> list[Request]:
    checked_choice(state, (*STATES, "all"), "A request's state")
    author, most = None if author is None else author_or_default(author), checked_limit(limit) or -1
    if state == "open":
        return requests.waiting(db, author, most)
    return requests.latest(db, None if state == "all" else state, author, most)


def numbered(db: Connection, id: int) -> Request:
    found = requests.get(db, id) if 0 < (id := checked_whole(id, "A request")) < 1 << 63 else None
    if not found:
        raise NotFoundError(f"No request {id}. `requests` lists them.")
    return found


def still_open(db: Connection, id: int) -> Request:
    request = numbered(db, id)
    if request.state != "open":
        raise ConflictError(f"{request.reviewer} has already {request.state} request {id}.")
    return request


def add(
    db: Connection, calls: Sequence[Call], summary: str, author: str, reason: str | None
) -> Request:
    """Asking again for the same gives the request that is waiting."""
    edits = orjson.dumps(calls)
    if len(edits) > team.REQUEST_LENGTH:
        raise LimitError(f"The limit on the edits of a request is {team.REQUEST_LENGTH:,} bytes.")
    if same := requests.waiting_with(db, author, edits.decode()):
        return numbered(db, same)
    if requests.progress(db)[0] >= team.OPEN_REQUESTS:
        raise LimitError(
            f"{team.OPEN_REQUESTS:,} requests are waiting, which is the limit. Try again later."
        )
    return numbered(db, requests.add(db, _now(), author, reason, summary, edits.decode()))


def take_over(transaction: Transaction, request: Request) -> str:
    """Make the revision the requester's. Returns the one who accepts it."""
    if has_changed(transaction):
        raise InputError("An accepted request is a revision of its own. Accept it outside a batch.")
    reviewer, transaction.author = author_or_default(transaction.author), request.author
    transaction.sign(reason=request.reason)
    return reviewer


def accept(transaction: Transaction, request: Request, reviewer: str) -> None:
    revision = transaction.revision if has_changed(transaction) else None
    requests.close(transaction.db, request.id, "accepted", reviewer, _now(), None, revision)


def reject(db: Connection, id: int, reason: str, reviewer: str) -> Request:
    request = still_open(db, id)
    if not checked_text(reason, "A reason").strip():
        raise InputError(f"Give a reason: {request.author} will see it.")
    requests.close(db, request.id, "rejected", reviewer, _now(), reason, None)
    return numbered(db, id)


def reject_proposal(transaction: Transaction, texts: Sequence[str]) -> None:
    region, before = Region(transaction.draft, texts), transaction.draft.changes
    a, b = map(region.identity, texts)
    if a == b:
        raise InputError(f'"{texts[0]}" and "{texts[1]}" are the same term.')
    region.suppress("proposal", a, b)
    if transaction.draft.changes != before:
        transaction.record("reject_proposal", f"Rejected the proposal of {texts[0]} and {texts[1]}")


def has_changed(transaction: Transaction) -> bool:
    transaction.flush()
    return journal.has_rows(transaction.db, transaction.revision)


def _now() -> str:
    return timestamp(datetime.now(UTC))

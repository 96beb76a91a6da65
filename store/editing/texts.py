"""Which texts are learned, and under what names."""

from typing import NamedTuple

import orjson

from nearword.models.text_results import LearnedText
from nearword.store.editing.transaction import Transaction
from nearword.store.repository import texts as stored
from nearword.store.sqlite.connection import Connection

JOURNAL_KIND = "text"


class Held(NamedTuple):
    text_id: int
    place: str | None  # Stands for the path of its file.


def texts(db: Connection) -> list[LearnedText]:
    return [LearnedText(*row) for row in stored.all_learned(db)]


def held(db: Connection, name: str) -> Held | None:
    row = stored.named(db, name)
    return Held(*row) if row else None


def put(transaction: Transaction, name: str, text: Held | None) -> None:
    """Make the name stand for a stored text, or for none, in a way that `undo` can reverse."""
    from nearword.store.queries.corpus_index import follow

    db, earlier = transaction.db, held(transaction.db, name)
    transaction.journal(JOURNAL_KIND, name, orjson.dumps([*earlier]).decode() if earlier else None)
    stored.set_name(db, name, text)
    for text_id, _ in filter(None, (earlier, text)):
        follow(db, text_id)


def restore(transaction: Transaction, name: str, earlier: str | None) -> None:
    """Put back what a row of the journal recorded."""
    put(transaction, name, Held(*orjson.loads(earlier)) if earlier else None)

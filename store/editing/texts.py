"""Which texts are learned, and under what names."""

from typing import NamedTuple

import orjson

from nearword.models.text_results import LearnedText
from nearword.store.editing.transaction import Transaction
from nearword.store.sqlite.connection import Connection, json_text

JOURNAL_KIND = "text"


class Held(NamedTuple):
    text_id: int
    place: str | None  # Stands for the path of its file.


def texts(db: Connection) -> list[LearnedText]:
    sql = "SELECT name, words, sentences FROM nw_learned JOIN nw_texts ON id = text_id ORDER BY id"
    return [LearnedText(*row) for row in db.rows(sql)]


def held(db: Connection, name: str) -> Held | None:
    row = db.value("SELECT text_id, place FROM nw_learned WHERE name = ?", name)
    return Held(*row) if row else None


def put(transaction: Transaction, name: str, text: Held | None) -> None:
    """Make the name stand for a stored text, or for none, in a way that `undo` can reverse."""
    from nearword.store.queries.corpus_index import follow

    db, earlier = transaction.db, held(transaction.db, name)
    transaction.journal(JOURNAL_KIND, name, json_text([*earlier]) if earlier else None)
    db.execute("DELETE FROM nw_learned WHERE name = ?", (name,))
    if text:
        db.execute("INSERT INTO nw_learned VALUES (?, ?, ?)", (name, *text))
    for text_id, _ in filter(None, (earlier, text)):
        follow(db, text_id)


def restore(transaction: Transaction, name: str, earlier: str | None) -> None:
    """Put back what a row of the journal recorded."""
    put(transaction, name, Held(*orjson.loads(earlier)) if earlier else None)

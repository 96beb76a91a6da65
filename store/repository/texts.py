"""Learned text: its passages, their tokens, and the names that it is learned under."""

from sqlalchemy import ClauseElement, delete, func, insert, select

from nearword.models.tables import learned, passages, texts, tokens
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection


def all_learned(db: Connection) -> list[tuple[str, int, int]]:
    """Each name, with its text's words and sentences, oldest text first."""
    return _all_learned.rows(db)


def named(db: Connection, name: str) -> tuple[int, str | None] | None:
    """The id of the text that is learned under a name, and its place."""
    return _named.value(db, name)  # type: ignore[no-any-return]


def name_at(db: Connection, place: str) -> str | None:
    return _name_at.value(db, place)  # type: ignore[no-any-return]


def name_of(db: Connection, text_id: int) -> str | None:
    """The first name that a text is learned under."""
    return _name_of.value(db, text_id)  # type: ignore[no-any-return]


def set_name(db: Connection, name: str, text: tuple[int, str | None] | None) -> None:
    _remove_name.run(db, name)
    if text:
        _add_name.run(db, name, *text)


def size_of(db: Connection, text_id: int) -> tuple[int, int]:
    """Words and sentences."""
    return _size_of.value(db, text_id)  # type: ignore[no-any-return]


def with_digest(db: Connection, digest: bytes) -> int | None:
    return _with_digest.value(db, digest)  # type: ignore[no-any-return]


def first_unused_id(db: Connection) -> int:
    return int(_last_id.value(db) or 0) + 1


def add(db: Connection, id: int, digest: bytes, words: int, sentences: int) -> None:
    _add.run(db, id, digest, words, sentences)


def add_passage(db: Connection, text_id: int, body: bytes) -> int:
    _add_passage.run(db, text_id, body)
    return db.last_insert_rowid()


def passage(db: Connection, id: int) -> bytes:
    """Compressed."""
    return _passage.value(db, id)  # type: ignore[no-any-return]


def learned_passages(db: Connection) -> list[tuple[int, str]]:
    """Each with its source, by the texts' digests: the order of learning leaves no trace."""
    return _learned_passages.rows(db)


def passages_without_tokens(db: Connection, text_id: int) -> list[int]:
    return _without_tokens.column(db, text_id)


def passages_with_tokens(db: Connection) -> list[int]:
    return _with_tokens.column(db)


def tokens_of(db: Connection, passage_id: int) -> tuple[str, bytes]:
    """The passage's words, joined by spaces, and its tokens. Both are empty if it has none."""
    return _tokens_of.value(db, passage_id) or ("", b"")


def set_tokens(db: Connection, passage_id: int, words: str, numbers: bytes) -> None:
    _set_tokens.run(db, passage_id, words, numbers)


def remove_tokens(db: Connection, text_id: int | None = None) -> None:
    """Those of one text, or all."""
    if text_id is None:
        Statement.of(delete(tokens)).run(db)
    else:
        _remove_tokens.run(db, text_id)


@Statement
def _all_learned() -> ClauseElement:
    rows = select(learned.c.name, texts.c.words, texts.c.sentences).join_from(learned, texts)
    return rows.order_by(texts.c.id)


@Statement
def _named(name: Parameter) -> ClauseElement:
    return select(learned.c.text_id, learned.c.place).where(learned.c.name == name)


@Statement
def _name_at(place: Parameter) -> ClauseElement:
    return select(func.min(learned.c.name)).where(learned.c.place == place)


@Statement
def _name_of(text_id: Parameter) -> ClauseElement:
    return select(func.min(learned.c.name)).where(learned.c.text_id == text_id)


@Statement
def _add_name(name: Parameter, text_id: Parameter, place: Parameter) -> ClauseElement:
    return insert(learned).values(name=name, text_id=text_id, place=place)


@Statement
def _remove_name(name: Parameter) -> ClauseElement:
    return delete(learned).where(learned.c.name == name)


@Statement
def _size_of(id: Parameter) -> ClauseElement:
    return select(texts.c.words, texts.c.sentences).where(texts.c.id == id)


@Statement
def _with_digest(digest: Parameter) -> ClauseElement:
    return select(texts.c.id).where(texts.c.digest == digest)


@Statement
def _last_id() -> ClauseElement:
    return select(func.max(texts.c.id))


@Statement
def _add(id: Parameter, digest: Parameter, words: Parameter, sentences: Parameter) -> ClauseElement:
    return insert(texts).values(id=id, digest=digest, words=words, sentences=sentences)


@Statement
def _add_passage(text_id: Parameter, body: Parameter) -> ClauseElement:
    return insert(passages).values(text_id=text_id, body=body)


@Statement
def _passage(id: Parameter) -> ClauseElement:
    return select(passages.c.body).where(passages.c.id == id)


@Statement
def _learned_passages() -> ClauseElement:
    rows = select(passages.c.id, func.min(learned.c.name)).select_from(
        learned.join(texts).join(passages)
    )
    return rows.group_by(passages.c.id).order_by(texts.c.digest, passages.c.id)


@Statement
def _without_tokens(text_id: Parameter) -> ClauseElement:
    own = select(passages.c.id).where(passages.c.text_id == text_id)
    return own.where(passages.c.id.not_in(select(tokens.c.passage_id)))


@Statement
def _with_tokens() -> ClauseElement:
    return select(tokens.c.passage_id)


@Statement
def _tokens_of(id: Parameter) -> ClauseElement:
    return select(tokens.c.words, tokens.c.tokens).where(tokens.c.passage_id == id)


@Statement
def _set_tokens(id: Parameter, words: Parameter, numbers: Parameter) -> ClauseElement:
    return (
        insert(tokens).prefix_with("OR REPLACE").values(passage_id=id, words=words, tokens=numbers)
    )


@Statement
def _remove_tokens(text_id: Parameter) -> ClauseElement:
    own = select(passages.c.id).where(passages.c.text_id == text_id)
    return delete(tokens).where(tokens.c.passage_id.in_(own))

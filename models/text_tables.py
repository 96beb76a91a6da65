"""The tables for spelling and learned text."""

from sqlalchemy import Column, ForeignKey, Index, Integer, LargeBinary, Table, Text

from nearword.models.tables import metadata

# The user's data. A text that was dropped loses its name and keeps its passages, for `undo`.

texts = Table(
    "nw_texts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", LargeBinary, nullable=False),
    Column("words", Integer, nullable=False),
    Column("sentences", Integer, nullable=False),
    Index("nw_texts_digest", "digest", unique=True),
)
passages = Table(
    "nw_passages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("text_id", ForeignKey("nw_texts.id"), nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("nw_passages_text", "text_id"),
)
learned = Table(
    "nw_learned",
    metadata,
    Column("name", Text, primary_key=True),
    Column("text_id", ForeignKey("nw_texts.id"), nullable=False),
    Column("place", Text),
    Index("nw_learned_text", "text_id"),
    Index("nw_learned_place", "place"),
    sqlite_with_rowid=False,
)
architectures = Table(
    "nw_architectures", metadata, Column("name", Text, primary_key=True), sqlite_with_rowid=False
)

# Derived data.

tokens = Table(
    "nw_tokens",
    metadata,
    Column("passage_id", ForeignKey("nw_passages.id"), primary_key=True),
    Column("words", Text, nullable=False),
    Column("tokens", LargeBinary, nullable=False),
)
signatures = Table(
    "nw_signatures",
    metadata,
    Column("stamp", Integer, primary_key=True),
    Column("page", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("nw_signatures_page", "page", unique=True),
    sqlite_autoincrement=True,
)
orthographic_vectors = Table(
    "nw_orthographic_vectors",
    metadata,
    Column("architecture", ForeignKey("nw_architectures.name"), nullable=False),
    Column("term_id", ForeignKey("nw_terms.id"), nullable=False),
    Column("vector", LargeBinary, nullable=False),
    Index("nw_orthographic_vectors_term", "architecture", "term_id", unique=True),
)

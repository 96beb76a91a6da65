"""The tables of a store, as `alembic check` compares them. docs/schema.md explains each."""

from typing import Any

from sqlalchemy import (
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    column,
    table,
    text,
)

PREFIX = "nw_"  # Every other name in the file is free for the user's own tables.

metadata = MetaData()


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _required(name: str, type_: Any) -> Column[Any]:
    return Column(name, type_, nullable=False)


def _key_to(name: str, target: str) -> Column[int]:
    return Column(name, ForeignKey(f"{target}.id"), primary_key=True)


def _entries_by_key(name: str) -> Table:
    key = Column("key", Text, primary_key=True)
    return Table(name, metadata, key, _required("entry_ids", Text), sqlite_with_rowid=False)


# The user's data.

settings = Table(
    "nw_settings",
    metadata,
    _id(),
    _required("dimensions", Integer),
    _required("nonzeros", Integer),
    _required("salt", Text),
    Column("language", Text),
    Column("weighting", Text, nullable=False, server_default="cliques"),
    Column("stale", Integer, nullable=False, server_default=text("0")),  # Awaits a rebuild.
)
sources = Table(
    "nw_sources",
    metadata,
    _id(),
    _required("name", Text),
    _required("format", Text),
    Column("layout", Text),
    Index("nw_sources_name", "name", unique=True),
)
places = Table(
    "nw_places",
    metadata,
    Column("place", Text, primary_key=True),
    _required("source", Text),
    sqlite_with_rowid=False,
)
entries = Table(
    "nw_entries",
    metadata,
    _id(),
    _required("source_id", ForeignKey("nw_sources.id")),
    _required("body", Text),  # As corrected: `null` if the user removed it.
    Column("given", Text),  # As its source gave it, where that differs.
    Index("nw_entries_source", "source_id"),
    Index("nw_entries_removed", "id", sqlite_where=text("body = 'null'")),
    sqlite_autoincrement=True,
)
suppressions = Table(
    "nw_suppressions",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("a", "b", "kind")),
    *(Column(name, Text, nullable=False, server_default="") for name in ("a_key", "b_key")),
    Index("nw_suppressions_a", "a_key"),
    Index("nw_suppressions_b", "b_key"),
    sqlite_with_rowid=False,
)
revisions = Table(
    "nw_revisions",
    metadata,
    _id(),
    *(_required(name, Text) for name in ("time", "action", "summary")),
    Column("undoes", ForeignKey("nw_revisions.id")),
    Column("origin", ForeignKey("nw_revisions.id")),
    _required("recomputed", Text),
    Column("author", Text),
    Column("reason", Text),
    Index("nw_revisions_origin", "origin", sqlite_where=text("origin IS NOT NULL")),
)
journal = Table(
    "nw_journal",
    metadata,
    _key_to("revision_id", "nw_revisions"),
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("earlier", Text),
    Index("nw_journal_subject", "subject"),
    sqlite_with_rowid=False,
)
# A text that was dropped loses its name and keeps its passages, for `undo`.
texts = Table(
    "nw_texts",
    metadata,
    _id(),
    _required("digest", LargeBinary),
    _required("words", Integer),
    _required("sentences", Integer),
    Index("nw_texts_digest", "digest", unique=True),
)
passages = Table(
    "nw_passages",
    metadata,
    _id(),
    _required("text_id", ForeignKey("nw_texts.id")),
    _required("body", LargeBinary),
    Index("nw_passages_text", "text_id"),
)
learned = Table(
    "nw_learned",
    metadata,
    Column("name", Text, primary_key=True),
    _required("text_id", ForeignKey("nw_texts.id")),
    Column("place", Text),
    Index("nw_learned_text", "text_id"),
    Index("nw_learned_place", "place"),
    sqlite_with_rowid=False,
)
architectures = Table(
    "nw_architectures", metadata, Column("name", Text, primary_key=True), sqlite_with_rowid=False
)
requests = Table(
    "nw_requests",
    metadata,
    _id(),
    *(_required(name, Text) for name in ("time", "author", "summary", "edits", "state")),
    *(Column(name, Text) for name in ("reason", "reviewer", "reviewed", "reply")),
    Column("revision", Integer),
    Index("nw_requests_state", "state"),
    sqlite_autoincrement=True,
)
access_tokens = Table(
    "nw_access_tokens",
    metadata,
    Column("name", Text, primary_key=True),
    _required("role", Text),
    _required("digest", LargeBinary),
    _required("time", Text),
    sqlite_with_rowid=False,
)

# Derived data.

mentions = _entries_by_key("nw_mentions")
listings = _entries_by_key("nw_listings")
paradigms = _entries_by_key("nw_paradigms")
past_mentions = Table(
    "nw_past_mentions",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("key", "kind", "subject")),
    sqlite_with_rowid=False,
)
terms = Table(
    "nw_terms",
    metadata,
    _id(),
    _required("key", Text),
    _required("term", Text),
    Column("loose", Text),
    *(_required(name, Integer) for name in ("seed", "senses", "frequency")),
    Column("variant", Text, nullable=False, server_default=""),  # Empty for a key's usual term.
    Index("nw_terms_key", "key", "variant", unique=True),
    Index("nw_terms_loose", "loose", sqlite_where=text("loose IS NOT NULL")),
    sqlite_autoincrement=True,
)
aliases = Table(
    "nw_aliases",
    metadata,
    _key_to("term_id", "nw_terms"),
    *(Column(name, Text, primary_key=True) for name in ("key", "kind", "pos")),
    Index("nw_aliases_key", "key"),
    sqlite_with_rowid=False,
)
links = Table(
    "nw_links",
    metadata,
    _key_to("term_id", "nw_terms"),
    _key_to("other_id", "nw_terms"),
    _required("relation", Integer),
    Column("direction", Integer, nullable=False, server_default=text("0")),
    sqlite_with_rowid=False,
)
cliques = Table("nw_cliques", metadata, _id(), _required("members", Text))
memberships = Table(
    "nw_memberships",
    metadata,
    _key_to("term_id", "nw_terms"),
    _key_to("clique_id", "nw_cliques"),
    sqlite_with_rowid=False,
)
profiles = Table(
    "nw_profiles", metadata, _key_to("term_id", "nw_terms"), _required("cells", LargeBinary)
)
norms = Table(
    "nw_norms",
    metadata,
    Column("stamp", Integer, primary_key=True),
    _required("page", Integer),
    _required("data", LargeBinary),
    Index("nw_norms_page", "page", unique=True),
    sqlite_autoincrement=True,
)
tokens = Table(
    "nw_tokens",
    metadata,
    Column("passage_id", ForeignKey("nw_passages.id"), primary_key=True),
    _required("words", Text),
    _required("tokens", LargeBinary),
)
signatures = Table(
    "nw_signatures",
    metadata,
    Column("stamp", Integer, primary_key=True),
    _required("page", Integer),
    _required("data", LargeBinary),
    Index("nw_signatures_page", "page", unique=True),
    sqlite_autoincrement=True,
)
orthographic_vectors = Table(
    "nw_orthographic_vectors",
    metadata,
    _required("architecture", ForeignKey("nw_architectures.name")),
    _required("term_id", ForeignKey("nw_terms.id")),
    _required("vector", LargeBinary),
    Index("nw_orthographic_vectors_term", "architecture", "term_id", unique=True),
)

# A sqlite-vec virtual table, which SQLAlchemy can query but not create. Its rowid is the term's id.
term_vectors = table("term_vectors", column("rowid", Integer), column("embedding", LargeBinary))

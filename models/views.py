"""Mapped classes for a store's views, to join with an application's own models.

They are only read. Their metadata is their own, so no `create_all` or Alembic ever makes them.
"""

from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class View(DeclarativeBase):
    pass


class Term(View):
    """`key` is `term_key(term)`, and the indexed way to find a word."""

    __tablename__ = "terms"
    id: Mapped[int] = mapped_column(primary_key=True)
    term: Mapped[str]
    key: Mapped[str]
    frequency: Mapped[int]


class _OfTerm(View):
    __abstract__ = True
    term_id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    term: Mapped[str]
    key: Mapped[str]


class Synonym(_OfTerm):
    """Each pair is there twice. `direction` is `both`, or a rule's `forward` or `backward`."""

    __tablename__ = "synonyms"
    synonym_id: Mapped[int] = mapped_column(primary_key=True)
    synonym: Mapped[str]
    direction: Mapped[str]


class Antonym(_OfTerm):
    """Each pair is there twice."""

    __tablename__ = "antonyms"
    antonym_id: Mapped[int] = mapped_column(primary_key=True)
    antonym: Mapped[str]


class Link(_OfTerm):
    """Synonyms and related terms. `relation` is what `other` is to `term`."""

    __tablename__ = "links"
    other_id: Mapped[int] = mapped_column(primary_key=True)
    other: Mapped[str]
    relation: Mapped[str]


class CliqueMember(_OfTerm):
    """A clique's id means nothing beyond one state of the store."""

    __tablename__ = "clique_members"
    clique_id: Mapped[int] = mapped_column(primary_key=True)


class History(View):
    """One revision. `time` is in UTC, as ISO 8601 text."""

    __tablename__ = "history"
    revision: Mapped[int] = mapped_column(primary_key=True)
    time: Mapped[str]
    action: Mapped[str]
    summary: Mapped[str]
    undoes: Mapped[int | None]
    undone: Mapped[bool]
    author: Mapped[str | None]
    reason: Mapped[str | None]

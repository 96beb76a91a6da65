"""Full orthographic vectors, in the architectures that the user asked to have kept."""

from collections.abc import Iterable, Iterator

from sqlalchemy import ClauseElement, delete, func, insert, select

from nearword.models.tables import architectures, terms
from nearword.models.tables import orthographic_vectors as vectors
from nearword.models.text_results import ArchitectureName
from nearword.store.repository.statements import (
    Parameter,
    Statement,
)
from nearword.store.sqlite.connection import Connection


def built(db: Connection) -> list[str]:
    return _built.column(db)


def sizes(db: Connection) -> list[tuple[ArchitectureName, int, int]]:
    """Each architecture, with its number of vectors and their bytes."""
    size = func.coalesce(func.sum(func.length(vectors.c.vector)), 0)
    rows = select(architectures.c.name, func.count(vectors.c.term_id), size)
    return Statement.of(
        rows.outerjoin_from(architectures, vectors).group_by(architectures.c.name)
    ).rows(db)


def add_architecture(db: Connection, name: str) -> None:
    _add_architecture.run(db, name)


def remove_architecture(db: Connection, name: str) -> None:
    _remove_all.run(db, name)
    _remove_architecture.run(db, name)


def add(db: Connection, rows: Iterable[tuple[str, int, bytes]]) -> None:
    """Architecture, term id and vector."""
    _add.run_many(db, rows)


def remove(db: Connection, name: str, ids: Iterable[int]) -> None:
    _remove.run_many(db, ((name, id) for id in ids))


def clear(db: Connection) -> None:
    Statement.of(delete(vectors)).run(db)


def scan(db: Connection, name: str) -> Iterator[tuple[int, bytes]]:
    return _scan.run(db, name)


def by_key(db: Connection, name: str) -> Iterator[tuple[str, bytes | None]]:
    """Every term's key, with its vector if it has one."""
    return _by_key.run(db, name)


def strays(db: Connection) -> list[tuple[str, int]]:
    """The vectors of no architecture or of no term."""
    rows = select(vectors.c.architecture, vectors.c.term_id).where(
        vectors.c.architecture.not_in(select(architectures.c.name))
        | vectors.c.term_id.not_in(select(terms.c.id))
    )
    return Statement.of(rows).rows(db)


@Statement
def _built() -> ClauseElement:
    return select(architectures.c.name)


@Statement
def _add_architecture(name: Parameter) -> ClauseElement:
    return insert(architectures).values(name=name)


@Statement
def _remove_architecture(name: Parameter) -> ClauseElement:
    return delete(architectures).where(architectures.c.name == name)


@Statement
def _remove_all(name: Parameter) -> ClauseElement:
    return delete(vectors).where(vectors.c.architecture == name)


@Statement
def _add(name: Parameter, id: Parameter, vector: Parameter) -> ClauseElement:
    return insert(vectors).values(architecture=name, term_id=id, vector=vector)


@Statement
def _remove(name: Parameter, id: Parameter) -> ClauseElement:
    return delete(vectors).where(vectors.c.architecture == name, vectors.c.term_id == id)


@Statement
def _scan(name: Parameter) -> ClauseElement:
    return select(vectors.c.term_id, vectors.c.vector).where(vectors.c.architecture == name)


@Statement
def _by_key(name: Parameter) -> ClauseElement:
    own = (vectors.c.architecture == name) & (vectors.c.term_id == terms.c.id)
    return select(terms.c.key, vectors.c.vector).outerjoin_from(terms, vectors, own)

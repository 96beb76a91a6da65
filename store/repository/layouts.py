"""What is kept of a source's file, so that its format's writer can give that very file back."""

from sqlalchemy import ClauseElement, select, update

from nearword.models.tables import sources
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection


def layout_of(db: Connection, name: str) -> str | None:
    return _layout_of.value(db, name)  # type: ignore[no-any-return]


def set_layout(db: Connection, name: str, layout: str | None) -> None:
    _set_layout.run(db, name, layout)


def by_source(db: Connection) -> dict[str, tuple[str, str]]:
    """The format and the layout of each source that has one, oldest first."""
    return {name: (format, layout) for name, format, layout in _all.run(db)}


@Statement
def _layout_of(name: Parameter) -> ClauseElement:
    return select(sources.c.layout).where(sources.c.name == name)


@Statement
def _set_layout(name: Parameter, layout: Parameter) -> ClauseElement:
    return update(sources).where(sources.c.name == name).values(layout=layout)


@Statement
def _all() -> ClauseElement:
    rows = select(sources.c.name, sources.c.format, sources.c.layout)
    return rows.where(sources.c.layout.is_not(None)).order_by(sources.c.id)

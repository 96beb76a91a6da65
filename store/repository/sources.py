"""Sources, and the places that their files were read from."""

from sqlalchemy import ClauseElement, delete, func, insert, select, update

from nearword.models.tables import entries, journal, places, settings, sources
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection


def counted(db: Connection) -> list[tuple[str, str, int]]:
    """The name, format and number of entries of each source that has some, oldest first."""
    return [row for row in _counted.rows(db) if row[2]]


def names(db: Connection) -> list[str]:
    """Of the sources that have entries."""
    return _names.column(db)


def format_of(db: Connection, name: str) -> str | None:
    return _format_of.value(db, name)  # type: ignore[no-any-return]


def set_format(db: Connection, name: str, format: str | None) -> None:
    """A source's row stays for good: without entries, it is no source."""
    if format is not None:
        (_set_format if format_of(db, name) is not None else _add).run(db, name, format)


def source_at(db: Connection, place: str) -> str | None:
    return _source_at.value(db, place)  # type: ignore[no-any-return]


def set_source_at(db: Connection, place: str, name: str | None) -> None:
    _clear_place.run(db, place)
    if name is not None:
        _add_place.run(db, place, name)


def places_of(db: Connection, name: str) -> list[str]:
    return _places_of.column(db, name)


def brought_entries(db: Connection, place: str) -> bool:
    """Whether a file at the place ever changed its source, and so was more than a copy."""
    return bool(_journalled.value(db, place))


def language(db: Connection, id: str) -> str | None:
    return _language.value(db, id)  # type: ignore[no-any-return]


def set_language(db: Connection, id: str, code: str | None) -> None:
    _set_language.run(db, id, code)


@Statement
def _counted() -> ClauseElement:
    count = select(func.count()).where(entries.c.source_id == sources.c.id).scalar_subquery()
    return select(sources.c.name, sources.c.format, count).order_by(sources.c.id)


@Statement
def _names() -> ClauseElement:
    filled = select(entries.c.id).where(entries.c.source_id == sources.c.id).exists()
    return select(sources.c.name).where(filled)


@Statement
def _format_of(name: Parameter) -> ClauseElement:
    return select(sources.c.format).where(sources.c.name == name)


@Statement
def _add(name: Parameter, format: Parameter) -> ClauseElement:
    return insert(sources).values(name=name, format=format)


@Statement
def _set_format(name: Parameter, format: Parameter) -> ClauseElement:
    return update(sources).where(sources.c.name == name).values(format=format)


@Statement
def _source_at(place: Parameter) -> ClauseElement:
    return select(places.c.source).where(places.c.place == place)


@Statement
def _add_place(place: Parameter, name: Parameter) -> ClauseElement:
    return insert(places).values(place=place, source=name)


@Statement
def _clear_place(place: Parameter) -> ClauseElement:
    return delete(places).where(places.c.place == place)


@Statement
def _places_of(name: Parameter) -> ClauseElement:
    return select(places.c.place).where(places.c.source == name)


@Statement
def _journalled(place: Parameter) -> ClauseElement:
    rows = select(journal.c.revision_id).where(
        journal.c.subject == place, journal.c.kind == "place"
    )
    return select(rows.exists())


@Statement
def _language(id: Parameter) -> ClauseElement:
    return select(settings.c.language).where(settings.c.id == id)


@Statement
def _set_language(id: Parameter, code: Parameter) -> ClauseElement:
    return update(settings).where(settings.c.id == id).values(language=code)

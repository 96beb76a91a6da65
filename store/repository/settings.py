"""The store's one row of settings."""

import apsw
from sqlalchemy import ClauseElement, select, update

from nearword.models.entries import Weighting
from nearword.models.tables import settings
from nearword.store.repository.statements import Parameter, Statement
from nearword.store.sqlite.connection import Connection


def weighting(db: Connection) -> Weighting:
    return _weighting.value(db)  # type: ignore[no-any-return]


def set_weighting(db: Connection, name: Weighting) -> None:
    _set_weighting.run(db, name)


def language(db: Connection) -> str | None:
    return _language.value(db)  # type: ignore[no-any-return]


def is_stale(db: Connection) -> bool:
    """Whether a migration has left the derived data to be rebuilt."""
    return bool(_stale.value(db))


def set_current(db: Connection) -> None:
    _set_current.run(db)


def pin(db: Connection) -> apsw.Cursor:
    """An unfinished statement: until it is closed, all reads see one state of the store."""
    return _stale.run(db)


@Statement
def _weighting() -> ClauseElement:
    return select(settings.c.weighting)


@Statement
def _set_weighting(name: Parameter) -> ClauseElement:
    return update(settings).values(weighting=name)


@Statement
def _language() -> ClauseElement:
    return select(settings.c.language)


@Statement
def _stale() -> ClauseElement:
    return select(settings.c.stale)


@Statement
def _set_current() -> ClauseElement:
    return update(settings).values(stale=0)

"""What opening and restoring a store read and write."""

from sqlalchemy import ClauseElement, select

from nearword.models.files import Settings
from nearword.models.tables import settings
from nearword.store.repository.statements import Statement
from nearword.store.sqlite.connection import Connection


def fixed_settings(db: Connection) -> Settings:
    """Those that no edit changes: all but the language."""
    return Settings(*_fixed.value(db))


@Statement
def _fixed() -> ClauseElement:
    return select(settings.c.dimensions, settings.c.nonzeros, settings.c.salt)

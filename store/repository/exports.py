"""The entries that an export of synonyms holds, without reading the many that it doesn't."""

import orjson
from sqlalchemy import ClauseElement, ColumnElement, func, select

from nearword.models.entries import Entry, Kind
from nearword.models.records import from_record
from nearword.models.tables import entries, sources
from nearword.store.repository.entries import REMOVED
from nearword.store.repository.statements import Statement
from nearword.store.sqlite.connection import Connection

_UNLINKED: tuple[Kind, ...] = ("association", "paradigm")


def linking_entries(db: Connection) -> list[Entry]:
    """All but associations and paradigms, as corrected, oldest first."""
    return [from_record(orjson.loads(body), source, id) for id, source, body in _linking.run(db)]


def count_others(db: Connection) -> dict[Kind, int]:
    return dict(zip(_UNLINKED, _others.rows(db)[0], strict=True))


def _is(kind: Kind) -> ColumnElement[bool]:
    start = f'{{"kind":"{kind}"'
    return func.substr(entries.c.body, 1, len(start)) == start


@Statement
def _linking() -> ClauseElement:
    rows = select(entries.c.id, sources.c.name, entries.c.body).join_from(entries, sources)
    wanted = (~_is(kind) for kind in _UNLINKED)
    return rows.where(entries.c.body != REMOVED, *wanted).order_by(entries.c.id)


@Statement
def _others() -> ClauseElement:
    return select(*(func.count().filter(_is(kind)) for kind in _UNLINKED)).select_from(entries)

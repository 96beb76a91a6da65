"""What in the file is ours, and how the user's SQL is kept from putting it out of step."""

import apsw

from nearword.models.errors import SqlError
from nearword.models.tables import PREFIX

VIEWS = frozenset(("terms", "links", "synonyms", "antonyms", "clique_members", "history"))
SCHEMA_PRAGMAS = ("table_", "index_", "foreign_key_")  # How those that read the schema start.

# For each change that SQLite asks leave for, which of its two names is the table's.
_CHANGES = {
    **dict.fromkeys((apsw.SQLITE_INSERT, apsw.SQLITE_UPDATE, apsw.SQLITE_DELETE), 0),
    **dict.fromkeys((apsw.SQLITE_DROP_TABLE, apsw.SQLITE_DROP_VIEW, apsw.SQLITE_DROP_VTABLE), 0),
    **dict.fromkeys((apsw.SQLITE_CREATE_TABLE, apsw.SQLITE_CREATE_TEMP_TABLE), 0),
    **dict.fromkeys((apsw.SQLITE_CREATE_VIEW, apsw.SQLITE_CREATE_TEMP_VIEW), 0),
    apsw.SQLITE_CREATE_VTABLE: 0,
    **dict.fromkeys((apsw.SQLITE_ALTER_TABLE, apsw.SQLITE_CREATE_INDEX), 1),
    # An index or a trigger that the user put on a table of ours is still theirs to drop.
    **dict.fromkeys((apsw.SQLITE_DROP_INDEX, apsw.SQLITE_DROP_TRIGGER), 0),
}
_TRIGGERS = (apsw.SQLITE_CREATE_TRIGGER, apsw.SQLITE_CREATE_TEMP_TRIGGER)
_FIXED_PRAGMAS = ("application_id", "journal_mode", "locking_mode", "writable_schema")


def is_ours(table: str) -> bool:
    """Whether this is the name of one of our tables or views."""
    return table.lower().startswith((PREFIX, "term_vectors")) or table.lower() in VIEWS


def include_name(name: str | None, type_: str = "table", parent_names: object = None) -> bool:
    """Whether a table is the application's own, for tools that would otherwise take ours too.

    It fits Alembic's `context.configure(include_name=include_name)`, so that autogenerate doesn't
    offer to drop Nearword's tables, and SQLAlchemy's `metadata.reflect(engine, only=include_name)`.
    """
    is_table = type_ == "table" or not isinstance(type_, str)  # `reflect` passes its MetaData.
    return not (is_table and name and is_ours(name))


def authorize(
    action: int, first: str | None, second: str | None, database: str | None, _: str | None
) -> int:
    if action == apsw.SQLITE_PRAGMA and second and (first or "").lower() in _FIXED_PRAGMAS:
        raise SqlError(f"Nearword depends on PRAGMA {first} as it is.")
    if database not in ("main", "temp", None):
        return apsw.SQLITE_OK
    if action in _TRIGGERS and is_ours(second or ""):
        raise SqlError(
            f"A trigger on {second} would never fire: Nearword writes with triggers off. "
            "To follow its edits, read the view `history`."
        )
    if action in _CHANGES and is_ours(name := (first, second)[_CHANGES[action]] or ""):
        raise SqlError(
            f"Only Nearword writes {name.lower()}, to keep the vectors in step. "
            "Use nearword add, remove or import, or the same methods in Python."
        )
    if action == apsw.SQLITE_DROP_VTABLE and first == second:
        return apsw.SQLITE_IGNORE  # `DROP TABLE IF EXISTS entries` has met our `entries()`.
    return apsw.SQLITE_OK


def authorize_in_batch(
    action: int, first: str | None, second: str | None, database: str | None, trigger: str | None
) -> int:
    """The statement runs on the connection of our own writes, and must leave that as it is."""
    sets = action == apsw.SQLITE_PRAGMA and second
    if action == apsw.SQLITE_ATTACH or (
        sets and not (first or "").lower().startswith(SCHEMA_PRAGMAS)
    ):
        raise SqlError("A batch can't attach a database or set a PRAGMA.")
    return authorize(action, first, second, database, trigger)

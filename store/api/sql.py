"""Running the user's own SQL: free on their tables, and unable to put ours out of step."""

import weakref
from functools import partial
from typing import Any

import apsw

from nearword.models.errors import SqlError
from nearword.models.terms import term_key
from nearword.store.api.sql_functions import Query, queries
from nearword.store.database import Database
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import quietly
from nearword.store.sqlite.connection import Connection, explain
from nearword.store.sqlite.dbapi import Parameters, bindable
from nearword.store.sqlite.functions import register
from nearword.store.sqlite.guard import VIEWS

_OURS = ("nw_", "term_vectors", "alembic_version")
# For each change that SQLite asks leave for, which of its two names is the table's.
_CHANGES = {
    **dict.fromkeys((apsw.SQLITE_INSERT, apsw.SQLITE_UPDATE, apsw.SQLITE_DELETE), 0),
    **dict.fromkeys((apsw.SQLITE_DROP_TABLE, apsw.SQLITE_DROP_VIEW, apsw.SQLITE_DROP_VTABLE), 0),
    **dict.fromkeys((apsw.SQLITE_CREATE_TABLE, apsw.SQLITE_CREATE_TEMP_TABLE), 0),
    **dict.fromkeys((apsw.SQLITE_CREATE_VIEW, apsw.SQLITE_CREATE_TEMP_VIEW), 0),
    **dict.fromkeys((apsw.SQLITE_ALTER_TABLE, apsw.SQLITE_DROP_INDEX, apsw.SQLITE_DROP_TRIGGER), 1),
    apsw.SQLITE_CREATE_INDEX: 1,
}
_ALONE = ("VACUUM", "BEGIN ")  # Statements that can't run inside a transaction.
_READS = (apsw.SQLITE_SELECT, apsw.SQLITE_READ, apsw.SQLITE_FUNCTION, apsw.SQLITE_RECURSIVE)
_FIXED_PRAGMAS = ("application_id", "journal_mode", "locking_mode", "writable_schema")
_OF_THE_FILE = (apsw.CorruptError, apsw.FullError, apsw.IOError, apsw.ReadOnlyError, apsw.BusyError)


class Rows(list[tuple[Any, ...]]):
    """The rows of a query, with the names of its `columns`."""

    columns: tuple[str, ...] = ()


def _install(store: Any, lexicon: Lexicon) -> None:
    if lexicon.has_functions:
        return
    store = weakref.proxy(store)

    def answer(query: Query, given: dict[int, Any]) -> Any:
        with store._database.within(lexicon), quietly():
            return query.answer(store, given)

    register(lexicon.db, [(query.function, partial(answer, query)) for query in queries()])
    lexicon.db.create_scalar_function("term_key", _term_key, 1, deterministic=True)
    lexicon.has_functions = True


def _term_key(*text: Any) -> str | None:
    return None if text[0] is None else term_key(str(text[0]))


def prepared(store: Any, lexicon: Lexicon) -> Connection:
    """Fit a connection for the user's SQL."""
    if not lexicon.has_functions:
        _install(store, lexicon)
        lexicon.db.authorizer = _authorize
        lexicon.db.set_progress_handler(lambda: False, 100_000)  # So that Python sees a Ctrl-C.
    return lexicon.db


def run(store: Any, query: str, parameters: Parameters) -> Rows:
    """All the statements commit together. The rows are those of the last."""
    database: Database = store._database
    if transaction := database.transaction:
        with database.reading() as lexicon:
            _install(store, lexicon)
            transaction.db.authorizer = _reading_only
            try:
                return _rows(transaction.db, query, parameters)
            finally:
                transaction.db.authorizer = None
    lexicon = database.borrow(for_user=True)
    db, done = prepared(store, lexicon), False
    try:
        rows = _rows(db, query, parameters)
        done = True
        return rows
    finally:
        try:
            db.end(commit=done)
        except apsw.Error as error:
            raise explain(error, db.path) from error
        finally:
            database.give_back(lexicon, for_user=True)


def _rows(db: Connection, query: str, parameters: Parameters) -> Rows:
    rows = Rows()

    def starting(cursor: apsw.Cursor, sql: str, bindings: object) -> bool:
        if not cursor.has_vdbe:  # A comment, or nothing.
            return True
        rows.clear()
        rows.columns = tuple([name for name, _ in cursor.get_description()])
        if not (cursor.is_readonly or db.in_transaction or sql.strip()[:6].upper() in _ALONE):
            db.begin()
        return True

    cursor = db.cursor()
    cursor.exec_trace = starting
    try:
        rows.extend(cursor.execute(query, bindable(parameters)))
    except _OF_THE_FILE as error:
        raise explain(error, db.path) from error
    except KeyError as error:
        raise SqlError(f"No value was given for the parameter {error}.") from error
    except (apsw.Error, TypeError, ValueError, OverflowError) as error:
        raise SqlError(str(error)) from error
    finally:
        cursor.close(True)
    return rows


def _reading_only(action: int, first: str | None, second: str | None, *_: object) -> int:
    # SQLite asks leave to update its schema when it first meets a table function.
    if action in _READS or (action == apsw.SQLITE_UPDATE and first == "sqlite_master"):
        return apsw.SQLITE_OK
    raise SqlError("Inside a batch, `sql` only reads. Write your own tables after it.")


def _authorize(
    action: int, first: str | None, second: str | None, database: str | None, trigger: str | None
) -> int:
    if action == apsw.SQLITE_PRAGMA and second and (first or "").lower() in _FIXED_PRAGMAS:
        raise SqlError(f"Nearword depends on PRAGMA {first} as it is.")
    if action in _CHANGES and database in ("main", "temp", None):
        table = ((first, second)[_CHANGES[action]] or "").lower()
        if table.startswith(_OURS) or table in VIEWS:
            raise SqlError(
                f"Only Nearword writes {table}, to keep the vectors in step. "
                "Use nearword add, remove or import, or the same methods in Python."
            )
    return apsw.SQLITE_OK

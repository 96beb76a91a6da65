"""SQLAlchemy engines on our connections."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.engine import reflection

from nearword.store.sqlite import dbapi


class Dialect(SQLiteDialect_pysqlite):
    supports_statement_cache = True

    @classmethod
    def import_dbapi(cls) -> Any:
        return dbapi

    def do_ping(self, dbapi_connection: Any) -> bool:
        return bool(dbapi_connection.is_usable())

    def is_disconnect(self, e: Any, connection: Any, cursor: Any) -> bool:
        return isinstance(e, dbapi.DisconnectedError)

    @reflection.cache
    def has_table(
        self, connection: Connection, table_name: str, schema: str | None = None, **kw: Any
    ) -> bool:
        """SQLite also describes a table function as a table, and `entries` is a common name."""
        found = connection.exec_driver_sql(
            "SELECT 1 FROM pragma_table_list(?1) WHERE schema = coalesce(?2, schema)"
            " AND (?2 NOTNULL OR schema IN ('main', 'temp'))",
            (table_name, schema),
        )
        return found.first() is not None


registry.register("sqlite.nearword", __name__, "Dialect")


def engine_on(connect: Callable[[], dbapi.Adapter]) -> Engine:
    return create_engine(
        "sqlite+nearword://",
        creator=connect,
        poolclass=QueuePool,
        max_overflow=-1,
        pool_pre_ping=True,
    )

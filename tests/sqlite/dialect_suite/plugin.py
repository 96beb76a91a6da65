"""Point SQLAlchemy's dialect suite at the connections of a store's engine."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import QueuePool
from sqlalchemy.dialects import registry
from sqlalchemy.testing import exclusions
from sqlalchemy.testing.plugin.pytestplugin import *  # noqa: F403
from sqlalchemy.testing.requirements import SuiteRequirements

from nearword import Store
from nearword.store.sqlite.dialect import Dialect

_folder = TemporaryDirectory()
_store = Store.create(Path(_folder.name, "suite.db"))
(_other := Path(_folder.name, "other.db")).touch()
_creator = _store.engine.pool._creator
_supported = property(lambda _: exclusions.open())


class StoreDialect(Dialect):
    supports_statement_cache = True

    @classmethod
    def get_pool_class(cls, url):
        return QueuePool

    def connect(self, *arguments, **options):
        connection = _creator()
        connection.cursor().execute("ATTACH ? AS test_schema", [str(_other)])
        return connection


class Requirements(SuiteRequirements):
    autocommit = isolation_level = savepoints = views = _supported
    skip_autocommit_rollback = dbapi_lastrowid = empty_inserts = _supported


registry.register("sqlite.store", __name__, "StoreDialect")

"""The methods that run the user's own SQL."""

import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from nearword.models.errors import SqlError
from nearword.store.api.base import Methods
from nearword.store.api.sql_functions import Query, queries
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import quietly
from nearword.store.sqlite import functions
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import STATEMENT_ERRORS, about_statement
from nearword.store.sqlite.results import Result, Row
from nearword.store.sqlite.scripts import Parameters
from nearword.store.sqlite.user_sql import Session

if TYPE_CHECKING:
    import sqlalchemy


class Rows(list[Row]):
    """The rows of a query, with the names of its `columns`."""

    columns: tuple[str, ...] = ()


class RowStream:
    """The rows of a query as they come, with the names of its `columns`."""

    def __init__(self, result: Result) -> None:
        self.columns: tuple[str, ...] = _columns(result)
        self._result = result

    def __iter__(self) -> Iterator[Row]:
        try:
            yield from self._result
        except STATEMENT_ERRORS as error:
            raise about_statement(error, self._result.db.path) from error


class Sql(Methods):
    def sql(self, query: str, params: Parameters = ()) -> Rows:
        """Run SQL, with Nearword's queries as functions. It may write your own tables.

        `query` is one statement or several, which commit together; inside a `batch`, with it.
        `params` has a value for each `?`, or maps each `:name` to one. The result is a list of
        the last statement's rows, with their `.columns`.

        Raises `SqlError` for a statement that fails, writes Nearword's tables or leaves a
        transaction open, and `LimitError` past 500 MB of rows.

            store.sql("SELECT term, similarity FROM neighbors(?, 5)", ["happy"])
        """
        lexicon = self._database.borrow(for_user=True)
        try:
            result = _run(self._session(lexicon), query, params, whole=True)
        finally:
            self._database.give_back(lexicon, for_user=True)
        rows = Rows(result.ahead)
        rows.columns = _columns(result)
        return rows

    @contextmanager
    def stream_sql(self, query: str, params: Parameters = ()) -> Iterator[RowStream]:
        """As `sql`, for a result of any size: its rows are fetched as the block reads them.

        What the statements write is committed before the block starts.

            with store.stream_sql("SELECT term, other FROM links") as rows:
                csv.writer(file).writerows(rows)
        """
        lexicon = self._database.borrow(for_user=True)
        try:
            with closing(_run(self._session(lexicon), query, params, whole=False)) as result:
                yield RowStream(result)
        finally:
            self._database.give_back(lexicon, for_user=True)

    @cached_property
    def engine(self) -> "sqlalchemy.Engine":
        """For SQLAlchemy, Alembic and pandas, with the same functions and guard as `sql`.

        Inside a `batch`, its connections see the batch's edits, and what they commit is kept
        only if the batch is.

            pandas.read_sql("SELECT * FROM neighbors('happy')", store.engine)
        """
        from nearword.store.sqlite.dbapi import Adapter
        from nearword.store.sqlite.dialect import engine_on

        # Through `self`, so that the engine keeps its store from being collected and closed.
        def connect() -> Adapter:
            lexicon = self._database.borrow(for_user=True, new=True)
            try:
                return Adapter(self._session(lexicon))
            finally:
                lexicon.db.leave()

        return engine_on(connect)

    def _session(self, lexicon: Lexicon) -> Session:
        return Session(self._with_functions(lexicon), self._batch_connection)

    def _batch_connection(self) -> Connection | None:
        if not (transaction := self._database.transaction):
            return None
        with self._database.reading():  # It brings the tables up to date.
            return self._with_functions(transaction.lexicon)

    def _with_functions(self, lexicon: Lexicon) -> Connection:
        if not lexicon.db.has_functions:
            # Weakly, or an idle connection would keep its store from ever being closed.
            answer = partial(_answer, weakref.proxy(self), lexicon)
            functions.register(lexicon.db, [(q.function, partial(answer, q)) for q in queries()])
        return lexicon.db


def _answer(store: Sql, lexicon: Lexicon, query: Query, given: dict[int, Any]) -> Any:
    with quietly():
        return store._database.within(lexicon, partial(query.answer, store, given))


def _run(session: Session, query: str, params: Parameters, *, whole: bool) -> Result:
    """Commit all that the statements write, or nothing of it."""
    if not isinstance(query, str):
        raise SqlError(f"`sql` takes a string, not {type(query).__name__}. Try `engine`.")
    try:
        try:
            result = session.execute(query, params)
            if session.is_explicit:
                raise SqlError(
                    "A transaction can't stay open after `sql`, so nothing was changed. End it in "
                    "the same call, or use `batch()` or `engine.begin()`."
                )
            if whole or session.has_written:
                result.finish()
            if session.has_written:
                session.end(commit=True)
        except BaseException:
            session.end(commit=False)
            raise
    except STATEMENT_ERRORS as error:
        raise about_statement(error, session.db.path) from error
    return result


def _columns(result: Result) -> tuple[str, ...]:
    return tuple([name for name, _ in result.description])

"""An open store: a pool of connections, with snapshots for readers and turns for writers."""

import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from nearword.models.errors import (
    ConflictError,
    InputError,
    NotFoundError,
    StoreError,
    UnknownTermError,
)
from nearword.models.files import no_progress
from nearword.models.stopping import StoppedError, check_stop
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import with_suggestions
from nearword.store.repository import settings, upkeep
from nearword.store.sqlite import copies, schema
from nearword.store.sqlite.connection import TIMEOUT, Connection
from nearword.store.sqlite.errors import DriverError, GoneError, explain, explained
from nearword.store.sqlite.open_file import OpenFile

T = TypeVar("T")

_SPARE = 4  # Idle connections kept. Each has its own page cache.


class _ThreadState(threading.local):
    in_statement: Lexicon | None = None


class Database:
    """It follows its path: when that leads to another file, or after a fork, it opens it again."""

    def __init__(self, path: Path, timeout: float = TIMEOUT, *, private: bool = False) -> None:
        """A `private` file is one that nobody else knows yet."""
        self.path, self.timeout, self._private = path, timeout, private
        self._thread = _ThreadState()
        self._idle: dict[bool, list[Lexicon]] = {False: [], True: []}  # By `for_user`.
        self._transactions: list[Transaction] = []  # More than one only if the file was replaced.
        self._closed = False
        self._file = self._open()

    @property
    def is_writable(self) -> bool:
        return self._file.access == "write"

    @property
    def transaction(self) -> Transaction | None:
        """The write that this thread, or this asyncio task, is in the middle of."""
        for transaction in tuple(self._transactions):
            if (turn := transaction.db.turn) and turn.is_callers():
                return transaction
        return None

    def reading(self) -> AbstractContextManager[Lexicon]:
        lexicon = self._thread.in_statement
        return nullcontext(lexicon) if lexicon else Reading(self)

    def within(self, lexicon: Lexicon, call: Callable[[], T]) -> T:
        """Make a call whose reads go to the connection that is running the user's statement."""
        pin, self._thread.in_statement = lexicon.pin(), lexicon
        try:
            _follow_epoch(lexicon)
            return call()
        finally:
            self._thread.in_statement = None
            pin.close(True)

    @contextmanager
    def writing(self, *, dry_run: bool = False) -> Iterator[Transaction]:
        """The caller's transaction. The outermost block commits it, durably, or nothing of it."""
        if transaction := self.transaction:
            if dry_run:
                raise InputError("A dry run can't be part of a batch. Make the whole batch one.")
            transaction.db.count_edit()
            with _explained(transaction.lexicon):
                yield transaction
            return
        lexicon = self.borrow()
        try:
            with _explained(lexicon), _transacting(lexicon, dry_run) as transaction:
                self._transactions.append(transaction)
                yield transaction
        finally:
            if transaction in self._transactions:
                self._transactions.remove(transaction)
            self.give_back(lexicon)

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """A connection outside any transaction, for work on the file as a whole."""
        lexicon = self.borrow()
        try:
            with explained(self.path):
                yield lexicon.db
        finally:
            self.give_back(lexicon)

    def borrow(self, *, for_user: bool = False, new: bool = False) -> Lexicon:
        """A connection on which a call has started. The user's have our guards, and triggers."""
        check_stop()
        while True:
            if self._closed:
                raise StoreError(f"{self.path} has been closed. Open it again.")
            file = self._file
            try:
                lexicon = None if new else self._idle[for_user].pop()
            except IndexError:
                lexicon = None
            if lexicon:
                db = lexicon.db
                db.enter()
                if db.is_usable():
                    return lexicon
                db.leave()
            elif connection := file.connect(for_user=for_user):
                return _lexicon_on(connection)
            elif not self._closed:
                self._replace(file)

    def give_back(self, lexicon: Lexicon, *, for_user: bool = False, keep: bool = True) -> None:
        if keep and len(self._idle[for_user]) < _SPARE:
            self._idle[for_user].append(lexicon)
            lexicon.db.leave()
        else:
            lexicon.db.discard()

    def close(self) -> None:
        """Calls that other threads have under way end first, and the last of them closes it."""
        self._closed = True
        self._file.close()
        self._idle = {False: [], True: []}

    def _replace(self, stale: OpenFile) -> None:
        """Without a lock, which a fork could leave held for ever."""
        spare = self._open()
        if self._file is stale:  # Or another thread was quicker.
            self._file, spare = spare, stale
        spare.close()
        if self._closed:
            self.close()

    def _open(self) -> OpenFile:
        file = OpenFile(self.path, self.timeout, private=self._private)
        try:
            with file.connected() as db:
                if not _is_outdated(db):
                    return file
                if file.access == "write":
                    _bring_up_to_date(db)
                else:
                    file.read_from(_current_copy(db, Path(tempfile.mkdtemp(prefix="nearword-"))))
        except BaseException as error:
            file.close()
            if isinstance(error, GoneError):  # It was replaced in this very moment.
                return self._open()
            raise
        return file


class Reading:
    """A `with` block that sees one state of the store: within a batch, that of its own edits."""

    __slots__ = ("_database", "_lent", "_lexicon", "_pin")

    def __init__(self, database: Database) -> None:
        self._database = database

    def __enter__(self) -> Lexicon:
        database = self._database
        transaction = database.transaction
        self._lent = transaction is None
        self._lexicon = lexicon = transaction.lexicon if transaction else database.borrow()
        try:
            if transaction:
                lexicon.db.refuse_if_closed()
                transaction.flush()
            self._pin = lexicon.pin()
            if self._lent:
                _follow_epoch(lexicon)
        except BaseException as error:
            if self._lent:
                database.give_back(lexicon, keep=False)
            if isinstance(error, DriverError):
                raise explain(error, database.path) from error
            raise
        return lexicon

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            if isinstance(error, UnknownTermError):
                with_suggestions(self._lexicon, error)
            elif isinstance(error, DriverError):
                raise explain(error, self._database.path) from error
        finally:
            self._pin.close(True)
            if self._lent:
                # A half-read cursor in a traceback would hold the connection in the past.
                keep = error is None or isinstance(error, NotFoundError | InputError)
                self._database.give_back(self._lexicon, keep=keep)


@contextmanager
def backup_to_restore(path: Path, beside: Path) -> Iterator[Connection]:
    """A copy of a backup, checked and brought up to date. The backup itself is only read."""
    with explained(beside), tempfile.TemporaryDirectory(".part", ".", beside.parent) as folder:
        with OpenFile(path, TIMEOUT, read_only=True) as file, file.connected() as db:
            if faults := schema.faults(db):
                raise StoreError(f"{path} is damaged ({faults[0]}). Nothing was changed.")
            copy = _current_copy(db, Path(folder))
        with OpenFile(copy, TIMEOUT, private=True) as file, file.connected() as db:
            yield db


def _current_copy(db: Connection, folder: Path) -> Path:
    """Copy the store into an empty folder, and upgrade it there."""
    try:
        copies.back_up(db, copy := folder / "copy.db")
        Database(copy, private=True).close()
    except BaseException:
        shutil.rmtree(folder)
        raise
    return copy


def _is_outdated(db: Connection) -> bool:
    return not schema.is_current(db) or settings.is_stale(db)


def _bring_up_to_date(db: Connection) -> None:
    """In one transaction, so that a failure leaves the store as its older Nearword wrote it."""
    from nearword.store.editing.integrity import rebuild

    def rebuild_if_stale() -> None:
        if settings.is_stale(db):
            rebuild(Transaction(Lexicon(db, upkeep.fixed_settings(db))), no_progress)

    schema.upgrade(db, then=rebuild_if_stale)
    db.fold_log(0.2)


def _lexicon_on(db: Connection) -> Lexicon:
    try:
        with explained(db.path):
            return Lexicon(db, upkeep.fixed_settings(db))
    except BaseException:
        db.discard()
        raise


def _follow_epoch(lexicon: Lexicon) -> None:
    """Drop what was kept in memory if the store was restored, rebuilt or upgraded meanwhile."""
    if lexicon.db.has_new_epoch():
        lexicon.forget()
        schema.is_current(lexicon.db)
        lexicon.settings = upkeep.fixed_settings(lexicon.db)


@contextmanager
def _transacting(lexicon: Lexicon, dry_run: bool) -> Iterator[Transaction]:
    db, transaction, committed = lexicon.db, None, False
    try:
        db.begin()
        _follow_epoch(lexicon)
        yield (transaction := Transaction(lexicon))
        db.refuse_if_closed()
        if db.turn and db.turn.spoiled:
            raise ConflictError("A rollback took back edits of this batch, so none of it is kept.")
        if db.turn and db.turn.guest:
            raise ConflictError(
                "A session or connection has uncommitted writes in this batch, so none of it is "
                "kept. Commit them before the batch ends."
            )
        transaction.finish(dry_run=dry_run)
        db.end(commit=not dry_run)
        committed = not dry_run
    finally:
        if not committed:
            lexicon.forget()
            db.end(commit=False)
        if transaction and transaction.large:
            db.fold_log(0.2)  # It gives back the space that the transaction took.
    with suppress(StoppedError):
        lexicon.catch_up()


@contextmanager
def _explained(lexicon: Lexicon) -> Iterator[None]:
    try:
        yield
    except DriverError as error:
        raise explain(error, lexicon.db.path) from error
    except UnknownTermError as error:
        with_suggestions(lexicon, error)
        raise

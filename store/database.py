"""An open store file: a pool of connections, with snapshots for readers and turns for writers."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import apsw

from nearword.models.errors import InputError, NotFoundError, StoreError, UnknownTermError
from nearword.models.files import Settings, no_progress
from nearword.store.editing import integrity
from nearword.store.editing.transaction import Transaction
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import with_suggestions
from nearword.store.repository import settings
from nearword.store.sqlite import schema
from nearword.store.sqlite.connection import Access, Connection, disk_is_full, explain, explained
from nearword.store.sqlite.locks import JOURNAL_MODE, Shadow, registry_lock

_SPARE = 4  # Idle connections kept. Each has its own page cache.


class _ThreadState(threading.local):
    transaction: Transaction | None = None
    in_statement: Lexicon | None = None


class Database:
    def __init__(self, path: Path, timeout: float, *, private: bool = False) -> None:
        """A `private` file is still being built. It skips the log, which writes all twice."""
        self.path, self._timeout = path, timeout
        self._thread = _ThreadState()
        self._idle: dict[bool, list[Lexicon]] = {False: [], True: []}  # By `for_user`.
        self._lent: set[Lexicon] = set()
        self._closed = self._shut = False
        with explained(path), registry_lock:
            if not path.is_file():
                cause = "It is a folder" if path.is_dir() else "`init` or `import` makes one"
                raise StoreError(f"No store at {path}. {cause}.")
            self._file = path.stat()
            self._access, self._seen = self._look(first=True)
            # It stays open to the end: the log lives as long as some connection does.
            self._anchor = Connection(path, self._access, timeout)
            had_log = Path(f"{path}-wal").exists()
            try:
                current = schema.is_current(self._anchor)
                # SQLite notices missing pages, but would fill out a part of one with zeros.
                if not had_log and path.stat().st_size % self._anchor.pragma("page_size"):
                    raise apsw.CorruptError("its last page is incomplete")
                if self._access == "write":
                    self._anchor.pragma("journal_mode", "delete" if private else JOURNAL_MODE)
                    self._anchor.pragma("schema_version")  # A read makes the side files.
            except BaseException:
                self._anchor.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, int(had_log))
                self._anchor.close()
                raise
            mode = "" if self._access == "frozen" else self._anchor.pragma("journal_mode")
            self._anchor.shadow = Shadow.of(path, mode)
        try:
            with explained(path):
                if not current:
                    schema.upgrade(self._anchor)
                fixed = self._anchor.value("SELECT dimensions, nonzeros, salt FROM nw_settings")
        except BaseException:
            self.close()
            raise
        self._settings = Settings(*fixed)
        if settings.is_stale(self._anchor):
            with self.writing() as transaction:
                integrity.rebuild(transaction, no_progress)

    @property
    def transaction(self) -> Transaction | None:
        """The write that this thread is in the middle of."""
        return self._thread.transaction

    def reading(self) -> AbstractContextManager[Lexicon]:
        lexicon = self._thread.in_statement
        return nullcontext(lexicon) if lexicon else Reading(self)

    @contextmanager
    def within(self, lexicon: Lexicon) -> Iterator[None]:
        """Make this thread read on the connection that is running the user's statement."""
        pin, self._thread.in_statement = lexicon.pin(), lexicon
        try:
            yield
        finally:
            self._thread.in_statement = None
            pin.close(True)

    @contextmanager
    def writing(self, *, dry_run: bool = False) -> Iterator[Transaction]:
        """This thread's transaction. The outermost block commits it, durably, or nothing of it."""
        if transaction := self.transaction:
            if dry_run:
                raise InputError("A dry run can't be part of a batch. Make the whole batch one.")
            with self._explained(transaction.lexicon):
                yield transaction
            return
        lexicon = self.borrow()
        commit = False
        try:
            with self._explained(lexicon):
                try:
                    self._refuse_if_gone()
                    lexicon.db.begin()
                    self._thread.transaction = transaction = Transaction(lexicon)
                    yield transaction
                    transaction.finish(dry_run=dry_run)
                    lexicon.db.end(commit=not dry_run)
                    commit = not dry_run
                finally:
                    self._thread.transaction = None
                    if not commit:
                        lexicon.forget()
                        lexicon.db.end(commit=False)
                    if transaction and transaction.large:
                        lexicon.db.shrink_log()
                lexicon.catch_up()
        finally:
            self.give_back(lexicon)

    def connect(self, *, for_user: bool) -> Lexicon:
        """A new connection. The guard triggers fire on those that run the user's SQL."""
        if self._closed:
            raise StoreError(f"{self.path} has been closed. Open it again.")
        self._refuse_if_gone()
        with explained(self.path):
            db = Connection(self.path, self._access, self._timeout)
            db.shadow = self._anchor.shadow
            db.tune()
            db.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, int(for_user))
        return Lexicon(db, self._settings, self._seen)

    def borrow(self, *, for_user: bool = False) -> Lexicon:
        if self._seen:  # Nothing locks a frozen file, so see whether its owner has written.
            with explained(self.path):
                self._access, self._seen = self._look(first=False)
        while True:
            try:
                lexicon = self._idle[for_user].pop()
            except IndexError:
                lexicon = self.connect(for_user=for_user)
            if lexicon.seen == self._seen:
                self._lent.add(lexicon)
                return lexicon
            lexicon.db.close()

    def give_back(self, lexicon: Lexicon, *, for_user: bool = False, keep: bool = True) -> None:
        if keep and len(self._idle[for_user]) < _SPARE:
            self._idle[for_user].append(lexicon)
        else:
            lexicon.db.close()
        self._lent.discard(lexicon)
        if self._closed:
            self.close()

    def close(self) -> None:
        """Calls that other threads have under way end first, and the last of them closes it."""
        self._closed = True
        with registry_lock:
            for idle in self._idle.values():
                while idle:
                    idle.pop().db.close()
            if self._lent or self._shut:
                return
            self._shut, shadow = True, self._anchor.shadow
            if shadow and shadow.has_company():
                self._anchor.shrink_log()  # Closing won't, and the file should be whole by itself.
            with shadow.leaving() if shadow else nullcontext():
                self._anchor.close()

    def _refuse_if_gone(self) -> None:
        """An edit to a file that has lost its name would be lost with it."""
        with suppress(OSError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        raise StoreError(f"{self.path} was deleted, moved or replaced. Open it again.")

    def _look(self, *, first: bool) -> tuple[Access, tuple[int, ...]]:
        """How the file can be opened and, if it can't be written, a mark of its state."""
        locking = JOURNAL_MODE != "wal" or Path(f"{self.path}-wal").exists()
        allowed = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        if first and allowed and (locking or not disk_is_full(self.path)):
            return "write", ()
        if locking:
            return "read", (0,)
        status = self.path.stat()
        return "frozen", (status.st_mtime_ns, status.st_size)

    @contextmanager
    def _explained(self, lexicon: Lexicon) -> Iterator[None]:
        try:
            yield
        except apsw.Error as error:
            raise explain(error, self.path) from error
        except UnknownTermError as error:
            with_suggestions(lexicon, error)
            raise


class Reading:
    """A `with` block that sees one state of the store: within a batch, that of its own edits."""

    __slots__ = ("_database", "_lent", "_lexicon", "_pin")

    def __init__(self, database: Database) -> None:
        self._database = database

    def __enter__(self) -> Lexicon:
        database = self._database
        transaction = database.transaction
        self._lent = transaction is None
        self._lexicon = transaction.lexicon if transaction else database.borrow()
        try:
            if transaction:
                transaction.flush()
            self._pin = self._lexicon.pin()
        except BaseException as error:
            if self._lent:
                database.give_back(self._lexicon, keep=False)
            if isinstance(error, apsw.Error):
                raise explain(error, database.path) from error
            raise
        return self._lexicon

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            if isinstance(error, UnknownTermError):
                with_suggestions(self._lexicon, error)
            elif isinstance(error, apsw.Error):
                raise explain(error, self._database.path) from error
        finally:
            self._pin.close(True)
            if self._lent:
                # A half-read cursor in a traceback would hold the connection in the past.
                keep = error is None or isinstance(error, NotFoundError | InputError)
                self._database.give_back(self._lexicon, keep=keep)

"""`Store`: the one class to learn. Its methods are in `api/`, by subject."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self, Unpack

from nearword.models.bulk import collector_paused
from nearword.models.files import ImportReport, Progress, Settings, no_progress
from nearword.models.suggestions import Model
from nearword.store.api import sql as statements
from nearword.store.api.base import PathLike
from nearword.store.api.editing import Editing
from nearword.store.api.files import Files, ReadOptions, read
from nearword.store.api.history import History
from nearword.store.api.maps import Maps
from nearword.store.api.queries import Queries
from nearword.store.api.review import Review
from nearword.store.api.suggest import Suggestions
from nearword.store.api.synonyms import Synonyms
from nearword.store.api.text import LearnedTexts, Orthography
from nearword.store.database import Database
from nearword.store.sqlite import dbapi, schema
from nearword.store.sqlite.connection import TIMEOUT, explained

if TYPE_CHECKING:
    import sqlalchemy

ENGLISH = Settings(dimensions=512, nonzeros=32, language="en")


class Store(
    Synonyms, Queries, Maps, Editing, History, Review, Files, Orthography, LearnedTexts, Suggestions
):
    """A dictionary and its semantic space, in one SQLite file. Threads may share one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._close = weakref.finalize(self, database.close)

    @classmethod
    def open(cls, path: PathLike, *, timeout: float = TIMEOUT, model: Model = None) -> Self:
        """Open a store, upgrading an older one. A write waits `timeout` seconds for others."""
        store = cls(Database(Path(path).resolve(), timeout))
        try:
            store.use_model(model)
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    def create(
        cls,
        path: PathLike,
        dimensions: int = 2500,
        nonzeros: int = 100,
        language: str | None = None,
        salt: str | None = None,
    ) -> Self:
        """Make an empty store. An existing file is never overwritten."""
        settings = Settings(dimensions, nonzeros, language=language)
        with schema.staged(Path(path).absolute()) as draft:
            schema.create(draft, settings if salt is None else replace(settings, salt=salt))
        return cls.open(path)

    @classmethod
    def create_from(
        cls,
        path: PathLike,
        file: PathLike | BinaryIO,
        format: str | None = None,
        *,
        source: str | None = None,
        progress: Progress = no_progress,
        **options: Unpack[ReadOptions],
    ) -> ImportReport:
        """Make a store of a file, or nothing at all. A JSON Lines export brings its settings."""
        with collector_paused():
            dictionary = read(file, format, None, progress, options)
            with cls._building(Path(path).absolute(), dictionary.settings or Settings()) as store:
                return store._bring(dictionary, file, source, progress)

    @classmethod
    def english(
        cls, path: PathLike | None = None, progress: Progress = no_progress, *, model: Model = None
    ) -> Self:
        """The built-in store of WordNet 3.0, made on first use, in the user's data folder."""
        file = Path(path).absolute() if path else english_path()
        if not file.exists():
            from filelock import FileLock

            from nearword import formats

            with explained(file):
                file.parent.mkdir(parents=True, exist_ok=True)
                # Under the lock one name serves, so the next run clears what a killed one left.
                with FileLock(file.with_name(f".{file.name}.lock")), collector_paused():
                    if not file.exists():
                        progress("Reading WordNet", 0, None)
                        with cls._building(file, ENGLISH, "building") as store:
                            store._bring(formats.english(), None, "wordnet", progress)
        return cls.open(file, model=model)

    @property
    def path(self) -> Path:
        return self._database.path

    def sql(self, query: str, params: dbapi.Parameters = ()) -> statements.Rows:
        """Run SQL, with our functions. It may write the user's own tables, and commits if so."""
        return statements.run(self, query, params)

    @cached_property
    def engine(self) -> "sqlalchemy.Engine":
        """For SQLAlchemy and pandas, with the same functions and the same guard as `sql`."""
        # Through `self`, so that the engine keeps its store from being collected and closed.
        return dbapi.pooled_engine(
            lambda: statements.prepared(self, self._database.connect(for_user=True))
        )

    def close(self) -> None:
        if "engine" in self.__dict__:
            self.engine.dispose()
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store.open({str(self.path)!r})"

    @classmethod
    @contextmanager
    def _building(cls, path: Path, settings: Settings, name: str | None = None) -> Iterator[Self]:
        with schema.staged(path, name) as draft:
            schema.create(draft, settings)
            with cls(Database(draft, TIMEOUT, private=True)) as store:
                yield store
            cls.open(draft).close()  # Now with its log, so that no reader has to set that up.


def english_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("nearword", appauthor=False) / "english.db"

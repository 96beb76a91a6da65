"""`Store`: the one class to learn. Its methods are in `api/`, by subject."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Self, Unpack

from nearword.models.checks import checked_choice
from nearword.models.entries import WEIGHTINGS, Weighting
from nearword.models.files import ImportReport, Progress, Settings, no_progress
from nearword.models.suggestions import Model
from nearword.store.api.base import PathLike
from nearword.store.api.editing import Editing
from nearword.store.api.english import building_lock, update_english
from nearword.store.api.files import Files, ReadOptions, read
from nearword.store.api.history import History
from nearword.store.api.links import Links
from nearword.store.api.maps import Maps
from nearword.store.api.queries import Queries
from nearword.store.api.review import Review
from nearword.store.api.search import Search
from nearword.store.api.settings import Keeping
from nearword.store.api.sql import Sql
from nearword.store.api.suggest import Suggestions
from nearword.store.api.synonyms import Synonyms
from nearword.store.api.team import Requests, Tokens
from nearword.store.api.text import LearnedTexts, Orthography
from nearword.store.database import Database, backup_to_restore
from nearword.store.editing.english import SOURCE
from nearword.store.repository.settings import set_weighting
from nearword.store.repository.upkeep import clear_tokens
from nearword.store.sqlite import copies, schema
from nearword.store.sqlite.connection import TIMEOUT
from nearword.store.sqlite.errors import CorruptFileError, explained

ENGLISH = Settings(dimensions=512, nonzeros=32, language="en")


class Store(
    Synonyms,
    Queries,
    Maps,
    Editing,
    Links,
    History,
    Review,
    Keeping,
    Search,
    Files,
    Requests,
    Tokens,
    Orthography,
    LearnedTexts,
    Suggestions,
    Sql,
):
    """A dictionary and its semantic space, in one SQLite file.

    Get one from `open`, `create` or `english`. Threads, asyncio tasks and forked children may
    share it, and it can be pickled to a worker, which then opens the same file.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._close = weakref.finalize(self, database.close)

    @classmethod
    def open(cls, path: PathLike, *, timeout: float = TIMEOUT, model: Model = None) -> Self:
        """Open a store, upgrading one that an older Nearword wrote.

        A write waits up to `timeout` seconds for other writers. `model` is a language model that
        reorders suggestions: see `use_model`.

        Raises `StoreError` if the file is missing, damaged, newer or no store.

            with Store.open("words.db") as store:
                store.neighbors("big")
        """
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
        weighting: Weighting = "usage",
    ) -> Self:
        """Make an empty store, and open it.

        A vector has `dimensions` coordinates, and a seed `nonzeros` that aren't zero. `language`
        is a code such as `fr`. Another `salt` gives other seeds. `weighting` is as in
        `set_weighting`.

        Raises `StoreError` if the file exists, and `InputError` for a setting out of range.

            store = Store.create("mots.db", language="fr")
        """
        settings = Settings(dimensions, nonzeros, language=language)
        with copies.staged(Path(path).absolute()) as draft:
            _create(draft, settings if salt is None else replace(settings, salt=salt), weighting)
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
        """Make a store of a dictionary file, or nothing at all. It is left closed.

        The other arguments, the result and the errors are those of `import_file`. A JSON Lines
        export brings its settings. Raises `StoreError` if `path` exists.

            Store.create_from("words.db", "synonyms.txt")
        """
        dictionary = read(file, format, None, progress, options)
        with cls._building(Path(path).absolute(), dictionary.settings or Settings()) as store:
            return store._bring(dictionary, file, source, progress, options)

    @classmethod
    def english(
        cls, path: PathLike | None = None, progress: Progress = no_progress, *, model: Model = None
    ) -> Self:
        """Open the built-in English store, which is made, or brought up to date, on first use.

        It lives in the user's data folder, or at `path`. `model` is as in `open`.

            Store.english().synonyms("happy")
        """
        file = Path(path).absolute() if path else english_path()
        if not file.exists():
            from nearword import formats

            with explained(file):
                file.parent.mkdir(parents=True, exist_ok=True)
                # Under the lock one name serves, so the next run clears what a killed one left.
                with building_lock(file):
                    if not file.exists():
                        progress("Reading the dictionary", 0, None)
                        with cls._building(file, ENGLISH, "building") as store:
                            store._bring(formats.english(), None, SOURCE, progress)
        store = cls.open(file, model=model)
        if store._database.is_writable:
            update_english(store._database, progress)
        return store

    @classmethod
    def recover(cls, path: PathLike, backup: PathLike) -> Path | None:
        """As `restore`, for a store that may be missing, or too damaged to open.

        A damaged file is set aside under a new name, which is the result. Its server then needs
        new access tokens.

            Store.recover("words.db", "words-monday.db")
        """
        file = Path(path).resolve()
        with suppress(CorruptFileError):
            if file.exists():
                with cls.open(file) as store:
                    store.restore(backup)
                return None
        with backup_to_restore(Path(backup).resolve(), file) as source:
            if damaged := copies.set_aside(file) if file.exists() else None:
                clear_tokens(source)  # Some of them may have been revoked since.
            copies.back_up(source, file)
        cls.open(file).close()
        return damaged

    @property
    def path(self) -> Path:
        """The store's file, as an absolute path."""
        return self._database.path

    def close(self) -> None:
        """Close the file, once the calls under way have ended. A `with` block does this too."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store.open({str(self.path)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        timeout = self._database.timeout
        return partial(type(self).open, timeout=timeout, model=self.model), (self.path,)

    @classmethod
    @contextmanager
    def _building(cls, path: Path, settings: Settings, name: str | None = None) -> Iterator[Self]:
        with copies.staged(path, name) as draft:
            _create(draft, settings, "usage")
            with cls(Database(draft, private=True)) as store:
                yield store
            cls.open(draft).close()  # Now with its log, so that no reader has to set that up.


def _create(path: Path, settings: Settings, weighting: Weighting) -> None:
    checked_choice(weighting, WEIGHTINGS, "weighting")
    schema.create(path, settings, lambda db: set_weighting(db, weighting))


def english_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("nearword", appauthor=False) / "english.db"

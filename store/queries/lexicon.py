"""The reads that every query and update is made of: profiles, names, norms and entries."""

from collections.abc import Collection
from typing import Any

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.cliques import Clique
from nearword.engine.update.reader import Index, StoredTerm, Versions
from nearword.engine.update.reader import Name as Name
from nearword.models.entries import Suppression, Weighting
from nearword.models.files import Settings
from nearword.models.terms import exact_key, term_key
from nearword.store.queries.norms import Norms
from nearword.store.repository import (
    entries,
    journal,
    mentions,
    profiles,
    settings,
    suppressions,
    terms,
)
from nearword.store.sqlite.connection import Connection


class Lexicon:
    """A connection with the little that it keeps in memory. One thread uses it at a time.

    It is the `Reader` of engine/update/.
    """

    def __init__(self, db: Connection, settings: Settings) -> None:
        self.db = db
        self.settings = settings  # Without the language and the weighting, which can change.
        self.forget()

    @property
    def name(self) -> str:
        return self.db.path.name

    def forget(self) -> None:
        """Drop all that was read, since a rollback may have taken it back."""
        self._norms = Norms()
        self.kept: dict[str, Any] = {}  # For the other indexes, each under its own name.

    def pin(self) -> Any:
        """An unfinished statement: until it is closed, all reads see one state of the store."""
        return settings.pin(self.db)

    def language(self) -> str | None:
        return settings.language(self.db)

    def weighting(self) -> Weighting:
        return settings.weighting(self.db)

    def revision(self) -> int:
        return journal.latest(self.db)

    def norms(self) -> Norms:
        return self._norms.refreshed(self.db)

    def catch_up(self) -> None:
        """Fetch the norms that a commit changed, so that the next query won't have to."""
        if len(self._norms.lengths):
            self.norms()

    def profiles(self, ids: Ints) -> Profiles:
        """The rows of these terms, in their order."""
        return profiles.read(self.db, ids)

    def names(self, ids: Ints) -> list[Name]:
        return terms.names(self.db, ids)

    def name_map(self, ids: Ints) -> dict[int, Name]:
        return dict(zip(ids.tolist(), self.names(ids), strict=True))

    def spellings(self, ids: Ints) -> list[str]:
        return [term for _, term in self.names(ids)]

    def hashes(self, ids: Ints) -> Ints:
        return terms.seeds(self.db, ids)

    def id_of(self, text: str) -> int | None:
        """The term that a spelling or key stands for: the one spelled so, else the usual one."""
        return terms.id_of(self.db, term_key(text), exact_key(text))

    def all_ids(self) -> Ints:
        return terms.all_ids(self.db)

    def terms_of(self, keys: Collection[str]) -> list[StoredTerm]:
        return terms.of_keys(self.db, keys)

    def next_term_id(self) -> int:
        return terms.first_unused_id(self.db)

    def entries(self, ids: Collection[int]) -> dict[int, Versions]:
        return entries.versions(self.db, ids)

    def entry_ids(self, index: Index, keys: Collection[str]) -> dict[str, list[int]]:
        return mentions.entry_ids(self.db, index, keys)

    def removed_entry_ids(self) -> list[int]:
        return entries.removed_ids(self.db)

    def next_entry_id(self) -> int:
        return entries.first_unused_id(self.db)

    def suppressions(self, keys: Collection[str] | None) -> list[Suppression]:
        return suppressions.naming(self.db, keys)


def spell_cliques(cliques: list[Clique], names: dict[int, Name]) -> tuple[tuple[str, ...], ...]:
    """Members, and then cliques, in the order of their keys."""
    named = sorted(sorted(map(names.__getitem__, clique)) for clique in cliques)
    return tuple(tuple(term for _, term in clique) for clique in named)

"""The reads that every query is made of: profiles, names and norms, by term id."""

from typing import Any

import apsw
import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.cliques import Clique
from nearword.models.files import Settings
from nearword.store.queries.norms import Norms
from nearword.store.sqlite.connection import Connection, carray, damaged

Name = tuple[str, str]  # A term's key, then its spelling: names sort as keys do.


class Lexicon:
    """A connection with the little that it keeps in memory. One thread uses it at a time."""

    def __init__(self, db: Connection, settings: Settings, seen: tuple[int, ...] = ()) -> None:
        self.db, self.seen = db, seen
        self.settings = settings  # Without the language, which can change: see `language`.
        self.has_functions = False
        self.forget()

    def forget(self) -> None:
        """Drop all that was read, since a rollback may have taken it back."""
        self._norms = Norms()
        self.kept: dict[str, Any] = {}  # For the other indexes, each under its own name.

    def pin(self) -> apsw.Cursor:
        """An unfinished statement: until it is closed, all reads see one state of the store."""
        return self.db.execute("SELECT 1 FROM nw_settings")

    def language(self) -> str | None:
        return self.db.value("SELECT language FROM nw_settings")  # type: ignore[no-any-return]

    def revision(self) -> int:
        return int(self.db.value("SELECT coalesce(max(id), 0) FROM nw_revisions"))

    def norms(self) -> Norms:
        return self._norms.refreshed(self.db)

    def catch_up(self) -> None:
        """Fetch the norms that a commit changed, so that the next query won't have to."""
        if len(self._norms.lengths):
            self.norms()

    def profiles(self, ids: Ints) -> Profiles:
        """The rows of these terms, in their order."""
        blobs = self.db.column(
            "SELECT cells FROM carray(?) CROSS JOIN nw_profiles ON term_id = value", carray(ids)
        )
        try:
            if len(blobs) == len(ids):
                return Profiles.from_blobs(ids, blobs)
        except (TypeError, ValueError):
            pass
        raise damaged(self.db.path, "a profile is missing or unreadable")

    def names(self, ids: Ints) -> list[Name]:
        names = self.db.rows(
            "SELECT key, term FROM carray(?) CROSS JOIN nw_terms ON id = value", carray(ids)
        )
        if len(names) != len(ids):
            raise damaged(self.db.path, "a term is missing")
        return names

    def name_map(self, ids: Ints) -> dict[int, Name]:
        return dict(zip(ids.tolist(), self.names(ids), strict=True))

    def spellings(self, ids: Ints) -> list[str]:
        return [term for _, term in self.names(ids)]

    def hashes(self, ids: Ints) -> Ints:
        sql = "SELECT seed FROM carray(?) CROSS JOIN nw_terms ON id = value"
        return np.array(self.db.column(sql, carray(ids)), np.int64)

    def id_of(self, key: str) -> int | None:
        return self.db.value("SELECT id FROM nw_terms WHERE key = ?", key)  # type: ignore[no-any-return]

    def all_ids(self) -> Ints:
        return np.array(self.db.column("SELECT id FROM nw_terms ORDER BY id"), np.int64)


def spell_cliques(cliques: list[Clique], names: dict[int, Name]) -> tuple[tuple[str, ...], ...]:
    """Members, and then cliques, in the order of their keys."""
    named = sorted(sorted(map(names.__getitem__, clique)) for clique in cliques)
    return tuple(tuple(term for _, term in clique) for clique in named)

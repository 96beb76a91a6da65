"""What an update needs to know of a store. Every read is by key or id, so updates stay local."""

from collections.abc import Collection
from typing import Literal, NamedTuple, Protocol

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import Profiles
from nearword.models.entries import Entry, Suppression, Weighting

# An entry is filed under the keys that it holds, in `mentions`. Most readers want neither
# paradigms nor the long lists of associations that merely name a key, so those are filed apart.
Index = Literal["mentions", "listings", "paradigms"]
Name = tuple[str, str]  # A term's key, then its spelling: names sort as keys do.


class Versions(NamedTuple):
    given: Entry | None  # As its source gave it. None if there is no such entry.
    corrected: Entry | None  # With the user's renames and merges. None if the user removed it.


class StoredTerm(NamedTuple):
    key: str
    variant: str
    id: int
    spelling: str


class Reader(Protocol):
    @property
    def name(self) -> str:
        """What messages call the store."""

    def language(self) -> str | None: ...

    def weighting(self) -> Weighting: ...

    def entries(self, ids: Collection[int]) -> dict[int, Versions]:
        """Those that exist."""

    def entry_ids(self, index: Index, keys: Collection[str]) -> dict[str, list[int]]:
        """The corrected entries under each of the keys that has any."""

    def removed_entry_ids(self) -> list[int]:
        """The entries that have no corrected version."""

    def next_entry_id(self) -> int: ...

    def suppressions(self, keys: Collection[str] | None) -> list[Suppression]:
        """The stored ones that name one of the keys on either side, or all."""

    def terms_of(self, keys: Collection[str]) -> list[StoredTerm]: ...

    def next_term_id(self) -> int: ...

    def names(self, ids: Ints) -> list[Name]: ...

    def profiles(self, ids: Ints) -> Profiles: ...

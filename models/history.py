"""What the history gives: revisions, and the pairs that they changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from nearword.models.checks import checked_k
from nearword.models.entries import Relation
from nearword.models.errors import ConflictError, listed
from nearword.models.files import ImportReport

Moment = int | date | str  # A revision, or the last one at a time. A date means its start.
MEGABYTES = 300  # The memory that a diff or a drift may take, unless it is given more.


@dataclass(frozen=True, slots=True)
class Revision:
    revision: int
    time: datetime
    action: str
    summary: str
    undoes: int | None  # The revision that this one reversed.
    undone: bool
    recomputed: tuple[str, ...]  # The first 200 of an edit's; none of an import's.
    author: str | None  # None in revisions older than authors.
    reason: str | None
    undone_by: int | None  # The undo that holds it back. Undoing that one redoes it.
    accepted_by: str | None  # The editor, if it was a request.


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    relation: Relation  # What b is to a.
    one_way: bool = False  # A rule leads from a to b, and nothing leads back.


@dataclass(frozen=True, slots=True)
class Diff:
    """What came and went. A pair that changed its kind, direction or spelling is in both lists."""

    start: int | None  # The revisions compared, or None for files.
    end: int | None
    added: tuple[Pair, ...]
    removed: tuple[Pair, ...]
    terms_added: tuple[str, ...]
    terms_removed: tuple[str, ...]
    total_added: int  # Pairs, those past a `limit` included.
    total_removed: int
    total_terms_added: int
    total_terms_removed: int


@dataclass(frozen=True, slots=True)
class Encounter:
    """A place where a file meets a correction."""

    kind: Literal["pair", "term", "rename", "entry"]
    a: str
    b: str | None
    message: str


@dataclass(frozen=True, slots=True)
class ImportPreview:
    report: ImportReport
    diff: Diff
    overruled: tuple[Encounter, ...]  # What the file says, and a standing correction holds back.
    corrections: tuple[Encounter, ...]  # The removals and renames that the file itself brings.
    changes: bool  # Whether the import would make a revision.


def checked_limit(limit: int | None) -> int | None:
    return None if limit is None else checked_k(limit, 1 << 62, "limit")


class BlockedUndoError(ConflictError):
    """An undo that has to wait for those of the later `revisions`, listed latest first."""

    def __init__(self, revision: int, revisions: Sequence[int]) -> None:
        super().__init__(revision, revisions)
        self.revision, self.revisions = revision, tuple(revisions)

    def __str__(self) -> str:
        return (
            f"Revision {self.revision} can't be undone, since later ones changed the same entries. "
            f"Undo {listed(map(str, self.revisions))} first."
        )

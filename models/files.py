"""What passes between a store and a file."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from nearword.models.entries import Entry, Suppression, Weighting
from nearword.models.stopping import check_stop

# Called as long work advances, with the stage's name, the amount done and the total if known.
Progress = Callable[[str, int, int | None], None]


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The `Progress` of a caller who isn't watching."""
    check_stop()


@dataclass(frozen=True, slots=True)
class Settings:
    """What is fixed when a store is made. `language` may be set later, by the first import."""

    dimensions: int = 2500
    nonzeros: int = 100
    salt: str = "nearword"
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A part of a file that `skip_bad` passed over."""

    line: int | None
    cause: str


@dataclass(slots=True)
class Dictionary:
    """The content of a file: what a reader returns and a writer takes.

    Only JSON Lines carries `suppressions`, `settings`, `weighting` and the entries' sources. Every
    other writer is handed entries that already lack what was suppressed.
    """

    entries: list[Entry] = field(default_factory=list)
    language: str | None = None
    format: str = ""
    suppressions: list[Suppression] = field(default_factory=list)
    settings: Settings | None = None
    weighting: Weighting | None = None
    left_out: Counter[str] = field(default_factory=Counter)  # How many, for each reason.
    skipped: list[Skipped] = field(default_factory=list)
    sample: list[Entry] = field(default_factory=list, compare=False)  # The first few, as read.
    # From a reader: what its writer needs to give this very file back.
    layout: str | None = field(default=None, compare=False)
    layouts: dict[str, tuple[str, str]] = field(
        default_factory=dict
    )  # Format and layout, by source.


@dataclass(frozen=True, slots=True)
class ImportReport:
    revision: int | None  # None when the store already held it all.
    source: str
    format: str
    language: str | None  # The file's, if known. It may not be the store's.
    entries_added: int
    entries_removed: int
    entries_unchanged: int
    terms_added: int
    terms_removed: int
    left_out: dict[str, int]
    skipped: tuple[Skipped, ...]
    sample: tuple[Entry, ...] = ()  # The first few entries, to show how the file was read.


@dataclass(frozen=True, slots=True)
class ExportReport:
    format: str
    paths: tuple[str, ...]
    written: int  # Records of the format: lines, headwords, synsets or vectors.
    left_out: dict[str, int]

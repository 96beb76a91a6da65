"""What every writer ends with: a file replaced in one step, and a count of its losses."""

import gzip
import os
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, product
from pathlib import Path
from typing import IO

from nearword.models.entries import Entry
from nearword.models.errors import FormatError
from nearword.models.files import ExportReport
from nearword.models.terms import term_key

_COUNTS: dict[str, Callable[[Entry], object]] = {
    "related entries": lambda entry: entry.kind == "related",
    "antonym entries": lambda entry: entry.kind == "antonym",
    "directions of rules": lambda entry: entry.kind == "rule",
    "parts of speech": lambda entry: entry.pos,
    "notes": lambda entry: entry.note,
    "labels": lambda entry: (
        entry.labels or (entry.details and any(d.labels for d in entry.details))
    ),
    "labels of single terms": lambda entry: entry.details and any(d.labels for d in entry.details),
    "hidden spellings": lambda entry: entry.details and any(d.hidden for d in entry.details),
    "irregular forms": lambda entry: entry.details and any(d.forms for d in entry.details),
    "frequencies": lambda entry: entry.details and any(d.frequency for d in entry.details),
}


def losses(entries: list[Entry], *names: str) -> Counter[str]:
    """For each of the things named, how many entries have it."""
    return Counter({name: sum(map(bool, map(_COUNTS[name], entries))) for name in names})


def report(
    format: str, paths: Iterable[Path], written: int, lost: Counter[str] | None = None
) -> ExportReport:
    return ExportReport(format, tuple(map(str, paths)), written, dict(+(lost or Counter())))


def as_groups(entries: Iterable[Entry], *, rules: bool) -> Iterator[tuple[Entry, tuple[str, ...]]]:
    """Each group, and each pair of a list or, with `rules`, of a rule, beside its entry.

    A list's items aren't synonyms of each other. A pair that two lists share comes once.
    """
    seen = set()
    for entry in entries:
        if entry.kind == "group":
            yield entry, entry.terms
        elif entry.kind == "list" or (rules and entry.kind == "rule"):
            for pair in product(entry.terms, entry.targets):
                a, b = term_key(pair[0]), term_key(pair[1])
                if a != b and (found := (a, b) if a < b else (b, a)) not in seen:
                    seen.add(found)
                    yield entry, pair


def write_lines(path: Path, lines: Iterable[str]) -> None:
    remaining = iter(lines)
    with replacing(path) as file:
        while batch := list(islice(remaining, 4096)):
            file.write(("\n".join(batch) + "\n").encode(errors="replace"))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """A file that takes the place of `path` once it is whole. `.gz` compresses it."""
    try:
        target = Path(os.path.realpath(path))  # Through a link, as a plain write would go.
        _check_target(target, path)
        draft = target.with_name(f".nearword-{secrets.token_hex(8)}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                if path.suffix.lower() == ".gz":
                    with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
                        yield packed
                else:
                    yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FormatError(f"Can't write {path}: {error.strerror or error}.") from None


def _check_target(target: Path, path: Path) -> None:
    # `/dev/stdout` may lead to a plain file, which a shell has open and may be appending to.
    descriptor = re.match(r"/dev/std|/dev/fd/|/proc/", path.absolute().as_posix())
    if descriptor or (target.exists() and not target.is_file()):
        raise FormatError(f"Can't write {path}: it is a folder or a device. Name a file.")
    if not target.exists():
        return
    with target.open("r+b") as file:  # Fails on a read-only file, which a rename would not.
        if file.read(16) == b"SQLite format 3\0":
            raise FormatError(
                f"{path} is a database, which an export won't replace. Name another file."
            )

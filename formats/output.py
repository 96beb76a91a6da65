"""Where a writer puts its files. Each replaces its target in one step, once it is whole."""

import gzip
import os
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO

from nearword.models.errors import FormatError
from nearword.models.files import ExportReport


@dataclass(slots=True)
class Output:
    """One export: the file that the user named, and any others that its format needs."""

    path: Path
    format: str
    paths: list[Path] = field(default_factory=list)  # Those opened so far.

    def write_lines(self, lines: Iterable[str], path: Path | None = None) -> None:
        remaining = iter(lines)
        with self.open(path) as file:
            while batch := list(islice(remaining, 4096)):
                file.write(("\n".join(batch) + "\n").encode(errors="replace"))

    @contextmanager
    def open(self, path: Path | None = None) -> Iterator[IO[bytes] | gzip.GzipFile]:
        """A file that takes the place of `path`, or of the named file. `.gz` compresses it."""
        self.paths.append(path or self.path)
        with _replacing(path or self.path) as file:
            yield file

    def report(self, written: int, lost: Counter[str] | None = None) -> ExportReport:
        left_out = dict(+(lost or Counter()))
        return ExportReport(self.format, tuple(map(str, self.paths)), written, left_out)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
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

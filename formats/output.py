"""Where a writer puts its files. Each replaces its target in one step, once it is whole."""

import gzip
import os
import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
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
    like: Path | None = None  # A file that the export is no more readable than.
    may_replace: Callable[[Path], bool] | None = None  # Without it, any file but a database.
    paths: list[Path] = field(default_factory=list)  # Those opened so far.

    def write_lines(self, lines: Iterable[str], path: Path | None = None) -> None:
        remaining = iter(lines)
        with self.open(path) as file:
            while batch := list(islice(remaining, 4096)):
                file.write(("\n".join(batch) + "\n").encode(errors="replace"))

    @contextmanager
    def open(self, path: Path | None = None) -> Iterator[IO[bytes] | gzip.GzipFile]:
        """A file that takes the place of `path`, or of the named file. `.gz` compresses it."""
        self.paths.append(path := path or self.path)
        try:
            target = Path(os.path.realpath(path))  # Through a link, as a plain write would go.
            self._check(target, path)
            draft = target.with_name(f".nearword-{secrets.token_hex(8)}.tmp")
            mode = self._allowed(None)
            try:
                with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
                    own = draft.stat()
                    mode = (target.stat() if target.exists() else own).st_mode
                    draft.chmod(mode & self._allowed(own.st_gid))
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

    def report(self, written: int, lost: Counter[str] | None = None) -> ExportReport:
        left_out = dict(+(lost or Counter()))
        return ExportReport(self.format, tuple(map(str, self.paths)), written, left_out)

    def _allowed(self, group: int | None) -> int:
        """The permissions that a file of this group may have at most."""
        if self.like is None:
            return 0o666
        status = self.like.stat()
        others = status.st_mode & 0o004
        members = status.st_mode & 0o040 if group in (None, status.st_gid) else others
        return 0o600 | (0o060 if members else 0) | (0o006 if others else 0)

    def _check(self, target: Path, path: Path) -> None:
        # `/dev/stdout` may lead to a plain file, which a shell has open and may be appending to.
        descriptor = re.match(r"/dev/std|/dev/fd/|/proc/", path.absolute().as_posix())
        if descriptor or (target.exists() and not target.is_file()):
            raise FormatError(f"Can't write {path}: it is a folder or a device. Name a file.")
        if not target.exists():
            return
        with target.open("r+b") as file:  # Fails on a read-only file, which a rename would not.
            if file.read(16) == b"SQLite format 3\0":
                cause = "is a database, which an export won't replace. Name another file."
                raise FormatError(f"{path} {cause}")
        if self.may_replace and not self.may_replace(path):
            also = "" if path == self.path else f"An export to {self.path} also writes {path}. "
            raise FormatError(
                f"{also}{path} exists, and doesn't hold this dictionary as {self.format}. "
                "Name another file, or use --force to replace it."
            )

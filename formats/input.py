"""What every reader starts from: a file's bytes and lines, within limits, and its errors."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from nearword.models import limits
from nearword.models.errors import FormatError, InputError, LimitError, listed
from nearword.models.files import Dictionary, Skipped

LINES = 5_000_000  # in a file that is read by lines; a million headwords of MyThes take 2,000,000
FENCE = re.compile(r"```\w*\s*")  # Markdown's, around text that was copied from a page.
_BLOCK = 1 << 20
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(slots=True)
class InputFile:
    """One file being read: the caller's options, and the dictionary so far."""

    name: str
    stream: IO[bytes] = field(default_factory=io.BytesIO)  # Seekable and decompressed.
    path: Path | None = None  # None for a stream.
    encoding: str | None = None
    language: str | None = None
    store_language: str | None = None
    columns: Sequence[str] | None = None
    header: bool | None = None
    skip_bad: bool = False
    dictionary: Dictionary = field(default_factory=Dictionary)

    def error(self, line: int | None, cause: str | InputError) -> FormatError | LimitError:
        kind = LimitError if isinstance(cause, LimitError) else FormatError
        return kind(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def bad(self, line: int | None, cause: str | InputError) -> None:
        """Refuse the file, or with `skip_bad` note that this part of it is passed over."""
        if not self.skip_bad:
            error = self.error(line, cause)
            raise type(error)(f"{error} To import the rest, use --skip-bad.") from None
        self.dictionary.skipped.append(Skipped(line, str(cause)))

    def leave_out(self, reason: str, count: int = 1) -> None:
        if count:
            self.dictionary.left_out[reason] += count

    def blocks(self) -> Iterator[bytes]:
        self.stream.seek(0)
        while block := self.stream.read(_BLOCK):
            yield block

    def head(self) -> str:
        """The start of the text, good enough to tell its format by."""
        self.stream.seek(0)
        try:
            text = self.stream.read(1 << 16).decode(self.encoding or "utf-8", "replace")
        except UnicodeError as error:
            raise self.error(None, f"This isn't {self.encoding} text ({error}).") from None
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, declared: str = "UTF-8") -> Iterator[tuple[int, str]]:
        """Each line's number and text, without its ending. A skipped line leaves a gap."""
        endings = (max(block.count(b"\n"), block.count(b"\r")) for block in self.blocks())
        if self.stream.seek(0, io.SEEK_END) > LINES and sum(endings) > LINES:
            raise self.error(None, LimitError(f"The limit on lines in a file is {LINES:,}."))
        encoding, longest, number = self.encoding or declared, limits.LINE_BYTES, 0
        hint = "Name the file's encoding with --encoding, such as cp1252."
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, encoding, "surrogateescape")
        try:
            while line := text.readline(longest + 1):
                number += 1
                if len(line) > longest and line[-1] != "\n":
                    self.bad(number, LimitError(f"The limit on line length is {longest:,}."))
                    while line and line[-1] != "\n":
                        line = text.readline(longest)
                elif line.isascii() or not (byte := _undecoded(line)):
                    yield number, line.rstrip("\n").lstrip("\ufeff")
                else:
                    self.bad(number, f"The byte 0x{byte:02X} isn't {encoding} text. {hint}")
        except UnicodeError:
            raise self.error(number + 1, f"This isn't {encoding} text. {hint}") from None
        finally:
            if not self.stream.closed:
                text.detach()  # Or the wrapper would close the stream with itself.

    def choose_language(self, found: Collection[str]) -> str | None:
        """Which of the languages `found` in the file to read."""
        if not found:
            return self.language
        wanted = self.language or (self.store_language if len(found) > 1 else next(iter(found)))
        if wanted in found:
            return wanted
        lack = f"nothing in {wanted}" if wanted else "several languages"
        choice = listed(sorted(found), "or", most=40)
        raise self.error(None, f"The file has {lack}. Choose {choice} with --language.")


def _undecoded(line: str) -> int:
    """The first byte that the decoder had to escape, or 0."""
    try:
        line.encode()  # Ten times as fast as the search.
    except UnicodeEncodeError:
        found = _UNDECODED.search(line)
        return ord(found[0]) - 0xDC00 if found else 0
    return 0


def codec(name: str) -> str | None:
    """Python's name for a text encoding, as MyThes files or users spell it. None if unknown."""
    name = re.sub(r"^(?:microsoft-)?cp-?", "cp", name.strip().lower()).removesuffix("-2533")
    try:
        "a".encode(name)  # Refuses codecs such as `hex`, which `lookup` knows.
    except (LookupError, ValueError):
        return None
    return codecs.lookup(name).name


def language_code(tag: str) -> str:
    """The language of a tag, without its region: `en` for `en-GB`."""
    return re.split("[-_]", tag.strip().lower())[0]


@contextmanager
def unpacked(stream: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    """`stream` made seekable and gunzipped.

    The whole size is checked here, before parsing turns each byte into many.
    """
    with ExitStack() as stack:

        def spool(source: IO[bytes] | gzip.GzipFile) -> IO[bytes]:
            copy = stack.enter_context(SpooledTemporaryFile(32 * _BLOCK))
            while block := source.read(_BLOCK):
                copy.write(block)
                _check_size(copy.tell(), name)
            return copy

        if not stream.seekable() or stream.tell() or not isinstance(stream, io.BufferedIOBase):
            stream = spool(stream)
        _check_size(stream.seek(0, io.SEEK_END), name)
        stream.seek(0)
        if stream.read(2) == b"\x1f\x8b":
            stream.seek(0)
            try:
                stream = spool(gzip.GzipFile(fileobj=stream, mode="rb"))
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise FormatError(f"{name}: The gzip data is cut or damaged ({error}).") from None
        yield stream


def _check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(
            f"{name}: The limit on file size is {limits.FILE_BYTES:,} bytes after decompression."
        )

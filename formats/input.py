"""What every reader starts from: a file's bytes and lines, within limits, and its errors."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from nearword.formats.table import marked
from nearword.models import limits
from nearword.models.errors import FormatError, InputError, LimitError, listed
from nearword.models.files import Dictionary, Skipped

LINES = 5_000_000  # in a file that is read by lines; a million headwords of MyThes take 2,000,000
FENCE = re.compile(r"```\w*\s*")  # Markdown's, around text that was copied from a page.
_MOST_BAD = 1000  # Without `skip_bad`, reading stops after so many bad parts.
_HEAD, _BLOCK = 1 << 16, 1 << 20
_ENCODING = "Name the file's encoding with --encoding, such as cp1252, cp1251 or gb18030."
_CHINESE = {"cn": "hans", "sg": "hans", "tw": "hant", "hk": "hant", "mo": "hant", "pinyin": "latn"}
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(slots=True)
class InputFile:
    """One file being read: the caller's options, and the dictionary so far."""

    name: str
    stream: IO[bytes] = field(default_factory=io.BytesIO)  # Seekable and decompressed.
    path: Path | None = None  # None for a stream.
    encoding: str | None = None
    language: str | None = None  # Without its script and region, which `tag` has.
    tag: str | None = None
    store_language: str | None = None
    columns: Sequence[str] | None = None
    header: bool | None = None
    separator: str | None = None
    sheets: Sequence[str] | None = None
    transpose: bool = False
    guessed: bool = True  # Whether the format was told from the file, not named by the caller.
    skip_bad: bool = False
    checked: bool = False  # Whether the lines were gone through once, and the bad ones noted.
    dictionary: Dictionary = field(default_factory=Dictionary)
    names: dict[Skipped, str] = field(default_factory=dict)  # Each bad part's file, in a folder.

    def sheet_options(self) -> list[str]:
        """The options given that only a sheet has use for."""
        given = {
            "--columns": self.columns,
            "--header/--no-header": self.header,
            "--separator": self.separator,
            "--sheet": self.sheets or None,
            "--transpose": self.transpose or None,
        }
        return [option for option, value in given.items() if value is not None]

    def error(self, line: int | None, cause: str | InputError) -> FormatError | LimitError:
        kind = LimitError if isinstance(cause, LimitError) else FormatError
        return kind(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def bad(self, line: int | None, cause: str | InputError) -> None:
        """Note a part that can't be read. `refuse_bad` judges them together at the end."""
        skipped = self.dictionary.skipped
        if not self.skip_bad and isinstance(cause, LimitError):
            raise self.error(line, cause) from None
        skipped.append(Skipped(line, str(cause)))
        self.names[skipped[-1]] = self.name
        if not self.skip_bad and len(skipped) > _MOST_BAD:
            self.refuse_bad()

    def refuse_bad(self, finished: bool = False) -> None:
        """Refuse a file with bad parts, unless `skip_bad` allows it and most of it is good.

        Where most is bad the file is in another format, and what could be read is junk.
        """
        skipped = sorted(self.dictionary.skipped, key=lambda part: part.line or 0)
        good = len(self.dictionary.entries)
        few = finished and len(skipped) <= good
        if not skipped or (few and self.skip_bad):
            return
        message = skipped[0].cause
        if lines := [str(part.line) for part in skipped[1:] if part.line]:
            message += f" Also bad: line{'s' * (len(lines) > 1)} {listed(lines, most=5)}."
        if few and 2 * len(skipped) <= good and "--encoding" not in message:
            message += (
                f" To import the rest without {'them' if skipped[1:] else 'it'}, use --skip-bad."
            )
        elif self.skip_bad:
            message += f" Most of the file can't be read as {self.dictionary.format}."
        raise replace(self, name=self.names[skipped[0]]).error(skipped[0].line, message) from None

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
            text = self.stream.read(_HEAD).decode(self.encoding or "utf-8", "replace")
        except UnicodeError as error:
            raise self.error(None, f"This isn't {self.encoding} text ({error}).") from None
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, declared: str = "UTF-8") -> Iterator[tuple[int, str]]:
        """Each line's number and text, without its ending. A skipped line leaves a gap."""
        endings = (max(block.count(b"\n"), block.count(b"\r")) for block in self.blocks())
        if self.stream.seek(0, io.SEEK_END) > LINES and sum(endings) > LINES:
            raise self.error(None, LimitError(f"The limit on lines in a file is {LINES:,}."))
        encoding, longest, number = self.encoding or declared, limits.LINE_BYTES, 0
        skipped = {part.line for part in self.dictionary.skipped} if self.checked else ()
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, encoding, "surrogateescape")
        try:
            while line := text.readline(longest + 1):
                number += 1
                if len(line) > longest and line[-1] != "\n":
                    if number not in skipped:
                        self.bad(number, LimitError(f"The limit on line length is {longest:,}."))
                    while line and line[-1] != "\n":
                        line = text.readline(longest)
                elif number in skipped:
                    continue
                elif line.isascii() or not (byte := _undecoded(line)):
                    yield number, line.rstrip("\n").lstrip("\ufeff")
                else:
                    self.bad(number, f"The byte 0x{byte:02X} isn't {encoding} text. {_ENCODING}")
        except UnicodeError:
            raise self.error(number + 1, f"This isn't {encoding} text. {_ENCODING}") from None
        finally:
            if not self.stream.closed:
                text.detach()  # Or the wrapper would close the stream with itself.

    def content(self, comment: str = "#") -> Iterator[tuple[int, str]]:
        """The lines that aren't empty or comments, without the spaces around them."""
        for number, line in self.lines():
            if (text := line.strip()) and text[0] != comment and not FENCE.fullmatch(text):
                yield number, text

    def text(self) -> str:
        """The whole text, for a parser that takes it at once."""
        encoding, data = self.encoding or "UTF-8", b"".join(self.blocks())
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeError as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise self.error(line, f"This isn't {encoding} text. {_ENCODING}") from None

    def may_want(self, tag: str) -> bool:
        return not tag or self.language in (None, language_code(tag))

    def choose_language(self, tags: Collection[str]) -> set[str]:
        """Which of the file's language `tags` to read. The empty tag belongs to every language.

        Regions are read together and scripts aren't: `zh-Hans` takes neither `zh-Hant` nor pinyin.
        """
        found = {language_code(tag) for tag in tags} - {"", "und"}
        untagged = {tag for tag in tags if language_code(tag) not in found}
        wanted = self.language or (
            self.store_language if len(found) > 1 else min(found, default=None)
        )
        self.dictionary.language = wanted
        if not found or (untagged and self.language and wanted not in found):
            return untagged
        if wanted not in found:
            lack = f"nothing in {wanted}" if wanted else "several languages"
            choice = listed(sorted(found), "or", most=40)
            raise self.error(None, f"The file has {lack}. Choose {choice} with --language.")
        scripts: dict[str, set[str]] = {}
        for tag in tags:
            if language_code(tag) == wanted:
                scripts.setdefault(_script(tag), set()).add(tag)
        asked = _script(self.tag or "")
        for script in (asked, "", *(scripts if len(scripts) == 1 and not asked else ())):
            if script in scripts:
                return scripts[script] | untagged
        choice = listed(sorted(min(each) for each in scripts.values()), "or")
        raise self.error(None, f"The file has {wanted} by script. Choose {choice} with --language.")


def _script(tag: str) -> str:
    """The script that a language tag names, or that its Chinese region implies."""
    language, *rest = re.split("[-_]", tag.lower())
    implied = _CHINESE if language == "zh" else {}
    named = (part if len(part) == 4 and part.isalpha() else implied.get(part) for part in rest)
    return next(filter(None, named), "")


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
                _check_size(copy, name)
            return copy

        if not stream.seekable() or stream.tell() or not isinstance(stream, io.BufferedIOBase):
            stream = spool(stream)
        _check_size(stream, name)
        stream.seek(0)
        if stream.read(2) == b"\x1f\x8b":
            stream.seek(0)
            try:
                stream = spool(gzip.GzipFile(fileobj=stream, mode="rb"))
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise FormatError(f"{name}: The gzip data is cut or damaged ({error}).") from None
        yield stream


def _check_size(stream: IO[bytes], name: str) -> None:
    most, size = limits.FILE_BYTES, stream.seek(0, io.SEEK_END)
    if size > most:
        stream.seek(0)
        if marked(stream.read(_HEAD).decode(errors="replace")) == "wiktionary":
            most *= 10  # Its lines are long, and little of each is kept.
    if stream.seek(0, io.SEEK_END) > most:
        raise LimitError(f"{name}: The limit on file size is {most:,} bytes after decompression.")

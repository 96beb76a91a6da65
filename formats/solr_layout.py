"""A Solr file's very text, which a store keeps so that an export can give it back."""

import codecs
import json
import re
from typing import NamedTuple

from nearword.formats.input import InputFile

BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Layout(NamedTuple):
    encoding: str
    mark: str  # The byte-order mark, if there is one.
    lines: list[str]  # With their endings.
    skipped: list[str]  # Those lines that made no entry because they were bad.

    @classmethod
    def of(cls, file: InputFile) -> "Layout":
        """The layout of a file that has been read."""
        content = b"".join(file.blocks())
        encoding = (file.encoding or "utf-8").removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):  # These would write the machine's own byte order.
            big_endian = content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
            encoding += "-be" if big_endian else "-le"
        text = content.decode(encoding, "surrogateescape")
        mark = BOM * text.startswith(BOM)
        lines = _LINE.findall(text, len(mark))
        skipped = [lines[each.line - 1] for each in file.dictionary.skipped if each.line]
        return cls(encoding, mark, lines, skipped)

    @classmethod
    def loads(cls, text: str) -> "Layout":
        return cls(*json.loads(text))

    def dumps(self) -> str:
        """JSON, in which only a byte that the encoding lacks is escaped."""
        return json.dumps(self, ensure_ascii=False).encode(errors="backslashreplace").decode()

    @property
    def newline(self) -> str:
        return (self.lines and ending(self.lines[0])) or "\n"


def ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]

"""The text that an editor has open.

pygls has a class for this, but it splits the whole text again at each request, and at form feeds
and U+2028 too, where the protocol sees no new line.
"""

import re
from pathlib import PurePosixPath
from typing import Literal

import numpy as np
from lsprotocol import types
from numpy.typing import NDArray

Markup = Literal["text", "markdown", "latex"]

_BREAK = re.compile(r"\r\n?|\n")
_INDENTED = re.compile(r"(?: {4}|\t).*")
_ITEM = re.compile(r"\s|[-*+:>]|\d+[.)]|\[\^|!!!")  # What an indented line may go on from.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MARKUP: dict[str, Markup] = {
    **dict.fromkeys(("markdown", "md", "gfm", "mdx", "rmd", "quarto", "qmd"), "markdown"),
    **dict.fromkeys(("latex", "tex", "plaintex", "context"), "latex"),
}


class Document:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        """`encoding` names the unit that the editor counts columns in."""
        self.uri, self.text, self.version = item.uri, item.text, item.version
        suffix = PurePosixPath(item.uri).suffix[1:].lower()
        self.markup = _MARKUP.get(item.language_id.lower()) or _MARKUP.get(suffix, "text")
        self._codec, self._width = _CODECS[encoding]
        self._starts = np.insert(self._breaks(0, len(self.text)), 0, 0)

    def change(self, change: types.TextDocumentContentChangeEvent) -> None:
        start, end = 0, len(self.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(map(self.offset, (change.range.start, change.range.end)))
        self.text = self.text[:start] + change.text + self.text[end:]
        # Look one character further each way: an edit can join a CR to an LF.
        low, high, starts = max(start - 1, 0), start + len(change.text), self._starts
        breaks = self._breaks(low, high + 1)
        after = starts[starts > end] + (high - end)
        self._starts = np.concatenate([starts[starts <= low], breaks[breaks <= high], after])

    def offset(self, position: types.Position) -> int:
        """A column past the end of its line means the end, as does a line past the last."""
        if position.line >= len(self._starts):
            return len(self.text)
        bounds: list[int] = self._starts[position.line : position.line + 2].tolist()
        start, end = bounds[0], min([bounds[0] + position.character, *bounds[1:]])
        head = self.text[start:end].rstrip("\r\n")
        if not head.isascii():
            # A lone surrogate is as wide as U+FFFD in every encoding.
            units = re.sub("[\ud800-\udfff]", "\ufffd", head).encode(self._codec)
            head = units[: position.character * self._width].decode(self._codec, "ignore")
        return start + len(head)

    def range(self, start: int, end: int) -> dict[str, dict[str, int]]:
        return {"start": self._position(start), "end": self._position(end)}

    def is_prose(self, offset: int) -> bool:
        """Indented text is code in Markdown alone, so only the editor can tell."""
        if self.markup != "markdown":
            return True
        line = int(self._starts.searchsorted(offset, "right")) - 1
        if not _INDENTED.match(self.text, self._starts[line]):
            return True
        after_blank = False
        for at in range(line - 1, -1, -1):
            text = self.text[self._starts[at] : self._starts[at + 1]]
            if text.strip() and not _INDENTED.match(text):
                return not after_blank or bool(_ITEM.match(text))
            after_blank = not text.strip()
        return False

    def _position(self, offset: int) -> dict[str, int]:
        line = int(self._starts.searchsorted(offset, "right")) - 1
        units = self.text[self._starts[line] : offset].encode(self._codec, "surrogatepass")
        return {"line": line, "character": len(units) // self._width}

    def _breaks(self, start: int, end: int) -> NDArray[np.int64]:
        return np.array([found.end() for found in _BREAK.finditer(self.text, start, end)], np.int64)

"""A dictionary's text, written so that Markdown and LaTeX show it as it is."""

import re

from nearword.interfaces.lsp.documents import Markup

# Besides the marks themselves: what would start an entity, or be taken for an address.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|$@]|&(?=#?\w+;)|:(?=//)|(?<=www)\.|^[#+-]")
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def escaped(text: str, markup: Markup) -> str:
    """On one line: a gloss may hold line breaks and terminal escapes."""
    text = _CONTROL.sub(" ", text)
    if markup == "markdown":
        return _MARKDOWN.sub(r"\\\g<0>", text)
    return text.translate(_LATEX) if markup == "latex" else text

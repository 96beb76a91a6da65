"""A list of terms that someone wrote as one piece of text."""

import re

_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_ITEMS = rf"(?:{_QUOTED.pattern})(?:\s*,\s*(?:{_QUOTED.pattern}))"
_PRINTED = re.compile(rf"[\[({{]\s*{_ITEMS}*+\s*,?\s*[\])}}]|{_ITEMS}++")  # By Python, or as JSON.
_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))")
_BRACKETED = r"\([^()]*+\)"
_BY_BARS = re.compile(rf"(?:{_BRACKETED}|[^;|\n\t；｜])++")
_BY_COMMAS = re.compile(rf"(?:{_BRACKETED}|[^,\n\t，、،]|(?<=\d),(?=\d))++")  # `1,000` is one term.
_MAYBE_LIST = re.compile(r"[,;|\n\t，、،；｜]|^[\[{]")


def terms_in(text: str) -> list[str]:
    """The terms of `a, b`, `a; b`, `a|b` or `['a', 'b']`.

    Commas separate only where no semicolon or bar does, and nothing separates inside brackets.
    """
    if not _MAYBE_LIST.search(text):
        return [text] if text.strip() else []
    if _PRINTED.fullmatch(text):
        found = [_unescaped(quoted[1:-1]) for quoted in _QUOTED.findall(text)]
    else:
        if re.fullmatch(r"\[[^\[\]]*\]|\{[^{}]*\}", text):
            text = text[1:-1]
        barred = re.search("[;|；｜]", re.sub(_BRACKETED, "", text) if "(" in text else text)
        found = (_BY_BARS if barred else _BY_COMMAS).findall(text)
    return list(filter(str.strip, found))


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(lambda found: _character(*found.groups()), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")  # Joins pairs.


def _character(wide: str | None, narrow: str | None, other: str | None) -> str:
    if code := wide or narrow:
        return chr(int(code, 16))
    return " " if other in ("n", "r", "t") else other or ""

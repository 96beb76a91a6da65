"""How much room a term takes on a map, in ems of a sans-serif face, without a font at hand."""

import textwrap
import unicodedata

_CLASSES = {
    0.25: "ijl'’łı",
    0.28: "I!,.:;| ",
    0.37: 'frt()/[\\]{}"',
    0.47: "1*-^`_",
    0.55: "sx?ackvyzJL7",
    0.65: "ABKPRSTVXYZ",
    0.75: "CDGHNOQU",
    0.86: "mwM%…жмшщыю",
    0.96: "W@æœÆŒ",
}
_WIDTHS = {letter: width for width, letters in _CLASSES.items() for letter in letters}
_USUAL = 0.6
_COLUMNS = 24
_LINES = 3


def lines_of(term: str) -> list[str]:
    """Lines of about equal length. A word is broken only if it is far too long."""
    longest = min(max(map(len, term.split())), _COLUMNS + 6)
    widest = max(_COLUMNS, longest)
    lines = textwrap.wrap(term, widest, max_lines=_LINES, placeholder="…")
    for columns in range(longest, widest if lines[1:] else 0):
        if len(even := textwrap.wrap(term, columns)) <= len(lines):
            return even
    return lines


def width_of(text: str) -> float:
    return max(sum(map(_advance, text)), 0.25)


def _advance(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return _WIDTHS.get(unicodedata.normalize("NFD", letter)[0], _USUAL)

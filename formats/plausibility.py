"""Telling a list of synonyms from other text, which would parse just as well."""

import re

from nearword.formats.csv import has_header
from nearword.formats.detection import announced_format
from nearword.formats.input import InputFile

_SEPARATORS = {"solr": ",|=>", "openthesaurus": ";", "csv": "[,;\t]"}
_FOREIGN = {
    "=>": "Use --format solr.",
    ";": "Use --format csv or --format openthesaurus.",
    "\t": "Use --format csv.",
    ",": "Use --format solr or --format csv.",
    "|": 'For a table, put "sep=|" on its first line. A MyThes file starts with its encoding.',
}
_BRACKETS = re.compile(r"\([^()]*\)")
_SENTENCE = re.compile(r"(?:[^\s,;]+ ){3}[^\s,;]*[^\W\d_]{2}[.!?][\"”’']?(?: |$)")
_CODE = re.compile(r'[{}<>]| = |:$|\w\.\w+\(|\w\(\)|\w: \w+[\[,]|\w:\w+:|^\W*[/*#|]|"""')
_INSIST = {
    "solr": 'put the line "# Solr" at its top.',
    "openthesaurus": 'put the line "# OpenThesaurus" at its top.',
    "csv": "use --no-header, or give it a header.",
}


def refuse_nonsense(file: InputFile) -> None:
    """Refuse prose, code, and a list whose separator isn't that of the format to be read."""
    head, format = file.head(), file.dictionary.format
    if announced_format(head) == format:
        return
    told = file.columns is not None or file.header is not None
    if format == "csv" and (told or head.startswith("sep=") or has_header(head)):
        return
    if format != "csv" and has_header(head.lstrip().partition("\n")[0]):
        raise file.error(
            1,
            "This is the header of a table: use --format csv. If it holds terms, put a comment "
            'line, starting with "#", above it.',
        )
    lines = [(n, line.strip()) for n, line in enumerate(head.split("\n"), 1) if line[:1] != "#"]
    lines = [(number, line[:1000]) for number, line in lines if line]
    separator = re.compile(_SEPARATORS[format])
    unsplit = [(number, line) for number, line in lines if not separator.search(line)]
    for mark, cure in _FOREIGN.items():
        others = [number for number, line in unsplit if mark in line]
        if 2 * len(others) > len(lines) or (others and mark == "=>"):
            cause = f"The terms here are separated by {mark!r}, unlike those of {format}. {cure}"
            raise file.error(others[0], cause)
    if format != "csv" and lines and len(unsplit) == len(lines):
        cause = "No line holds two terms. To import a plain list of terms, use --format csv."
        raise file.error(None, cause)
    odd = [number for number, line in lines if _is_odd(line, separator)]
    sentences = [number for number, line in lines if _SENTENCE.search(line)]
    if 4 * len(sentences) > len(lines) or 3 * len(odd) > max(len(lines), 6):
        raise file.error(
            min(odd + sentences),
            f"This reads as prose, code or figures, not as synonyms. "
            f"If it does hold synonyms, {_INSIST[format]}",
        )


def _is_odd(line: str, separator: re.Pattern[str]) -> bool:
    """Whether a line is unlike a dictionary's. A long name beside a short one is not."""
    if _CODE.search(line.replace("=>", ",")) or line.count("(") != line.count(")"):
        return True
    pieces = list(filter(str.strip, separator.split(_BRACKETS.sub("", line))))
    words = [len(piece.split()) for piece in pieces] or [0]
    figures = sum(1 for piece in pieces if re.fullmatch(r"[\d\s.+%/-]+", piece))
    return 3 * figures > 2 * len(pieces) or (max(words) > 5 and (min(words) > 2 or len(words) > 2))

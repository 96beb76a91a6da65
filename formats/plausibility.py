"""Telling a list of synonyms from other text, which would parse just as well."""

import re

from nearword.formats.csv import has_header
from nearword.formats.detection import announced_format
from nearword.formats.reading import Reading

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
_CODE = re.compile(r"[{}<>]| = |:$|^\w[\w.]*\([^)]*$|\d\d:\d\d")


def refuse_nonsense(reading: Reading, *, guessed: bool) -> None:
    """Refuse prose, code, and a list whose separator isn't that of the format to be read."""
    head, format = reading.head(), reading.dictionary.format
    if announced_format(head) == format:
        return
    told = reading.columns is not None or reading.header is not None
    if format == "csv" and (told or head.startswith("sep=") or has_header(head)):
        return
    if format != "csv" and has_header(head.lstrip().partition("\n")[0]):
        raise reading.error(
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
            raise reading.error(others[0], cause)
    advice = "If it does hold synonyms, import it with --format csv --no-header."
    sentences = [number for number, line in lines if _SENTENCE.search(line)]
    if 4 * len(sentences) > len(lines):
        raise reading.error(sentences[0], f"This reads as prose, not as a dictionary. {advice}")
    pieces = [p for _, line in lines for p in separator.split(_BRACKETS.sub("", line)) if p.strip()]
    odd = sum(1 for piece in pieces if len(piece.split()) > 5 or _CODE.search(piece.strip()))
    sparse = guessed and format != "csv" and 2 * len(unsplit) > len(lines) + 4
    if sparse or (guessed and odd >= 5 and 3 * odd > len(pieces)):
        raise reading.error(
            None, "This doesn't look like a list of synonyms. If it is one, name its --format."
        )

"""Noticing lines that were written for another format, which would parse into junk terms."""

import re
from collections.abc import Mapping

from nearword.formats.input import FENCE, InputFile
from nearword.formats.table import SHEETS
from nearword.models.errors import listed

# No term holds these. A writer escapes them where its format lets it.
_STRAY = re.compile(r"<?-+>|[→⇒↔，、；]|(?<=\s)=+(?=\s)")
_COMMENT = re.compile(r"^\s+#|[^\s,>]\s+#(?!\d)")
# A term may hold one of these, though not in many lines, and not in a line that links nothing.
_DOUBTFUL = re.compile(r"[\t;=：]|(?<!\d),|,(?!\d)|:(?![\d/])|\|(?![\d.]+\s*(?:$|\0))")
_ESCAPED = re.compile(r"\\.")
_BRACKETS = re.compile(r"\([^()]*\)")
_PROSE = re.compile(
    r"(?:[^\s,;]+ ){3}[^\s,;]*[^\W\d_]{2}[.!?][\"”’']?(?: |$)|[{}]|\w\(.*\):$|\w\.\w+\("
)
_CURES = {
    ",": "Use --format solr.",
    ";": "Use --format csv, or --format openthesaurus if labels stand in brackets.",
    "\t": "Use --format csv.",
    "|": "Use --format csv, unless this is MyThes, which starts with its encoding.",
    ":": "Use --format lists.",
    "：": "Use --format lists.",
}
_REWRITE = 'Separate terms with ",", and write a one-way rule as "a => b".'
_SAMPLE = 200  # lines


def stray_separator(line: str) -> str | None:
    """An arrow or a comma of another kind than Solr's, which would end up inside a term."""
    found = _STRAY.search(_ESCAPED.sub("x", line) if "\\" in line else line)
    return found[0] if found else None


def check_lines(file: InputFile, separator: str) -> None:
    """Check a file in which each line links terms, split by the pattern `separator`.

    Lines that `skip_bad` passes over are gone from `file.lines()` afterwards.
    """
    own, solr = re.compile(separator), separator != ";"
    unlinked: dict[int, str] = {}
    doubtful: dict[int, str] = {}
    first: dict[int, str] = {}
    total, ours = 0, re.match("#.*written by Nearword", file.head())
    for number, text in file.lines():
        if not text.strip() or text[0] == "#" or FENCE.fullmatch(text):
            continue
        total += 1
        line = _ESCAPED.sub("x", text) if solr else _BRACKETS.sub("", text)
        pieces = [piece.strip() for piece in own.split(line)]
        inside = " \0 ".join(pieces)
        if solr and _COMMENT.search(line):
            cause = "Lucene takes '#' for a comment only in column 1, so this one would be a term."
            file.bad(number, rf"{cause} Move it to the start of a line, or write \#.")
        elif solr and (stray := _STRAY.search(inside)):
            file.bad(number, f"{stray[0]!r} would be part of a term in {text[:60]!r}. {_REWRITE}")
        elif not pieces[1:]:
            unlinked[number] = line
        elif not ours and (found := _DOUBTFUL.search(inside) or re.search("=>", inside)):
            doubtful[number] = found[0]
        if total <= _SAMPLE and not ours:
            first[number] = line
    refuse_prose(file, first)
    refuse_unlinked(file, unlinked, total)
    file.checked = True
    if 2 * len(doubtful) > total:
        mark = max(set(doubtful.values()), key=list(doubtful.values()).count)
        escape = f' If it belongs to the terms, write "\\{mark}".' if solr and mark != "\t" else ""
        cure = _CURES.get("," if mark == "=>" else mark, _REWRITE)
        raise file.error(None, f"{_lines(doubtful)} would put {mark!r} in a term. {cure}{escape}")


def refuse_prose(file: InputFile, lines: Mapping[int, str]) -> None:
    """Refuse a file whose first `lines` are prose or code, unless its format was named."""
    prose = {number: line for number, line in lines.items() if _PROSE.search(line[:1000])}
    if file.guessed and 4 * len(prose) > len(lines):
        cause = f"{_lines(prose)} would bring prose or code. If the file does hold synonyms"
        raise file.error(None, f"{cause}, use --format {file.dictionary.format}.")


def refuse_unlinked(
    file: InputFile, lines: Mapping[int, str], total: int, lists: bool = False
) -> None:
    """Judge the `lines`, out of `total`, that hold a single term. Those of `lists` may be split."""
    if lists:
        return
    sheet = file.dictionary.format in SHEETS
    marks = {n: found[0] for n, line in lines.items() if (found := _DOUBTFUL.search(line))}
    if 2 * len(marks) > total:
        mark = max(set(marks.values()), key=list(marks.values()).count)
        cure = _CURES.get(mark, _REWRITE)
        if sheet and mark not in ":：":
            cure = f"Use --separator {mark!r}." if file.separator else "Use --columns synonyms."
        raise file.error(None, f"{_lines(marks)} would put {mark!r} in a term. {cure}")
    for number, mark in marks.items() if not sheet else ():
        file.bad(number, f"This line links nothing, and its term holds {mark!r}. {_REWRITE}")
    phrases = sum(" " in line.strip() for line in lines.values())
    if 2 * len(lines) > total and (not sheet or (total > 2 and 5 * phrases > 4 * total)):
        raise file.error(
            None,
            f"{_lines(lines)} would link nothing. For a plain list of terms, use --format csv "
            "--columns term; for terms between spaces, --format csv --separator ' '.",
        )


def _lines(numbers: Mapping[int, str]) -> str:
    return f"Line{'s' * (len(numbers) > 1)} {listed(map(str, numbers), most=5)}"

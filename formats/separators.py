"""Noticing lines that were written for another format, which would parse into junk terms."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import islice

from nearword.formats.input import FENCE, InputFile
from nearword.formats.table import SHEETS
from nearword.models.errors import listed

# No term holds these. A writer escapes them where its format lets it.
_STRAY = re.compile(r"<?->|[→⇒↔，、；]|(?<=\s)=+(?=\s)")
_COMMENT = re.compile(r"^\s+#|[^\s,>]\s+#(?!\d)")
# A term may hold one of these, though not in many lines, and not in a line that links nothing.
_DOUBTFUL = re.compile(r"=>|[\t;=：]|(?<!\d),|,(?!\d)|:(?![\d/)(-])|\|(?! *[\d.]+\s*(?:$|\0))")
_ESCAPED = re.compile(r"\\.")
_BRACKETS = re.compile(r"\([^()]*\)")
_PROSE = re.compile(
    r"(?:[^\s,;]+ ){3}[^\s,;]*[^\W\d_]{2}[.!?][\"”’']?(?: |$)|[{}]|\w\(.*\):$|\w\.\w+\("
)
_CURES = {
    ",": "Use --format solr.",
    "=>": "Use --format solr.",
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
    """Check a Solr or OpenThesaurus file, whose lines are split by the pattern `separator`.

    Lines that `skip_bad` passes over are gone from `file.lines()` afterwards.
    """
    own, solr = re.compile(separator), separator != ";"
    rows: dict[int, list[str]] = {}
    for number, text in file.lines():
        if not text.strip() or text[0] == "#" or FENCE.fullmatch(text):
            continue
        line = _ESCAPED.sub("x", text) if solr else _BRACKETS.sub("", text)
        if solr and "#" in line and _COMMENT.search(line):
            cause = "Lucene takes '#' for a comment only in column 1, so this one would be a term."
            file.bad(number, rf"{cause} Move it to the start of a line, or write \#.")
        elif solr and (stray := _STRAY.search(line)):
            file.bad(number, f"{stray[0]!r} would be part of a term in {text[:60]!r}. {_REWRITE}")
        elif len(rows) < _SAMPLE or not own.search(line):
            rows[number] = own.split(line)
    if not re.match("#.*written by Nearword", file.head()):
        check_rows(file, dict(islice(rows.items(), _SAMPLE)))
    for number, pieces in rows.items():
        if not pieces[1:] and (found := _DOUBTFUL.search(pieces[0])):
            file.bad(
                number, f"This line links nothing, and its term holds {found[0]!r}. {_REWRITE}"
            )
    file.checked = True


def check_rows(file: InputFile, rows: Mapping[int, list[str]]) -> None:
    """Refuse a file whose first lines, split into these terms, are mostly something else."""
    format = file.dictionary.format
    prose = [number for number, row in rows.items() if _PROSE.search(",".join(row)[:1000])]
    if file.guessed and 4 * len(prose) > len(rows):
        cause = f"{_lines(prose)} would bring prose or code. If the file does hold synonyms"
        raise file.error(None, f"{cause}, use --format {format}.")
    marks = {n: found[0] for n, row in rows.items() if (found := _DOUBTFUL.search("\0".join(row)))}
    if 3 * len(marks) > len(rows):
        [(mark, _)] = Counter(marks.values()).most_common(1)
        cause = f"{_lines(marks)} would put {mark!r} in a term."
        raise file.error(None, f"{cause} {_cure(file, mark)}")
    alone = [number for number, row in rows.items() if not row[1:]]
    phrases = sum(" " in rows[number][0] for number in alone)
    plain_list = format in SHEETS and (len(rows) < 3 or 5 * phrases <= 4 * len(rows))
    if 2 * len(alone) > len(rows) and not plain_list:
        raise file.error(
            None,
            f"{_lines(alone)} would link nothing. For a plain list of terms, use --format csv "
            "--columns term; for terms between spaces, --format csv --separator ' '.",
        )


def _cure(file: InputFile, mark: str) -> str:
    if file.dictionary.format in SHEETS:
        cure = _CURES[mark] if mark in (":", "：", "=>") else "Give each term a cell of its own."
        return f"{cure} If it belongs to the terms, use --columns term."
    solr = file.dictionary.format != "openthesaurus" and mark != "\t"
    return _CURES.get(mark, _REWRITE) + f' If it belongs to the terms, write "\\{mark}".' * solr


def _lines(numbers: Collection[int]) -> str:
    return f"Line{'s' * (len(numbers) > 1)} {listed(map(str, numbers), most=5)}"

"""Telling a file's format: by its mark, else by its name, else by the separator in its lines."""

import re
from pathlib import PurePath

from nearword.formats import table
from nearword.formats.input import InputFile
from nearword.models.errors import listed

_NOT_READ = {
    r"(?i)\s*<(?:!doctype )?html": "This is a web page. Download the raw file that it shows.",
    r"[\w-]+\n\d+\n.*\|\d+\n": "This is a MyThes index. Import the .dat file beside it.",
    r"\d{8} \d\d [nvasr] |  1 .*\n  2 ": "This is one file of WordNet. Import its folder.",
    r"\d+ \d+\n\S+(?: -?\d[\d.e+-]*){2}": "These are word2vec vectors, which Nearword only writes.",
}


def language_in(name: str) -> str | None:
    """The language in the name of one of LibreOffice's thesauri, such as `th_de_DE_v2.dat`."""
    pattern = r"th(?:es)?_([a-z]{2}|[a-z]{3}(?=_[A-Z]{2}))(?:[_-][A-Z]{2})?(?:_v\d)?\.dat(?:\.gz)?"
    found = re.fullmatch(pattern, PurePath(name).name)
    return found[1] if found else None


def detect(file: InputFile, given: str | None) -> str:
    """The format to read the file in: the `given` one, if there is one."""
    if given in table.ARCHIVES:
        return given
    if next(file.blocks(), b"").startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from nearword.formats.archives import format_of

        packed = format_of(file)
        if given:
            raise file.error(None, f"This isn't {given} text, but {packed}. Leave out --format.")
        return packed
    head = file.head()
    _refuse_non_text(file, head)
    if found := given or table.marked(head):
        return found
    for pattern, cause in _NOT_READ.items():
        if re.match(pattern, head):
            raise file.error(None, cause)
    if file.sheet_options():
        return "csv"
    named = [row for row in table.with_suffix(table.suffix(file.name) or ".txt") if row.reader]
    if len({row.reader for row in named}) == 1 and table.suffix(file.name) != ".xml":
        return named[0].name
    if found := _by_lines(head, named):
        return found
    raise file.error(
        None,
        "Neither the file's name nor its content tells its format. Name it with --format: "
        f"{listed(table.READABLE, 'or', most=50)}. A plain list of terms is csv.",
    )


def _refuse_non_text(file: InputFile, head: str) -> None:
    if not head.strip() and not any(
        block.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n") for block in file.blocks()
    ):
        raise file.error(None, "The file is empty.")
    if not file.encoding and next(file.blocks())[:2] in (b"\xff\xfe", b"\xfe\xff"):
        raise file.error(1, "The file is in UTF-16. Use --encoding utf-16.")
    if head.startswith("%PDF") or len(re.findall("[\0-\x08\x0e-\x19]", head)) * 50 > len(head):
        raise file.error(None, "This is a binary file, not a dictionary.")


def _by_lines(head: str, formats: list[table.Format]) -> str | None:
    """Of formats that share a suffix, the one that the most lines are written in."""
    from nearword.formats.csv import is_table

    lines = [line for line in head.split("\n") if line.strip() and line[0] != "#"]
    patterns = {f.name: re.compile(table.LINES[f.name]) for f in formats if f.name in table.LINES}
    votes = {name: sum(map(bool, map(pattern.match, lines))) for name, pattern in patterns.items()}
    if "csv" in votes and not table.is_solr(head) and is_table(head):
        return "csv"
    if "solr" in votes and table.is_solr(head):
        return "solr"
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best and votes[best] else None

"""Telling a file's format from its name and content."""

import re
from pathlib import PurePath

from nearword.formats.input import InputFile, codec
from nearword.formats.table import marked, suffix, with_suffix

LOOSE = ("solr", "csv", "openthesaurus")  # Nearly any text parses as one of these.

_SIGNATURES = {
    "lmf": r"\s*<(?s:.*?)(?<=[<\s])LexicalResource\b",
    "skos": r"\s*<(?s:.*?)(?:22-rdf-syntax-ns|/skos/core)#"
    r"|(?:[ \t]*(?:#.*)?\n)*+\s*(?i:@?prefix\s+[\w.-]*:|@?base)\s*<",
    "jsonl": r'\s*\{\s*"\w+"\s*:',
}
_FOREIGN = {
    r"\s*<(?:\?xml|!(?i:doctype)|(?i:html))": "This is XML or HTML, but neither WN-LMF nor SKOS.",
    r'\s*\[\s*[\[{"]': "This is a JSON array. Nearword reads JSON Lines, with one entry a line.",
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
    """The format to read the file in. Refuses a file that is plainly something else."""
    head = file.head()
    _refuse_non_text(file, head)
    signed = _signature(head) or (None if (found := marked(head)) in LOOSE else found)
    if given and signed and given != signed:
        raise file.error(None, f"This is a {signed} file, not {given}. Leave out --format.")
    if signed or (given and given not in LOOSE):
        return signed or given or ""
    for pattern, cause in _FOREIGN.items():
        if re.match(pattern, head):
            raise file.error(None, cause)
    rows = with_suffix(suffix(file.name))
    named = rows[0].name if rows and suffix(file.name) != ".txt" else None
    if given or (named and named != "word2vec"):
        return given or named or ""
    if file.columns is not None or file.header is not None:
        return "csv"
    return _by_separators(file, head)


def announced_format(head: str) -> str | None:
    """The format that an opening comment names."""
    found = re.match(r"#.*?\b(OpenThesaurus|Solr)\b", head)
    return found[1].lower() if found else None


def _refuse_non_text(file: InputFile, head: str) -> None:
    if not head.strip() and not any(
        block.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n") for block in file.blocks()
    ):
        raise file.error(None, "The file is empty.")
    if not file.encoding and next(file.blocks())[:2] in (b"\xff\xfe", b"\xfe\xff"):
        raise file.error(1, "The file is in UTF-16. Use --encoding utf-16.")
    if head.startswith("PK\x03\x04"):
        cause = "This is a zip archive. Unpack it or, if it is a spreadsheet, save it as CSV."
        raise file.error(None, cause)
    if head.startswith("%PDF") or len(re.findall("[\0-\x08\x0e-\x19]", head)) * 50 > len(head):
        raise file.error(None, "This is a binary file, not a dictionary.")


def _signature(head: str) -> str | None:
    first, _, rest = head.lstrip().partition("\n")
    if codec(first[:40]) and re.match(r"\s*+[^|\n]*\|\s*\d+\s*\n", rest):
        return "mythes"
    return next((name for name, pattern in _SIGNATURES.items() if re.match(pattern, head)), None)


def _by_separators(file: InputFile, head: str) -> str:
    from nearword.formats.csv import is_table

    if announced := announced_format(head):
        return announced
    lines = [line.strip() for line in head.split("\n") if line.strip() and line[0] != "#"]
    commas, semicolons, tabs = (sum(mark in line for line in lines) for mark in (",", ";", "\t"))
    if any("=>" in line for line in lines):
        return "solr"
    if is_table(head) and not re.search(r"\\,", head):
        return "csv"
    if semicolons and semicolons >= max(commas, tabs):
        return "openthesaurus" if re.search(r"(?m)^#|\(", head) else "csv"
    if commas and commas >= tabs:
        return "solr"
    if tabs:
        return "csv"
    raise file.error(
        None,
        "No line holds two terms, so the format can't be told. Name it with --format; "
        "--format csv takes a plain list of terms.",
    )

"""The text export of OpenThesaurus: one group a line, joined by semicolons."""

import re

from nearword.formats.brackets import parse_item
from nearword.formats.input import FENCE, InputFile
from nearword.formats.labels import kind_of
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import term_key

_ITEM = re.compile(r"(?:\((?:[^()]++|\([^()]*+\))*+\)|[^;])++")  # `;` in brackets doesn't split.


def read(file: InputFile) -> None:
    if re.match(r"#.*\bGerman\b", file.head()):
        file.dictionary.language = "de"
    for number, line in file.lines():
        try:
            if not line.startswith("#") and not FENCE.fullmatch(line):
                file.dictionary.entries += _entries(line, file)
        except InputError as error:
            file.bad(number, error)


def _entries(line: str, file: InputFile) -> list[Entry]:
    """The line's group, and an entry for any items that are labelled as something else."""
    terms: dict[Relation, list[str]] = {}
    details: dict[str, Detail] = {}
    for text in filter(str.strip, _ITEM.findall(line)):
        term, relation, detail = parse_item(text)
        if not term:
            file.leave_out("items with nothing outside their brackets")
            continue
        terms.setdefault(relation or "synonym", []).append(term)
        if detail:
            details.setdefault(term_key(term), detail)
    group, known = terms.pop("synonym", []), tuple(details.values())
    if not group and not terms:
        return []
    return [make_entry("group", group, details=known)] + [
        make_entry(kind_of(relation), group, targets, relation, details=known)
        for relation, targets in terms.items()
    ]

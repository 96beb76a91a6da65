"""The text export of OpenThesaurus: one group a line, joined by semicolons."""

import re

from nearword.formats.brackets import parse_item
from nearword.formats.labels import kind_of
from nearword.formats.reading import FENCE, Reading
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import term_key

_ITEM = re.compile(r"(?:\((?:[^()]++|\([^()]*+\))*+\)|[^;])++")  # `;` in brackets doesn't split.


def read(reading: Reading) -> None:
    if re.match(r"#.*\bGerman\b", reading.head()):
        reading.dictionary.language = "de"
    for number, line in reading.lines():
        try:
            if not line.startswith("#") and not FENCE.fullmatch(line):
                reading.dictionary.entries += _entries(line, reading)
        except InputError as error:
            reading.bad(number, error)


def _entries(line: str, reading: Reading) -> list[Entry]:
    """The line's group, and an entry for any items that are labelled as something else."""
    terms: dict[Relation, list[str]] = {}
    details: dict[str, Detail] = {}
    for text in filter(str.strip, _ITEM.findall(line)):
        term, relation, detail = parse_item(text)
        if not term:
            reading.leave_out("items with nothing outside their brackets")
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

"""The synonym files of Solr and Elasticsearch."""

import re

from nearword.formats.reading import Reading
from nearword.models.entries import Entry, make_entry
from nearword.models.errors import InputError

_TOKEN = re.compile(r"\\(.)|(=>|,)|([^\\=,]+|.)", re.DOTALL)


def read(reading: Reading) -> None:
    for number, line in reading.lines():
        try:
            if not line.startswith("#") and (entry := _entry(line)):
                reading.dictionary.entries.append(entry)
        except InputError as error:
            reading.bad(number, error)


def _entry(line: str) -> Entry | None:
    sides = [[""]]
    for escaped, mark, text in _TOKEN.findall(line):
        if mark == "=>":
            sides.append([""])
        elif mark:
            sides[-1].append("")
        else:
            sides[-1][-1] += escaped or text
    terms = [list(filter(str.strip, side)) for side in sides]
    if len(terms) == 1:
        return make_entry("group", terms[0]) if terms[0] else None
    if len(terms) > 2 or not all(terms):
        raise InputError(f'A rule has one "=>" with terms on both sides, unlike {line[:60]!r}.')
    return make_entry("rule", terms[0], terms[1])

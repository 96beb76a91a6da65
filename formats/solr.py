"""The synonym files of Solr and Elasticsearch."""

import re
from functools import lru_cache
from pathlib import Path

from nearword.formats.reading import FENCE, Reading
from nearword.formats.writing import as_groups, losses, report, write_lines
from nearword.models.entries import Entry, make_entry
from nearword.models.errors import InputError
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import term_key

_TOKEN = re.compile(r"\\(.)|(=>|,)|([^\\=,]+|.)", re.DOTALL)
_SPECIAL = re.compile(r"[\\,]|=(?=>)|^[#\ufeff]")


def read(reading: Reading) -> None:
    for number, line in reading.lines():
        try:
            if not line.startswith("#") and not FENCE.fullmatch(line) and (entry := _entry(line)):
                reading.dictionary.entries.append(entry)
        except InputError as error:
            reading.bad(number, error)


def _entry(line: str) -> Entry | None:
    sides: list[list[list[str]]] = [[[]]]  # Sides of terms of pieces.
    for escaped, mark, text in _TOKEN.findall(line):
        if mark == "=>":
            sides.append([[]])
        elif mark:
            sides[-1].append([])
        else:
            sides[-1][-1].append(escaped or text)
    terms = [list(filter(str.strip, map("".join, side))) for side in sides]
    if len(terms) == 1:
        return make_entry("group", terms[0]) if terms[0] else None
    if len(terms) > 2 or not all(terms):
        raise InputError(f'A rule has one "=>" with terms on both sides, unlike {line[:60]!r}.')
    return make_entry("rule", terms[0], terms[1])


def write(dictionary: Dictionary, path: Path) -> ExportReport:
    entries = dictionary.entries
    groups = (terms for _, terms in as_groups(entries, rules=False) if len(terms) > 1)
    rules = (entry for entry in entries if entry.kind == "rule")
    lines = dict.fromkeys(map(_joined, groups))
    lines |= dict.fromkeys(f"{_joined(rule.terms)} => {_joined(rule.targets)}" for rule in rules)
    write_lines(path, ["# Solr synonyms, written by Nearword", *lines])
    lost = losses(
        entries, "related entries", "antonym entries", "parts of speech", "labels", "notes"
    )
    lost += losses(entries, "hidden spellings", "irregular forms", "frequencies")
    if lone := {term_key(e.terms[0]) for e in entries if e.kind == "group" and not e.terms[1:]}:
        linked = (e for e in entries if e.family == "synonym" and (e.targets or e.terms[1:]))
        lost["terms without a synonym"] = len(lone.difference(*(entry.keys for entry in linked)))
    return report("solr", [path], len(lines), lost)


def _joined(terms: tuple[str, ...]) -> str:
    return ", ".join(map(_escaped, terms))


@lru_cache(1 << 17)
def _escaped(term: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", term)

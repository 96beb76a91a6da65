"""Ontologies in the OBO flat file format, versions 1.0 to 1.4."""

import re
from collections.abc import Iterator

from nearword.formats.input import InputFile
from nearword.formats.pointers import Pointer, add_groups
from nearword.models.entries import Entry, Relation, make_entry
from nearword.models.errors import InputError

_SCOPES: dict[str, Relation] = {
    "EXACT": "synonym",
    "BROAD": "broader",
    "NARROW": "narrower",
    "RELATED": "related",
}
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
# A plain value ends at a comment, or at the qualifiers in braces that may close the line.
_PLAIN = re.compile(r"(?:[^\\!{]|\\.|\{(?![\w:/.#-]+ ?=))*+")
_ESCAPE = re.compile(r"\\(.)")

_Stanza = dict[str, list[str]]  # The values of each tag.


def read(file: InputFile) -> None:
    groups: dict[str, Entry] = {}
    others: list[Entry] = []
    pointers: list[Pointer] = []
    for id, (number, stanza) in _terms(file).items():
        if "true" in map(_plain, stanza.get("is_obsolete", ())):
            file.leave_out("obsolete terms")
        elif "name" not in stanza:
            file.leave_out("terms without a name")
        else:
            try:
                groups[id], *related = _entries(id, stanza)
            except InputError as error:
                file.bad(number, error)
                continue
            others += related
            parents = map(_plain, stanza.get("is_a", ()))
            pointers += (("broader", (id, None), (parent, None)) for parent in parents)
            file.leave_out("relations of other kinds", len(stanza.get("relationship", ())))
    add_groups(file, groups, pointers)
    file.dictionary.entries += others


def _terms(file: InputFile) -> dict[str, tuple[int, _Stanza]]:
    """The `[Term]` stanzas with their line numbers, by id. Those that share an id are one term."""
    stanzas: list[tuple[int, _Stanza]] = []
    stanza: _Stanza = {}
    for number, line in _lines(file):
        tag, colon, value = line.partition(":")
        if line[0] == "[":
            stanza = {}
            if line.startswith("[Term]"):
                stanzas.append((number, stanza))
            else:
                file.leave_out("stanzas other than [Term]")
        elif colon:
            stanza.setdefault(tag.strip(), []).append(value.strip())
        else:
            file.bad(number, f'Expected "tag: value", found {line[:60]!r}.')
    terms: dict[str, tuple[int, _Stanza]] = {}
    for number, stanza in stanzas:
        id = _plain(stanza.get("id", [""])[0]) or f"line {number}"
        _, whole = terms.setdefault(id, (number, stanza))
        for tag, values in stanza.items() if whole is not stanza else ():
            whole.setdefault(tag, []).extend(values)
    return terms


def _lines(file: InputFile) -> Iterator[tuple[int, str]]:
    """Lines without comments. One that ends in a backslash goes on in the next."""
    parts: list[str] = []
    for number, line in file.content("!"):
        if (len(line) - len(line.rstrip("\\"))) % 2:
            parts.append(line[:-1])
        else:
            yield number, "".join([*parts, line])
            parts.clear()


def _entries(id: str, stanza: _Stanza) -> list[Entry]:
    """The term's group, then an entry for each wider scope that its synonyms have."""
    name = _plain(stanza["name"][0])
    scopes: dict[Relation, list[str]] = {"synonym": [name]}
    for tag, values in stanza.items():
        for value in values if tag.endswith("synonym") else ():
            text, word = _quoted(value)
            scope = tag.partition("_")[0].upper()  # Version 1.0 writes `exact_synonym`.
            if text.strip():
                relation = _SCOPES.get(scope) or _SCOPES.get(word, "related")
                scopes.setdefault(relation, []).append(text)
    note = next((_quoted(value)[0] for value in stanza.get("def", ())), None)
    group = make_entry("group", scopes.pop("synonym"), note=note or None, ref=id, cased=True)
    related = (make_entry("related", [name], ts, how, cased=True) for how, ts in scopes.items())
    return [group, *(entry for entry in related if entry.targets)]


def _quoted(value: str) -> tuple[str, str]:
    """The text in quotation marks, and the word after it."""
    if not (found := _QUOTED.match(value)):
        raise InputError(f"Expected text in quotation marks, found {value[:60]!r}.")
    return _unescaped(found[1]), found[2]


def _plain(value: str) -> str:
    found = _PLAIN.match(value)
    return _unescaped(found[0] if found else "").strip()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: " " if found[1] in "nWt" else found[1], text)

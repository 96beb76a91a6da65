"""Nearword's own JSON Lines: settings, entries with their sources, and suppressions."""

import reprlib
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import orjson

from nearword.formats.input import InputFile
from nearword.formats.output import Output
from nearword.models import limits
from nearword.models.checks import checked_choice, checked_text
from nearword.models.entries import (
    PAIR_KINDS,
    SUPPRESSION_KINDS,
    WEIGHTINGS,
    Entry,
    Suppression,
    remake,
)
from nearword.models.errors import InputError, listed
from nearword.models.files import Dictionary, ExportReport, Settings
from nearword.models.records import from_record, to_record
from nearword.models.terms import exact_key, spelling

VERSION = 1
_LARGEST = 10**12  # Leaves room to add up frequencies in SQLite's integers.

# The fields of each kind of line. A list stands for a list of its one item.
_SETTINGS = {"dimensions": int, "nonzeros": int, "salt": str, "language": str}
_HEADER = {"nearword": int, "language": str, "settings": _SETTINGS, "weighting": str}
_SUPPRESSION = {"suppress": str, "a": str, "b": str}
_DETAIL = {"term": str, "sense": int, "frequency": int} | {
    name: [str] for name in ("labels", "forms", "hidden")
}
_ENTRY = {
    **dict.fromkeys(("kind", "relation", "pos", "note", "ref", "source"), str),
    **{name: [str] for name in ("terms", "targets", "labels", "joins")},
    "details": [_DETAIL],
    "strengths": [int],
    "cased": bool,
    "inflections": [[str]],
}
_TYPES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def read(file: InputFile) -> None:
    dictionary = file.dictionary
    for number, line in file.lines():
        if not line.strip():
            continue
        try:
            record = decoded(line)
            if "nearword" in record:
                _header(_checked(record, _HEADER), number, file)
            elif "suppress" in record:
                dictionary.suppressions.append(_suppression(_checked(record, _SUPPRESSION)))
            else:
                dictionary.entries.append(_entry(_checked(record, _ENTRY)))
        except InputError as error:
            file.bad(number, error)


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    output.write_lines(orjson.dumps(record).decode() for record in _records(dictionary))
    return output.report(len(dictionary.entries) + len(dictionary.suppressions))


def _records(dictionary: Dictionary) -> Iterator[dict[str, Any]]:
    settings = dictionary.settings and asdict(dictionary.settings)
    header = {"nearword": VERSION, "language": dictionary.language, "settings": settings}
    yield header | ({"weighting": dictionary.weighting} if dictionary.weighting else {})
    for entry in dictionary.entries:
        yield to_record(entry) | ({"source": entry.source} if entry.source else {})
    for kind, a, b in dictionary.suppressions:
        yield {"suppress": kind, "a": a} | ({"b": b} if b else {})


def decoded(line: str) -> dict[str, Any]:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise InputError(f"This isn't JSON: {error.msg} at column {error.colno}.") from None
    if not isinstance(record, dict):
        raise InputError(f"Each line is a JSON object, unlike {line[:60]!r}.")
    return record


def _checked(value: Any, shape: Any, name: str = "line") -> Any:
    """`value` without its nulls, if it has the `shape`."""
    if shape is str and type(value) is str:
        return value if len(value) <= limits.NOTE_LENGTH else checked_text(value, f'"{name}"')
    if type(shape) is list and type(value) is list:
        return [_checked(item, shape[0], name) for item in value]
    if shape is int and type(value) is int and 0 <= value < _LARGEST:
        return value
    if shape is bool and type(value) is bool:
        return value
    if type(shape) is dict and type(value) is dict:
        if unknown := value.keys() - shape.keys():
            raise InputError(
                f"No field {min(unknown)[:60]!r}: the fields are {listed(shape, most=20)}."
            )
        return {
            key: _checked(item, shape[key], key) for key, item in value.items() if item is not None
        }
    kind = shape if isinstance(shape, type) else type(shape)
    raise InputError(f'Expected {_TYPES[kind]} in "{name}", found {reprlib.repr(value)}.')


def _header(record: dict[str, Any], number: int, file: InputFile) -> None:
    if record.get("nearword") != VERSION:
        cause = f"The file has version {record.get('nearword')}, not {VERSION}. Upgrade Nearword."
        raise file.error(number, cause)
    if "weighting" in record:
        checked_choice(record["weighting"], WEIGHTINGS, '"weighting"')
        file.dictionary.weighting = record["weighting"]
    if "settings" in record:
        file.dictionary.settings = Settings(**record["settings"])
    file.dictionary.language = record.get("language") or record.get("settings", {}).get("language")


def _entry(record: dict[str, Any]) -> Entry:
    if "kind" not in record or "terms" not in record:
        raise InputError('An entry needs "kind" and "terms".')
    if len(record.get("joins", "ab")) != 2:
        raise InputError('"joins" names two groups.')
    if not all("term" in detail for detail in record.get("details", ())):
        raise InputError('Each of "details" needs its "term".')
    if any(len(pair) != 2 for pair in record.get("inflections", ())):
        raise InputError('Each of "inflections" is a form and its tags.')
    entry = remake(from_record(record, record.get("source") or None))
    for detail in entry.details:
        for text in (*detail.forms, *detail.hidden):
            spelling(text)
    return entry


def _suppression(record: dict[str, Any]) -> Suppression:
    kind, a, b = record.get("suppress", ""), record.get("a", ""), record.get("b", "")
    if kind not in SUPPRESSION_KINDS:
        raise InputError(f'"suppress" is {listed(SUPPRESSION_KINDS, "or", most=20)}, not {kind!r}.')
    name = exact_key(spelling(a))
    if kind in PAIR_KINDS:
        names = name, exact_key(spelling(b))
        return Suppression(kind, *(names if kind == "broader" else sorted(names)))
    return Suppression(kind, name, "" if kind in ("term", "purged") else spelling(b))

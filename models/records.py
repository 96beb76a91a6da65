"""Entries as JSON objects, the form that both the store and JSON Lines files keep them in."""

from typing import Any

import orjson

from nearword.models.entries import FAMILY_OF_KIND, Detail, Entry


def body_of(entry: Entry) -> str:
    """The entry's content as it is stored. Equal content gives equal text."""
    return orjson.dumps(to_record(entry)).decode()


def to_record(entry: Entry) -> dict[str, Any]:
    """The entry's content, without its id, its source or any empty field."""
    record: dict[str, Any] = {"kind": entry.kind, "terms": entry.terms}
    # Spelled out, since a loop over the names takes three times as long.
    if entry.targets:
        record["targets"] = entry.targets
    if entry.kind == "related":
        record["relation"] = entry.relation
    if entry.pos:
        record["pos"] = entry.pos
    if entry.labels:
        record["labels"] = entry.labels
    if entry.note:
        record["note"] = entry.note
    if entry.ref:
        record["ref"] = entry.ref
    if entry.joins:
        record["joins"] = entry.joins
    if entry.details:
        record["details"] = list(map(_detail_record, entry.details))
    if entry.strengths:
        record["strengths"] = entry.strengths
    if entry.cased:
        record["cased"] = True
    if entry.inflections:
        record["inflections"] = entry.inflections
    return record


def _detail_record(detail: Detail) -> dict[str, Any]:
    record: dict[str, Any] = {"term": detail.term}
    if detail.labels:
        record["labels"] = detail.labels
    if detail.sense:
        record["sense"] = detail.sense
    if detail.frequency:
        record["frequency"] = detail.frequency
    if detail.forms:
        record["forms"] = detail.forms
    if detail.hidden:
        record["hidden"] = detail.hidden
    return record


def from_record(record: dict[str, Any], source: str | None = None, id: int = 0) -> Entry:
    """The inverse of `to_record`. It checks nothing: pass an outsider's result to `remake`."""
    get = record.get
    kind, joins = record["kind"], get("joins")
    return Entry(
        kind,
        tuple(record["terms"]),
        tuple(get("targets", ())),
        get("relation", FAMILY_OF_KIND.get(kind, "synonym")),
        get("pos"),
        tuple(get("labels", ())),
        get("note"),
        get("ref"),
        joins and tuple(joins),
        tuple(map(_detail, get("details", ()))),
        source,
        id,
        tuple(get("strengths", ())),
        get("cased", False),
        tuple(map(tuple, record["inflections"])) if "inflections" in record else (),
    )


def _detail(record: dict[str, Any]) -> Detail:
    get = record.get
    return Detail(
        record["term"],
        tuple(get("labels", ())),
        get("sense"),
        get("frequency"),
        tuple(get("forms", ())),
        tuple(get("hidden", ())),
    )

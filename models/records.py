"""Entries as JSON objects, the form that both the store and JSON Lines files keep them in."""

from typing import Any

from nearword.models.entries import Detail, Entry

_ENTRY_FIELDS = tuple(name for name in Entry.__slots__ if name not in ("source", "id", "details"))


def to_record(entry: Entry) -> dict[str, Any]:
    """The entry's content, without its id, its source or any empty field."""
    record = {name: value for name in _ENTRY_FIELDS if (value := getattr(entry, name))}
    if entry.kind != "related":
        del record["relation"]
    if entry.details:
        record["details"] = [
            {name: value for name in Detail.__slots__ if (value := getattr(detail, name))}
            for detail in entry.details
        ]
    return record


def from_record(record: dict[str, Any], source: str | None = None, id: int = 0) -> Entry:
    """The inverse of `to_record`. It checks nothing: pass an outsider's result to `remake`."""
    get = record.get
    kind, joins = record["kind"], get("joins")
    return Entry(
        kind,
        tuple(record["terms"]),
        tuple(get("targets", ())),
        get("relation", kind if kind in ("antonym", "related") else "synonym"),
        get("pos"),
        tuple(get("labels", ())),
        get("note"),
        get("ref"),
        joins and tuple(joins),
        tuple(map(_detail, get("details", ()))),
        source,
        id,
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

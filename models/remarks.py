"""The arguments of edits, checked."""

from collections.abc import Iterable, Mapping
from typing import Any

from nearword.models.authors import Signature
from nearword.models.checks import checked_choice, checked_term, checked_text
from nearword.models.entries import PARTS_OF_SPEECH, Relation
from nearword.models.errors import InputError
from nearword.models.terms import exact_key


class Remarks(Signature, total=False):
    pos: str | None
    labels: Iterable[str]
    note: str | None


class EntryFields(Remarks, total=False):
    terms: Iterable[str]
    targets: Iterable[str]
    relation: Relation


def checked_fields(given: Mapping[str, Any], allowed: Any) -> tuple[dict[str, Any], Signature]:
    """The entry's fields among some keyword arguments, and the revision's."""
    fields = dict(given)
    for name in fields:
        checked_choice(name, sorted(allowed.__optional_keys__), "The name of an option")
    signature = Signature(author=fields.pop("author", None), reason=fields.pop("reason", None))
    for name in fields.keys() & {"labels", "terms", "targets"}:
        fields[name] = texts_of(fields[name], name)
    for name in fields.keys() & {"pos", "note"}:
        fields[name] = checked_text(fields[name], name) if fields[name] else None
    if fields.get("pos"):
        fields["pos"] = ",".join(parts := fields["pos"].lower().replace(",", " ").split())
        for part in parts:
            checked_choice(part, PARTS_OF_SPEECH, "pos")
    return fields, signature


def texts_of(value: Any, name: str) -> tuple[str, ...]:
    """One text or several, or None for none."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return tuple(
        checked_text(text, name) for text in (value if several else [value] if value else ())
    )


def distinct_terms(terms: Iterable[str], least: int = 2) -> list[str]:
    """As entries keep them. Whether `Weg` and `weg` are one term is for the store to say."""
    texts = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]
    seen: dict[str, str] = {}
    for text in texts:
        if (exact := exact_key(tidy := checked_term(text))) in seen:
            raise InputError(f'"{seen[exact]}" and "{text}" are the same term.')
        seen[exact] = tidy
    if len(texts) < least:
        raise InputError(
            f"Name at least {'two terms' if least > 1 else 'one term'}, not {texts!r}."
        )
    return list(seen.values())

"""Synonyms as JSON: a map of lists, records, and what search engines write."""

import json
import re
import reprlib
from collections.abc import Iterable
from typing import Any

from nearword.formats.cells import terms_in
from nearword.formats.headings import FACTS, role_of
from nearword.formats.input import FENCE, InputFile
from nearword.formats.sheet import Fields, entries_of
from nearword.formats.solr import parse_rule
from nearword.models.entries import Entry, make_entry
from nearword.models.errors import InputError, listed

# The keys under which programs keep their synonyms.
_WRAPPERS = re.compile(
    r"synonyms?(_?sets?|_?groups|mappings)?|items|hits|groups|data|entries|managedmap"
    r"|rasa_nlu_data|entity_synonyms"
)
_MEILISEARCH = {"rankingRules", "stopWords", "searchableAttributes", "filterableAttributes"}
_ID = re.compile(r"(?i)(?:(?:id|group|set|syn(?:set)?)[ _-]?)?\d+(?:-[nvasr])?")
_SPACE = re.compile(r"\s*")
_DEPTH = 10
_FIELDS = 40  # A map with more keys is one of words.


def read(file: InputFile) -> None:
    decoder = json.JSONDecoder(object_pairs_hook=merged, parse_int=str, parse_float=str)
    text = file.text()
    text = re.sub(f"(?m)^{FENCE.pattern}$", "", text) if "```" in text else text
    documents, at = [], len(text) - len(text.lstrip())
    try:
        while at < len(text):  # Several, in JSON Lines.
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = _SPACE.match(text, at).end()  # type: ignore[union-attr]
    except json.JSONDecodeError as error:
        cause = f"The JSON is broken: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise file.error(error.lineno, cause) from None
    except RecursionError:
        raise file.error(None, "The JSON is nested too deep.") from None
    if documents:
        one_way = file.dictionary.format == "meilisearch"
        read_value(file, documents if documents[1:] else documents[0], one_way=one_way)


def merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A map in which a repeated key keeps all its terms, where a parser would keep the last."""
    found = dict(pairs)
    if len(found) < len(pairs):
        values: dict[str, list[Any]] = {}
        for key, value in pairs:
            values.setdefault(key, []).append(value)
        for key, each in values.items():
            if each[1:]:
                found[key] = [
                    v for value in each for v in (value if type(value) is list else [value])
                ]
    return found


def read_value(file: InputFile, value: Any, depth: int = 0, one_way: bool = False) -> None:
    """Add the entries in a parsed document, or in one of its parts."""
    if depth > _DEPTH or not isinstance(value, list | dict):
        raise _unknown(file, value)
    if isinstance(value, list):
        if value and _is_texts(value) and not any(map(_is_line, value)):
            raise _unknown(file, value)  # A group, or a plain list of words?
        for item in value:
            if not isinstance(item, dict) or _is_record(item):
                _add(file, item, None, one_way)
            elif _wrapped(item) or (len(item) == 1 and not role_of(*item)):
                read_value(file, item, depth + 1)
            else:  # A record whose fields we don't know.
                raise _unknown(file, item)
        return
    if _is_record(value):
        _add(file, value, None, one_way)
    elif inner := _wrapped(value):
        # Meilisearch's settings: there a word finds its list, but the list doesn't find the word.
        one_way |= len(value) == 1 or not _MEILISEARCH.isdisjoint(value)
        file.leave_out("other fields", len(value) - len(inner))
        for key in inner:
            read_value(file, value[key], depth + 1, one_way and key == "synonyms")
    elif all(_is_texts(item) or _has_terms(item) for item in value.values()):
        ids = len(value) > 1 and all(map(_ID.fullmatch, value))
        ids = ids and all(type(item) is list and item[1:] for item in value.values())
        for key, item in value.items():
            if key[:1] in ("_", "$", "/") and isinstance(item, str):
                file.leave_out("comments")
            else:
                _add(file, item, None if ids else key, one_way)
    else:
        raise _unknown(file, value)


def _unknown(file: InputFile, value: Any) -> Exception:
    what = reprlib.repr(value)
    if isinstance(value, dict):
        odd = [key for key, item in value.items() if not _is_texts(item)] or value
        what = f"what is under {listed((repr(key[:40]) for key in odd), most=4)}" if odd else what
    return file.error(
        None,
        f'No telling how to read {what}. Nearword reads a map such as {{"sofa": ["couch"]}}, a '
        'list of groups, or records with "synonyms".',
    )


def _is_texts(value: Any) -> bool:
    return (
        value is None
        or type(value) is str
        or (type(value) is list and {*map(type, value)} <= {str})
    )


def _has_terms(value: Any) -> bool:
    """Whether a map has a field of synonyms or their kin, as a record does."""
    return type(value) is dict and any(
        role_of(key) not in (None, "term", *FACTS) and _is_texts(item)
        for key, item in value.items()
    )


def _is_record(value: dict[str, Any]) -> bool:
    """Whether a map is one entry. In a map of words, `synonyms` may be just another word."""
    if isinstance(value.get("objectID"), str):
        return True
    if len(value) > _FIELDS or not _has_terms(value):
        return False
    return value.keys() == {"synonyms"} or any(
        isinstance(item, str)
        and (key in ("root", "type", "value", "label") or role_of(key) in ("id", "term"))
        for key, item in value.items()
    )


def _wrapped(value: dict[str, Any]) -> list[str]:
    """The keys that hold the synonyms, if the map is only a wrapping around them."""
    empty = not any(type(item) is list and item for item in value.values())
    nested = {k: item for k, item in value.items() if not _is_texts(item) or (empty and item == [])}
    if filters := [key for key, item in nested.items() if _holds_filter(item)]:
        return filters
    named = [key for key in nested if _WRAPPERS.fullmatch(key.lower())]
    if len(value) > 1:  # In a map of records, `data` may be just another word.
        named = [key for key in named if not _has_terms(value[key])]
    versioned = "synonyms" in value and type(value.get("version")) is str
    return named or (["synonyms"] if versioned else [])


def _holds_filter(value: Any, depth: int = 0) -> bool:
    """Whether this is a synonym filter of Elasticsearch, or settings with one somewhere inside."""
    if type(value) is not dict or depth > _DEPTH:
        return False
    if str(value.get("type")).startswith("synonym") and "objectID" not in value:
        return True
    return any(_holds_filter(inner, depth + 1) for inner in value.values())


def _add(file: InputFile, item: Any, head: str | None, one_way: bool) -> None:
    try:
        if isinstance(item, dict):
            file.dictionary.entries += _record(file, item, head)
        elif not _is_texts(item):
            raise InputError("Expected terms.")
        elif head is not None:
            terms = terms_in(item) if isinstance(item, str) else _filled(item)
            file.dictionary.entries.append(
                _rule(head, terms) if one_way else make_entry("list", [head], terms)
            )
        elif isinstance(item, str):
            file.dictionary.entries += _rules([item])
        elif terms := _filled(item):
            file.dictionary.entries.append(make_entry("group", terms))
    except InputError as error:
        file.bad(None, type(error)(f"In {reprlib.repr(item if head is None else head)}: {error}"))


def _filled(texts: list[str] | None) -> list[str]:
    return list(filter(str.strip, texts or ()))


def _rule(word: str, targets: list[str]) -> Entry:
    """These engines keep the word that was typed, which a rule does by naming it again."""
    return make_entry("rule", [word], [word, *targets]) if targets else make_entry("group", [word])


def _rules(lines: Iterable[str]) -> list[Entry]:
    return list(filter(None, (parse_rule(line) for line in lines if not line.startswith("#"))))


def _texts(record: dict[str, Any], key: str) -> list[str]:
    value = record.get(key)
    if not _is_texts(value):
        raise InputError(f'Expected text or a list of text in "{key[:40]}".')
    return _filled([value] if isinstance(value, str) else value)


def _record(file: InputFile, record: dict[str, Any], head: str | None) -> list[Entry]:
    type = str(record.get("type", "")).lower().replace("_", "").replace("-", "")
    if type == "placeholder":  # Algolia's stands for any of several words that are no synonyms.
        file.leave_out("placeholders")
        return []
    if type.startswith("altcorrection"):
        return [_rule(" ".join(_texts(record, "word")), _texts(record, "corrections"))]
    if type == "onewaysynonym" or record.get("root"):  # Algolia's, and Typesense's.
        word = " ".join(_texts(record, "root") or _texts(record, "input"))
        return [_rule(word, _texts(record, "synonyms"))]
    if "objectID" in record and "type" in record:
        if type != "synonym":
            raise InputError(f"Algolia has no type {type[:40]!r}.")
        return [make_entry("group", _texts(record, "synonyms"))]
    if record.get("format") == "wordnet":
        raise InputError("These are lines of WordNet's Prolog. Save them as a .pl file.")
    named = head is not None or "term" in map(role_of, record)
    name = None if named else next(filter(record.get, ("value", "label")), None)  # Rasa's, OWL's.
    fields: Fields = {} if head is None else {"term": [head]}
    for key, value in record.items():
        role = "term" if key == name else role_of(key)
        if role in (None, "skip") or (role in FACTS and not _is_texts(value)):
            file.leave_out(f"the field {key[:40]!r}", key != "type" and value not in (None, "", []))
        elif role == "term" and head is not None:
            fields["term"] = _texts(record, key) or [head]  # Then the key is an id.
        elif role:
            fields.setdefault(role, []).extend(_texts(record, key))
    if "term" not in fields:  # Elasticsearch keeps Solr's lines: one, or a list in a filter.
        lines = fields.get("synonym", [])
        in_filter = type.startswith("synonym") and "id" not in fields
        if in_filter or isinstance(record.get("synonyms"), str) or any(map(_is_line, lines)):
            return _rules(lines)
    for key, value in record.items():
        if isinstance(value, str) and (role := role_of(key)) and role not in (*FACTS, "term"):
            fields[role] = [term for text in fields[role] for term in terms_in(text)]
    return entries_of(fields, "term" in fields)


def _is_line(text: str) -> bool:
    return "=>" in text or ("," in text and terms_in(text) != [text])

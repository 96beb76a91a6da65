"""YAML: Rasa's training data, or any of the shapes that JSON has."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from nearword.formats.input import LINES, InputFile
from nearword.formats.json import merged, read_value
from nearword.formats.markup import DEPTH
from nearword.models.entries import make_entry
from nearword.models.errors import InputError, LimitError

# An intent's example names a synonym as `[NYC](city:New York)` or `[NYC]{"value": "New York"}`.
_ANNOTATION = re.compile(
    r'\[([^\[\]]+)\](?:\([^():]+:([^()]+)\)|\[?\{[^{}]*?"value"\s*:\s*"([^"]+)")'
)


def read(file: InputFile) -> None:
    for document in _documents(file):
        if not (isinstance(document, dict) and isinstance(document.get("nlu"), list)):
            if isinstance(document, dict) and document.keys() & {"intents", "stories", "rules"}:
                raise file.error(None, 'Rasa keeps synonyms under "nlu", which this file lacks.')
            read_value(file, document)
            continue
        for item in document["nlu"]:
            try:
                _read_item(file, item)
            except InputError as error:
                file.bad(None, error)


def _read_item(file: InputFile, item: Any) -> None:
    if not isinstance(item, dict):
        raise InputError('Each item of "nlu" is a map, such as "- synonym: sofa".')
    entries, name = file.dictionary.entries, item.get("synonym")
    if isinstance(name, str):
        entries.append(make_entry("group", [name, *_examples(item)]))
        return
    file.leave_out("intents, look-up tables and patterns")
    for example in _examples(item) if "intent" in item else ():
        found = _ANNOTATION.findall(example)
        entries += (make_entry("group", [short or long, text]) for text, short, long in found)


def _examples(item: dict[str, Any]) -> list[str]:
    examples = item.get("examples") or []
    if isinstance(examples, str):
        lines = filter(None, map(str.strip, examples.split("\n")))
        return [text for line in lines if line[0] == "-" and (text := line[1:].strip())]
    texts = [each.get("text") if isinstance(each, dict) else each for each in examples]
    if not isinstance(examples, list) or not all(isinstance(text, str) for text in texts):
        raise InputError('"examples" is a list of text.')
    return [text for text in texts if text and text.strip()]


def _documents(file: InputFile) -> list[Any]:
    """Built from the parser's events, so `no` stays a word and a repeated key loses nothing."""
    stack: list[tuple[list[Any], str | None, int]] = [([], None, 0)]  # Items, anchor and start.
    anchors: dict[str | None, tuple[Any, int]] = {}  # Each one's value and size.
    size = 0
    value: Any
    for event in _events(file):
        line, anchor, start = event.start_mark.line + 1, getattr(event, "anchor", None), size
        size += 1
        if size > LINES or len(stack) > DEPTH:
            cause = f"The limit on YAML is {LINES:,} values, nested {DEPTH} deep."
            raise file.error(line, LimitError(cause))
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append(([], anchor, start))
            continue
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.AliasEvent):
            if anchor not in anchors:
                raise file.error(line, f"The alias *{anchor} has no anchor before it.")
            value, repeated = anchors[anchor]
            size += repeated
        elif isinstance(event, yaml.CollectionEndEvent):
            value, anchor, start = stack.pop()
            if isinstance(event, yaml.MappingEndEvent):
                if not all(isinstance(key, str) for key in value[::2]):
                    raise file.error(line, "The keys of a map are text.")
                value = merged(list(zip(value[::2], value[1::2], strict=True)))
        else:
            continue
        anchors[anchor] = value, size - start + (len(value) // 10 if type(value) is str else 0)
        stack[-1][0].append(value)
    return list(filter(None, stack[0][0]))


def _events(file: InputFile) -> Iterator[Any]:
    try:
        yield from yaml.parse(file.text(), yaml.CBaseLoader)
    except (yaml.YAMLError, UnicodeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = f"The YAML is broken: {problem or 'it holds a control character'}."
        raise file.error(mark and mark.line + 1, cause) from None

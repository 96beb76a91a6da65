"""YAML: Rasa's training data, or any of the shapes that JSON has."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from nearword.formats.input import InputFile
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
    """Built from the parser's events, so `no` stays a word and no alias multiplies the work."""
    stack: list[list[Any]] = [[]]
    for event in _events(file):
        line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            stack[-1].append(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append([])
            if len(stack) > DEPTH:
                raise file.error(line, LimitError(f"The limit on nesting is {DEPTH} levels."))
        elif isinstance(event, yaml.SequenceEndEvent):
            stack[-2].append(stack.pop())
        elif isinstance(event, yaml.MappingEndEvent):
            items = stack.pop()
            if not all(isinstance(key, str) for key in items[::2]):
                raise file.error(line, "The keys of a map are text.")
            stack[-1].append(merged(list(zip(items[::2], items[1::2], strict=True))))
        elif isinstance(event, yaml.AliasEvent):
            raise file.error(line, f"Nearword expands no aliases, such as *{event.anchor}.")
    return list(filter(None, stack[0]))


def _events(file: InputFile) -> Iterator[Any]:
    try:
        yield from yaml.parse(file.text(), yaml.CBaseLoader)
    except (yaml.YAMLError, UnicodeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = f"The YAML is broken: {problem or 'it holds a control character'}."
        raise file.error(mark and mark.line + 1, cause) from None

"""The faults that one line shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from nearword.formats.input import InputFile
from nearword.formats.separators import check_lines
from nearword.formats.solr import is_comment, parse_item, parse_rule, split
from nearword.formats.solr_analysis import is_erased
from nearword.models.errors import FormatError, InputError, listed
from nearword.models.search import Problem

# A symbol that tells a word from its bare letters: c++, c#, .net, $5.
_TELLING = re.compile(r"(?<=[^\W\d])[+#]+(?!\S)|(?<!\S)\.(?=[^\W\d])|(?<!\S)[$€£](?=\d)")
_HABIT = 20  # Times.
_REFUSED = "so Lucene refuses the whole file"


class Line(NamedTuple):
    """A good line's keys. A group maps its terms to themselves."""

    number: int
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    is_rule: bool


def read(file: InputFile, stop_words: frozenset[str]) -> tuple[list[Line], list[Problem]]:
    lines: list[Line] = []
    problems: list[Problem] = []
    phrases: list[Problem] = []
    try:
        check_lines(file, ",|=>")
    except FormatError as error:  # The file as a whole has another syntax.
        return [], [Problem(1, "syntax", "error", str(error).removeprefix(f"{file.name}: "))]
    for number, text in file.lines():
        try:
            entry = parse_rule(text)
        except InputError as error:
            file.bad(number, error)
            continue
        if text and not is_comment(text):
            problems += _item_problems(number, split(text))
        if entry:
            keys, left = entry.keys, len(entry.terms)
            inputs, outputs = (*dict.fromkeys(keys[:left]),), (*dict.fromkeys(keys[left:]),)
            lines.append(Line(number, inputs, outputs or inputs, bool(outputs)))
            problems += _term_problems(number, [*dict.fromkeys(keys)], stop_words)
            phrases += _phrase_problems(number, keys, stop_words)
    problems += told_once(phrases)
    problems += (Problem(s.line or 1, "syntax", "error", s.cause) for s in file.dictionary.skipped)
    file.stream.seek(0)
    if file.stream.read(4) == "\ufeff#".encode():
        message = "The byte-order mark makes Lucene read this comment as a rule. Save without it."
        problems.append(Problem(1, "syntax", "warning", message))
    return lines, problems


def quoted(terms: Iterable[str], most: int = 4) -> str:
    return listed((f'"{term}"' for term in terms), most=most)


def told_once(problems: list[Problem]) -> list[Problem]:
    """A doubtful thing that a file does very often is meant, and gets one message."""
    if len(problems) <= _HABIT:
        return problems
    first, *others = problems
    lines = listed(dict.fromkeys(str(other.line) for other in others), most=5)
    more = f"There are {len(others):,} more like it, on lines {lines}."
    return [replace(first, message=f"{first.message} {more}")]


def _item_problems(number: int, sides: list[list[str]]) -> Iterator[Problem]:
    if any(item.isspace() for side in sides for item in side):
        yield Problem(number, "erased", "error", f"A term here is only spaces, {_REFUSED}.")
    for side in sides:
        if len({*map(str.strip, side)}) < len(side):
            terms = [parse_item(item)[0].strip() for item in side if item.strip()]
            if again := [term for at, term in enumerate(terms) if term in terms[:at]]:
                message = f"This line repeats {quoted(dict.fromkeys(again))}."
                yield Problem(number, "duplicate", "warning", message)


def _term_problems(number: int, keys: list[str], stop_words: frozenset[str]) -> Iterator[Problem]:
    if len(keys) == 1:
        yield Problem(number, "no-synonym", "warning", f"{quoted(keys)} has no synonym here.")
    for key in keys:
        if key in stop_words:
            message = f'"{key}" is a stop word: a stop filter erases it.'
            yield Problem(number, "stop-word", "warning", message)
        elif key.isalpha():
            continue
        elif is_erased(key):
            message = f'StandardAnalyzer erases "{key}", {_REFUSED}.'
            yield Problem(number, "erased", "error", message)
        elif (bare := _TELLING.sub("", key)) != key:
            message = f'StandardAnalyzer reads "{key}" as "{bare}", so the line is about that.'
            yield Problem(number, "erased", "warning", message)


def _phrase_problems(
    number: int, keys: Iterable[str], stop_words: frozenset[str]
) -> Iterator[Problem]:
    for key in keys:
        if " " in key and (stops := [word for word in key.split() if word in stop_words]):
            message = f'"{key}" has the stop word "{stops[0]}", so a stop filter must come later.'
            yield Problem(number, "stop-word", "warning", message)
            return

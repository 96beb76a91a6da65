"""The synonym files of Solr and Elasticsearch: the syntax of a line, and the reader."""

import re
from functools import lru_cache
from typing import NamedTuple

from nearword.formats.input import FENCE, InputFile
from nearword.formats.solr_layout import Layout
from nearword.models import limits
from nearword.models.entries import FULL_STRENGTH, Entry, Kind, make_entry
from nearword.models.errors import InputError

_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_WEIGHTED = re.compile(r"((?:\\.|[^\\])+?)\| *(\d+\.?\d*|\.\d+)\s*$")
# Solr's own marks, and those that an import would take for another format's.
_SPECIAL = re.compile(r"[\\,=|;:：→⇒↔，、；]|(?<=-)>|(?<!\S)#|^\ufeff|^`(?=``)")


class Rule(NamedTuple):
    """What a line says. A group has no targets, and most lines have no `strengths`."""

    terms: tuple[str, ...]
    targets: tuple[str, ...] = ()
    strengths: tuple[int, ...] = ()

    @classmethod
    def of(cls, entry: Entry) -> "Rule":
        """A wordnet's strengths measure usage, so they are no weights for a search."""
        weighted = not entry.cased and {*entry.strengths} - {FULL_STRENGTH}
        return cls(entry.terms, entry.targets, entry.strengths if weighted else ())

    def sides(self) -> list[dict[str, int]]:
        """The terms, then any targets, each with its strength."""
        strengths = iter(self.strengths)
        sides = filter(None, (self.terms, self.targets))
        return [{term: next(strengths, FULL_STRENGTH) for term in side} for side in sides]

    def line(self) -> str:
        if self.strengths:
            sides = [[written(*each) for each in side.items()] for side in self.sides()]
            return " => ".join(map(", ".join, sides))
        left = ", ".join(map(written, self.terms))
        return f"{left} => {', '.join(map(written, self.targets))}" if self.targets else left


def read(file: InputFile) -> None:
    for number, line in file.lines():
        try:
            if entry := parse_rule(line):
                file.dictionary.entries.append(entry)
        except InputError as error:
            file.bad(number, error)
    file.dictionary.layout = Layout.of(file).dumps()


def parse_rule(line: str) -> Entry | None:
    """The entry that a line makes, or None for a comment or an empty line."""
    if is_comment(line):
        return None
    sides = [list(filter(str.strip, side)) for side in split(line)]
    if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
        raise InputError(f'A rule has one "=>" with terms on both sides, unlike {line[:60]!r}.')
    if not sides[0]:
        return None
    kind: Kind = "rule" if sides[1:] else "group"
    left, right = sides[0], sides[1] if sides[1:] else []
    if "\\" not in line and "|" not in line:
        return make_entry(kind, left, right)
    terms, strengths = zip(*map(parse_item, left + right), strict=True)
    strengths = strengths if {*strengths} != {FULL_STRENGTH} else ()
    return make_entry(kind, terms[: len(left)], terms[len(left) :], strengths=strengths)


def is_comment(line: str) -> bool:
    return line.startswith("#") or (line.startswith("```") and bool(FENCE.fullmatch(line)))


def split(line: str) -> list[list[str]]:
    """The items on each side of a line's arrows, as written: with spaces, escapes and weights."""
    if "\\" not in line:
        return [side.split(",") for side in line.split("=>")]
    sides: list[list[str]] = [[]]
    start = 0
    for mark in re.finditer(r"\\.|(,)|(=>)", line):
        if mark.lastindex:
            sides[-1].append(line[start : mark.start()])
            start = mark.end()
        if mark[2]:
            sides.append([])
    sides[-1].append(line[start:])
    return sides


def parse_item(item: str) -> tuple[str, int]:
    """An item's term, and its weight (`boiler|0.9`) as a strength."""
    strength = FULL_STRENGTH
    if "|" in item and len(item) < 2 * limits.TERM_LENGTH and (found := _WEIGHTED.match(item)):
        item = found[1]
        strength = max(1, round(min(float(found[2]) * FULL_STRENGTH, limits.STRENGTH)))
    return _ESCAPED.sub(r"\1", item), strength


@lru_cache(1 << 17)
def written(term: str, strength: int = FULL_STRENGTH) -> str:
    """The item that `parse_item` reads as this term and strength."""
    item = _SPECIAL.sub(r"\\\g<0>", term)
    return item if strength == FULL_STRENGTH else f"{item}|{round(strength / FULL_STRENGTH, 3):g}"

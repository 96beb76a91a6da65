"""WordNet as Prolog facts: `wn_s.pl` alone, or with its relations in one file or folder."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nearword.formats.input import InputFile
from nearword.formats.lmf import POS
from nearword.formats.pointers import End, Pointer, add_groups
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import spelling

_RELATIONS: dict[str, Relation] = {
    "hyp": "broader",
    "sim": "similar",
    "sa": "see_also",
    "vgp": "related",
    "ant": "antonym",
}
_NUMBER = r" ?([0-9]{1,9})"
_FACT = re.compile(r"(\w+)\((.*)\)\.")
_WORD = re.compile(rf"{_NUMBER},{_NUMBER}, ?'(.*)', ?([nvasr])(?:,{_NUMBER}(?:,{_NUMBER})?)?")
_GLOSS = re.compile(rf"{_NUMBER}, ?'(.*)'")
_LINK = re.compile(rf"{_NUMBER}(?:,{_NUMBER}(?=,.*,))?,{_NUMBER}(?:,{_NUMBER})?(?:, ?(\w))?")
_ESCAPE = re.compile(r"'(')|\\(.)")
_MARKER = re.compile(r"\((?:a|p|ip)\)$")  # Where an adjective may stand.


class _Word(NamedTuple):
    line: int
    text: str
    pos: str
    rank: int
    frequency: int


class _Facts:
    def __init__(self, files: Iterable[InputFile]) -> None:
        self.synsets: dict[str, dict[int, _Word]] = {}  # Each one's words, by their number.
        self.glosses: dict[str, str] = {}
        self.links: list[tuple[str, str, int, str, int]] = []
        for file in files:
            for number, line in file.content("%"):
                try:
                    if not line.startswith(":-"):
                        self._add(file, number, line)
                except InputError as error:
                    file.bad(number, error)

    def _add(self, file: InputFile, number: int, line: str) -> None:
        name, rest = fact.groups() if (fact := _FACT.fullmatch(line)) else ("s", "")
        if name == "s" and (found := _WORD.fullmatch(rest)):
            id, place, text, letter, rank, count = found.groups("0")
            text = spelling(_MARKER.sub("", _atom(text)).replace("_", " "))
            word = _Word(number, text, POS[letter], int(rank), int(count))
            self.synsets.setdefault(id, {})[int(place)] = word
        elif name == "g" and (found := _GLOSS.fullmatch(rest)):
            self.glosses[found[1]] = _atom(found[2])
        elif (name in _RELATIONS or name == "cls") and (found := _LINK.fullmatch(rest)):
            start, one, end, other, kind = found.groups("0")
            if name != "cls" or kind == "u":  # A usage domain, such as slang.
                self.links.append((name, start, int(one), end, int(other)))
        elif name in ("s", "g", *_RELATIONS):
            raise InputError(f"This isn't one of WordNet's facts: {line[:60]!r}.")
        else:
            file.leave_out("relations of other kinds, such as part and derivation")

    def end(self, id: str, place: int) -> End:
        word = self.synsets.get(id, {}).get(place)
        return (id, word.text) if word else ("", None) if place else (id, None)


def read(file: InputFile) -> None:
    read_all(file, [file])


def read_all(file: InputFile, parts: Iterable[InputFile]) -> None:
    facts = _Facts(parts)
    if facts.links and not facts.synsets:
        raise file.error(None, "The words are in wn_s.pl. Import that, or the folder that has it.")
    senses = Counter((w.text.lower(), w.pos) for ws in facts.synsets.values() for w in ws.values())
    usage: dict[tuple[str, int], tuple[str, ...]] = {}
    for name, start, place, end, _ in facts.links:
        if name == "cls" and (domain := facts.synsets.get(end)):
            usage[start, place] = (*usage.get((start, place), ()), domain[min(domain)].text)
    groups: dict[str, Entry] = {}
    for id, by_place in facts.synsets.items():
        words, details = sorted(by_place.items()), []
        for place, word in words:
            rank = word.rank if senses[word.text.lower(), word.pos] > 1 else 0
            if rank or word.frequency or (id, place) in usage:
                labels = usage.get((id, place), ())
                details.append(Detail(word.text, labels, rank or None, word.frequency or None))
        try:
            groups[id] = make_entry(
                "group",
                [word.text for _, word in words],
                pos=words[0][1].pos,
                labels=usage.get((id, 0), ()),
                note=facts.glosses.get(id),
                ref=id,
                details=tuple(details),
                cased=True,
            )
        except InputError as error:
            file.bad(words[0][1].line, error)
    add_groups(file, groups, _pointers(facts))


def _pointers(facts: _Facts) -> Iterator[Pointer]:
    for name, start, one, end, other in facts.links:
        if name != "cls":
            yield _RELATIONS[name], facts.end(start, one), facts.end(end, other)


def _atom(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or found[2], text)

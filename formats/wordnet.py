"""The database folder of Princeton WordNet: `data.noun`, `index.noun`, `noun.exc` and their kin."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources.abc import Traversable
from typing import NamedTuple

from nearword.formats.input import InputFile, unpacked
from nearword.formats.pointers import End, Pointer, add_groups
from nearword.models.entries import INTRANSITIVE, Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import identify, spelling

# Each file's suffix, with its part of speech and the letter that stands for it.
FILES = {
    "noun": ("noun", "n"),
    "verb": ("verb", "v"),
    "adj": ("adjective", "a"),
    "adv": ("adverb", "r"),
}
LINKS: dict[str, Relation] = {
    "@": "broader",
    "&": "similar",
    "^": "see_also",
    "$": "related",
    "!": "antonym",
}
USAGE = ";u"
_MIRRORS = {"~", "-u"}  # They repeat `@` and `;u` from the other end.
_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
# The verb frames that have a direct object, such as 8: "Somebody ----s something".
_WITH_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
_MARKER = re.compile(r"\((?:a|p|ip)\)")


class _Field(NamedTuple):
    """A pointer as a line of a data file has it."""

    symbol: str
    ref: str
    source: int  # A word's place in its synset, from 1; 0 for the whole synset.
    target: int


class _Synset(NamedTuple):
    file: InputFile
    line: int
    pos: str
    type: str
    lexicographer_file: str
    words: list[str]
    word_ids: list[str]
    pointers: list[_Field]
    gloss: str | None
    intransitive: bool


def read_folder(whole: InputFile, folder: Traversable) -> None:
    if not is_folder(folder) and is_folder(folder / "dict"):
        folder = folder / "dict"
    if not is_folder(folder):
        raise whole.error(None, "This folder isn't WordNet's: it has no data.noun or its kin.")
    database = _Database(whole, folder)
    groups: dict[str, Entry] = {}
    for ref, synset in database.synsets.items():
        try:
            groups[ref] = database.group(ref, synset)
        except InputError as error:
            synset.file.bad(synset.line, error)
    add_groups(whole, groups, _pointers(database.synsets))


def is_folder(folder: Traversable) -> bool:
    return any(_find(folder, f"data.{suffix}") for suffix in FILES)


def _find(folder: Traversable, name: str) -> Traversable | None:
    return next((file for file in (folder / name, folder / f"{name}.gz") if file.is_file()), None)


class _Database:
    """The folder's synsets, and what its other files say about their words."""

    def __init__(self, whole: InputFile, folder: Traversable) -> None:
        self.whole, self.folder = whole, folder
        self.synsets: dict[str, _Synset] = {}
        self.senses: dict[str, dict[str, list[str]]] = {}  # By pos and lemma: offsets, in order.
        self.forms: dict[str, dict[str, list[str]]] = {}  # By pos and lemma.
        self.counts: dict[str, dict[str, int]] = {}  # By lemma and the rest of the sense key.
        for suffix, (pos, letter) in FILES.items():
            self._read_data(suffix, pos, letter)
            self._read_index(suffix, pos)
            self._read_exceptions(suffix, pos)
        self._read_counts()

    def _lines(self, name: str) -> Iterator[tuple[InputFile, int, str]]:
        """A file's lines, less the licence, which is indented. None if the file is missing."""
        if path := _find(self.folder, name):
            name = f"{self.whole.name}/{path.name}"
            with path.open("rb") as raw, unpacked(raw, name) as stream:
                file = replace(self.whole, name=name, stream=stream)
                for number, line in file.lines():
                    if line.strip() and not line.startswith("  "):
                        yield file, number, line

    def _read_data(self, suffix: str, pos: str, letter: str) -> None:
        others = 0
        for file, number, line in self._lines(f"data.{suffix}"):
            text, _, gloss = line.partition(" | ")
            fields = text.split()
            try:
                end = 4 + 2 * int(fields[3], 16)
                last = end + 1 + 4 * int(fields[end])
                if end < 6 or last > len(fields) or fields[2] not in _TYPES:
                    raise ValueError
                pointers = []
                for at in range(end + 1, last, 4):
                    if (symbol := fields[at]) in LINKS or symbol == USAGE:
                        ref = f"{fields[at + 1]}-{fields[at + 2].replace('s', 'a')}"
                        pointers.append(_Field(symbol, ref, *bytes.fromhex(fields[at + 3])))
                    else:
                        others += symbol not in _MIRRORS
                frames = [*map(int, fields[last + 2 :: 3])] if letter == "v" else []
            except (ValueError, IndexError, TypeError):
                file.bad(number, f"This isn't a WordNet synset: {line[:60]!r}.")
                continue
            words = [word.replace("_", " ") for word in fields[4:end:2]]
            if letter == "a":
                words = [_MARKER.sub("", word) if word[-1] == ")" else word for word in words]
            self.synsets[f"{fields[0]}-{letter}"] = _Synset(
                file,
                number,
                pos,
                fields[2],
                fields[1],
                words,
                fields[5:end:2],
                pointers,
                gloss.strip() or None,
                bool(frames) and _WITH_OBJECT.isdisjoint(frames),
            )
        self.whole.leave_out("relations of other kinds, such as part and derivation", others)

    def _read_index(self, suffix: str, pos: str) -> None:
        senses = self.senses[pos] = {}
        for file, number, line in self._lines(f"index.{suffix}"):
            fields = line.split()
            if len(fields) < 7 or not re.fullmatch("[0-9]{1,4}", fields[2]):
                file.bad(number, f"This isn't a line of a WordNet index: {line[:60]!r}.")
            elif (count := int(fields[2])) > 1:
                senses[fields[0].replace("_", " ")] = fields[-count:]

    def _read_exceptions(self, suffix: str, pos: str) -> None:
        forms = self.forms[pos] = {}
        for _, _, line in self._lines(f"{suffix}.exc"):
            form, *lemmas = (word.replace("_", " ") for word in line.split())
            for lemma in lemmas:
                if form != lemma and form not in forms.get(lemma, ()):
                    forms.setdefault(lemma, []).append(form)

    def _read_counts(self) -> None:
        for file, number, line in self._lines("cntlist.rev"):
            if found := re.fullmatch(r"(\S+)%(\S+) +\d+ +([0-9]{1,9})\s*", line):
                key = _MARKER.sub("", found[2]).replace("_", " ")
                self.counts.setdefault(found[1].replace("_", " "), {})[key] = int(found[3])
            else:
                file.bad(number, f"This isn't a sense with its count: {line[:60]!r}.")

    def group(self, ref: str, synset: _Synset) -> Entry:
        usage: dict[int, tuple[str, ...]] = {}
        for symbol, target, source, _ in synset.pointers:
            if symbol == USAGE and target in self.synsets:
                usage[source] = (*usage.get(source, ()), self.synsets[target].words[0])
        senses, forms = self.senses[synset.pos], self.forms[synset.pos]
        details: dict[str, Detail] = {}
        for place, word in enumerate(synset.words, 1):
            lemma = word.lower()
            if not (lemma in senses or lemma in self.counts or lemma in forms or place in usage):
                continue
            order = senses.get(lemma, ())
            sense = order.index(ref[:-2]) + 1 if ref[:-2] in order else None
            counts = self.counts.get(lemma)
            frequency = counts and counts.get(self._sense_key(synset, place - 1))
            irregular = tuple(map(spelling, forms.get(lemma, ()))) if sense in (1, None) else ()
            labels = usage.get(place, ())
            if (sense or frequency or irregular or labels) and lemma not in details:
                details[lemma] = Detail(
                    identify(word)[1], labels, sense, frequency or None, irregular
                )
        return make_entry(
            "group",
            synset.words,
            pos=synset.pos,
            labels=usage.get(0, ()) + (INTRANSITIVE,) * synset.intransitive,
            note=synset.gloss,
            ref=ref,
            details=tuple(details.values()),
            cased=True,
        )

    def _sense_key(self, synset: _Synset, at: int) -> str:
        """What follows `lemma%`. The sense numbers beside the counts are stale, and keys aren't."""
        head = ":"
        if synset.type == "s":
            ref = next((pointer.ref for pointer in synset.pointers if pointer.symbol == "&"), "")
            if centre := self.synsets.get(ref):
                head = f"{centre.words[0].lower()}:{_decimal(centre.word_ids[0])}"
        number = _decimal(synset.word_ids[at])
        return f"{_TYPES[synset.type]}:{synset.lexicographer_file}:{number}:{head}"


def _decimal(digit: str) -> str:
    return f"{'0123456789abcdef'.find(digit):02}"


def _pointers(synsets: dict[str, _Synset]) -> Iterator[Pointer]:
    def end(ref: str, place: int) -> End:
        if not place:
            return ref, None
        found = synsets[ref].words[place - 1 : place] if ref in synsets else []
        return (ref, found[0]) if found and found[0].strip() else ("", None)

    for ref, synset in synsets.items():
        for symbol, other, source, target in synset.pointers:
            if symbol != USAGE:
                yield LINKS[symbol], end(ref, source), end(other, target)

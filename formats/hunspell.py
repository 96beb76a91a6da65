"""A Hunspell dictionary, for its morphology: each word's forms, with gender, number and tense.

It makes no terms. Prefixes are passed over, since they make new words or elisions, and no forms.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nearword.formats.input import InputFile, codec, unpacked
from nearword.models.entries import make_entry
from nearword.models.errors import InputError, LimitError

FORMS = 5_000_000  # In one dictionary. French has a tenth of that.
_FIELD = re.compile(r"(?:^|\s)(po|is|st):(\S+)")
_LINE = re.compile(r"((?:\\/|[^/\t])+?)(?:/(\S*))?((?:\t|\s+\w\w:).*|\s*)")
_CONDITION = re.compile(r"\[(\^?)([^\]]+)\]|(.)")
_PARTS = {
    "noun": re.compile("nom|noun|subst.*", re.IGNORECASE),
    "verb": re.compile(r"v\d.*|verbo?e?|vrb", re.IGNORECASE),
    "adjective": re.compile("adj.*", re.IGNORECASE),
    "adverb": re.compile("adv(?:erb.*)?", re.IGNORECASE),
}


class Suffix(NamedTuple):
    condition: re.Pattern[str]
    strip: str
    add: str
    tags: str


@dataclass
class Affixes:
    encoding: str = "ISO8859-1"
    flag: str = ""  # How flags are written: `long`, `num`, or a character each.
    options: dict[str, str] = field(default_factory=dict)
    # `AF` and `AM` give numbers to sets of flags and of fields. The first line of each is a count.
    aliases: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    suffixes: defaultdict[str, list[Suffix]] = field(default_factory=lambda: defaultdict(list))

    def flags(self, text: str) -> list[str]:
        text = self.unaliased("AF", text)
        if self.flag == "num":
            return text.split(",")
        return re.findall(".." if self.flag == "long" else ".", text)

    def unaliased(self, kind: str, text: str) -> str:
        known = self.aliases[kind]
        if not (known and text.strip().isdecimal()):
            return text
        if len(text) > 9 or not 0 < int(text) < len(known):
            raise InputError(f"The affix file has no {kind} line number {text.strip()}.")
        return known[int(text)]

    def forms(self, word: str, flags: list[str]) -> Iterator[tuple[str, str]]:
        if self.options.get("NEEDAFFIX") not in flags:
            yield word, ""
        for flag in dict.fromkeys(flags):
            for condition, strip, add, tags in self.suffixes.get(flag, ()):
                if tags and word.endswith(strip) and condition.search(word):
                    yield word.removesuffix(strip) + add, tags


def read(file: InputFile) -> None:
    affixes, count = _affixes(file), 0
    for number, line in file.lines(affixes.encoding):
        if not line.strip() or line.strip().isdecimal() or line[0] in "#\t/":
            continue
        try:
            count += _add_word(line, affixes, file)
        except InputError as error:
            file.bad(number, error)
        if count > FORMS:
            raise file.error(number, LimitError(f"The limit on forms of words is {FORMS:,}."))
    if not count:
        raise file.error(
            None, "This Hunspell dictionary has only spellings, and no morphology (po: fields)."
        )


def _add_word(line: str, affixes: Affixes, file: InputFile) -> int:
    """Gives the number of its forms."""
    if not (found := _LINE.fullmatch(line.strip(" "))):
        raise InputError("Expected a word, then any /flags, then any fields such as po:noun.")
    word, flags = found[1].replace("\\/", "/"), affixes.flags(found[2] or "")
    fields = affixes.unaliased("AM", found[3])
    tags = _tags(fields)
    parts = [pos for pos, pattern in _PARTS.items() if any(map(pattern.fullmatch, tags))]
    if not parts or affixes.options.get("FORBIDDENWORD") in flags:
        file.leave_out("words that are no noun, verb, adjective or adverb")
        return 0
    base = next((value for name, value in _FIELD.findall(fields) if name == "st"), word)
    forms = tuple(dict.fromkeys(affixes.forms(word, flags)))
    entry = make_entry("paradigm", [base], pos=",".join(parts), labels=tags, inflections=forms)
    file.dictionary.entries.append(entry)
    return len(forms)


def _tags(fields: str) -> tuple[str, ...]:
    return tuple(value.rstrip("!") for name, value in _FIELD.findall(fields) if name != "st")


def _affixes(file: InputFile) -> Affixes:
    """From the .aff file beside the dictionary."""
    if file.path is None:
        raise file.error(None, "Give a Hunspell dictionary by its path, so that its .aff is found.")
    stem = file.path.name.removesuffix(".gz").rpartition(".")[0] or file.path.name
    paths = [file.path.with_name(stem + suffix) for suffix in (".aff", ".AFF", ".aff.gz")]
    if not (path := next((each for each in paths if each.is_file()), None)):
        raise file.error(None, f"A Hunspell dictionary needs {paths[0].name} beside it.")
    affixes = Affixes()
    with path.open("rb") as raw, unpacked(raw, path.name) as stream:
        source = InputFile(path.name, stream, skip_bad=file.skip_bad, dictionary=file.dictionary)
        if declared := re.search(r"^SET\s+(\S+)", source.head(), re.MULTILINE):
            if not (encoding := codec(declared[1])):
                raise source.error(None, f"The encoding {declared[1]} is unknown.")
            affixes.encoding = encoding
        for number, line in source.lines(affixes.encoding):
            try:
                _add_directive(line.split(), affixes)
            except InputError as error:
                source.bad(number, error)
    return affixes


def _add_directive(words: list[str], affixes: Affixes) -> None:
    match words:
        case ["FLAG", flag, *_]:
            affixes.flag = flag
        case ["NEEDAFFIX" | "FORBIDDENWORD" as name, flag, *_]:
            affixes.options[name] = flag
        case ["AF", flags, *_]:
            affixes.aliases["AF"].append(flags)
        case ["AM", *fields]:
            affixes.aliases["AM"].append(" ".join(fields))
        case ["SFX", flag, strip, add, condition, *fields] if not condition.startswith("#"):
            add = add.partition("/")[0]
            tags = " ".join(_tags(affixes.unaliased("AM", " ".join(fields))))
            strip, add = ("" if each == "0" else each for each in (strip, add))
            affixes.suffixes[flag].append(Suffix(_pattern(condition), strip, add, tags))


def _pattern(condition: str) -> re.Pattern[str]:
    """A condition has letters, `.` and sets of letters, and no more of a regular expression."""
    pieces = (
        f"[{negated}{re.escape(letters)}]" if letters else "." if one == "." else re.escape(one)
        for negated, letters, one in _CONDITION.findall(condition)
    )
    return re.compile("".join(pieces) + "$")

"""The `.tab` files of the Open Multilingual Wordnet: a synset, a kind of fact and its value."""

import re
from dataclasses import dataclass, field

from nearword.formats.input import InputFile
from nearword.formats.lmf import POS
from nearword.formats.pointers import add_groups
from nearword.models.entries import Detail, Entry, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import spelling

_LINE = re.compile(r"(\d+)-([a-z])\t+(?:([\w-]+):)??(lemma|def|exe|count|\w+)(:\w+)?\t+(.*)")
_GAPS = ("GAP!", "PSEUDOGAP!")  # The language has no word for the synset.


@dataclass(slots=True)
class _Synset:
    line: int
    counts: dict[str, int] = field(default_factory=dict)  # For each lemma.
    definition: str | None = None


def read(file: InputFile) -> None:
    heading = re.match(r"#[^\t\n]*\t([a-z]{2,3})\b", file.head())
    languages: dict[str, dict[str, _Synset]] = {}
    for number, line in file.content():
        if not (found := _LINE.fullmatch(line)):
            file.bad(number, f"Expected a synset, a type and a value, found {line[:60]!r}.")
            continue
        offset, letter, language, kind, form, value = found.groups()
        if language is None and form:  # `swe:def` has no form, and `arb:lemma:root` has one.
            language, kind, form = kind, form[1:], None
        synsets = languages.setdefault(language or (heading[1] if heading else ""), {})
        synset = synsets.setdefault(f"{offset}-{letter.replace('s', 'a')}", _Synset(number))
        text, _, last = value.partition("\t")
        if kind == "lemma" and not form and text not in _GAPS:
            synset.counts.setdefault(text, 0)
        elif kind == "count" and text in synset.counts and re.fullmatch("[0-9]{1,9}", last):
            synset.counts[text] = int(last)
        elif kind == "def":
            synset.definition = synset.definition or last or text
        else:
            file.leave_out("examples, forms, gaps and other facts")
    chosen = file.choose_language(languages)
    groups: dict[str, Entry] = {}
    for language, synsets in languages.items():
        if language not in chosen:
            file.leave_out("synsets in other languages", len(synsets))
            continue
        for ref, synset in synsets.items():
            try:
                if synset.counts:
                    groups[ref] = _group(ref, synset)
            except InputError as error:
                file.bad(synset.line, error)
    add_groups(file, groups, ())


def _group(ref: str, synset: _Synset) -> Entry:
    counts = {spelling(lemma.replace("_", " ")): n for lemma, n in synset.counts.items()}
    return make_entry(
        "group",
        counts,
        pos=POS.get(ref[-1]),
        note=synset.definition,
        ref=ref,
        details=tuple(Detail(lemma, frequency=n) for lemma, n in counts.items() if n),
        cased=True,
    )

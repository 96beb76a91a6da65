"""MyThes: writing the `.dat` file and its `.idx`.

The lines of an imported thesaurus stay as they were, in their order, unless an edit touched them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import compress, filterfalse
from operator import attrgetter, ne, or_

import numpy as np

from nearword.formats import mythes
from nearword.formats.brackets import is_inert
from nearword.formats.labels import RELATION_OF
from nearword.formats.mythes_blocks import files
from nearword.formats.mythes_senses import SPECIAL, Senses, Terms, item
from nearword.formats.output import Output
from nearword.formats.table import Records
from nearword.models.entries import Entry, Relation
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary, ExportReport
from nearword.models.records import from_record, to_record
from nearword.models.terms import keys_of, term_key

_HEADWORD_BYTES = 180  # libmythes reads a line of the index into a buffer of 200 bytes.
_MARKS: dict[Relation, str] = {
    "synonym": "",
    "broader": "generic term",
    "narrower": "narrower term",
    "similar": "similar term",
    "see_also": "see also",
    "related": "related term",
    "antonym": "antonym",
}
_UNWRITABLE = "mentions of terms with a bar, brackets or too many letters"
_content = attrgetter("kind", "terms", "targets", "relation", "pos", "labels", "note", "details")


class _Thesaurus:
    def __init__(self, records: Records, layouts: Mapping[str, tuple[str, str]]) -> None:
        # For each line: its headword, the rank of its sense, and its text. An empty text only
        # declares the headword.
        self.headwords: list[str] = []
        self.ranks: list[int] = []
        self.texts: list[str] = []
        self.kept: dict[str, int] = {}  # The imported headwords, and how many lines each keeps.
        self.by_key: dict[str, str] = {}  # The imported headword that a look-up finds.
        self.fields: dict[str | None, str] = {}  # How the imported files write a part of speech,
        self.marks = _MARKS  # and a relation.
        if own := {name: text for name, (of, text) in layouts.items() if of in ("mythes", "oxt")}:
            entries = [from_record(record, source, id) for id, source, record in records]
            for source, layout in own.items():
                entries = self._keep_lines(entries, source, layout)
            records = ((entry.id, entry.source, to_record(entry)) for entry in entries)
        senses = Senses(records, self.marks)
        self.lost = senses.lost
        self.lost[_UNWRITABLE] = senses.unwritable
        self._add_lines(senses)

    def _keep_lines(self, entries: list[Entry], source: str, layout: str) -> list[Entry]:
        """Take over each line whose entries all stand, and return the other entries."""
        standing = {_content(entry) for entry in entries if entry.source == source}
        kept = set()
        for headword, lines in mythes.in_layout(layout):
            before = self.kept.setdefault(headword, 0)  # libmythes can't have a headword twice.
            if headword == headword.lower() or term_key(headword) not in self.by_key:
                self.by_key[term_key(headword)] = headword
            for rank, (text, stated) in enumerate(lines, before + 1):
                if standing.issuperset(found := list(map(_content, stated))):
                    kept.update(found)
                    self.kept[headword] += 1
                    self.headwords.append(headword)
                    self.ranks.append(rank)
                    self.texts.append(text)
                if text and stated[0].pos not in self.fields:
                    first = text.partition("|")[0]
                    if mythes.is_plain_field(first):
                        self.fields[stated[0].pos] = first
        entries = [e for e in entries if e.source != source or _content(e) not in kept]
        if any(entry.family != "synonym" for entry in entries):
            words = Counter(re.findall(r" \(([^()|]{3,20})\)(?![^|\n])", layout)).most_common()
            own = {RELATION_OF.get(word.lower()): word for word, _ in reversed(words)}
            self.marks = {name: mark and own.get(name, mark) for name, mark in self.marks.items()}
        return entries

    def _add_lines(self, senses: Senses) -> None:
        """Give each term of each sense its line, which is the sense's items less its own."""
        heads = _split(sense[0] for sense in senses.items)
        headwords = keys_of(heads)
        if others := _other_spellings(senses.mentions) | self.by_key:
            headwords = list(map(others.get, headwords, headwords))
        twins = _with_capitals(senses.mentions)
        # A line names its term where the headword leaves the spelling in doubt.
        named = map(or_, map(ne, heads, headwords), map(twins.__contains__, heads))
        own_items = heads.copy()
        for at, own in senses.own_items.items():
            own_items[at] = own
        parts = [sense[2] for sense in senses.items]
        field_of = {pos: _pos(pos) for pos in set(parts)} | self.fields
        fields = _repeated(map(field_of.__getitem__, parts), senses.sizes)
        lists = _repeated(senses.items.values(), senses.sizes)
        texts = [
            (rest := items.replace(f"|{own}|", "|", 1)[:-1])
            and (f"{field}|{own}{rest}" if name else field + rest)
            for field, items, own, name in zip(fields, lists, own_items, named, strict=True)
        ]
        fit = _can_head(heads)
        self.headwords += compress(headwords, fit)
        self.ranks += compress(senses.ranks, fit)
        self.texts += compress(texts, fit)
        self.lost[_UNWRITABLE] += fit.count(False)


def thesaurus(
    records: Records, layouts: Mapping[str, tuple[str, str]]
) -> tuple[bytes, bytes, int, Counter[str]]:
    """The `.dat` and the `.idx`, the number of headwords, and what they leave out."""
    made = _Thesaurus(records, layouts)
    return *files(made.kept, made.headwords, made.ranks, made.texts), made.lost


def write(records: Records, dictionary: Dictionary, output: Output) -> ExportReport:
    if output.path.suffix.lower() in (".gz", ".idx"):
        cause = "LibreOffice needs a plain .dat file, with its .idx beside it."
        raise FormatError(f"Can't write {output.path}: {cause}")
    data, index, written, lost = thesaurus(records, dictionary.layouts)
    with output.open() as file, output.open(output.path.with_suffix(".idx")) as index_file:
        file.write(data)
        index_file.write(index)
        file.flush()  # A full disk must show before either file is replaced.
    return output.report(written, lost)


def _repeated(texts: Iterable[str], counts: list[int]) -> list[str]:
    found: list[str] = np.fromiter(texts, object).repeat(counts).tolist()
    return found


def _split(groups: Iterable[Terms]) -> list[str]:
    return text.split("\n") if (text := "\n".join(groups)) else []


def _can_head(terms: list[str]) -> list[bool]:
    """Whether each term can be a headword."""
    long = (term for term in terms if 4 * len(term) > _HEADWORD_BYTES)
    unfit = {term for term in long if len(term.lower().encode()) > _HEADWORD_BYTES}
    unfit.update(term for term in filter(SPECIAL.search, terms) if not item(term, (), ""))
    return [term not in unfit for term in terms]


def _with_capitals(mentions: list[Terms]) -> set[str]:
    """In lower case, the terms that are written with capitals somewhere."""
    terms = _split(set(filterfalse(str.islower, mentions)))
    return {lower for term in terms if (lower := term.lower()) != term}


def _other_spellings(mentions: list[Terms]) -> dict[str, str]:
    """The headwords that may differ from their keys, as `l’a` does: a key's first spelling wins."""
    terms = _split(filterfalse(str.isascii, mentions))
    keys = set(compress(found := keys_of(terms), map(ne, found, map(str.lower, terms))))
    spellings: dict[str, str] = {}
    if keys:
        terms = _split(mentions)
        terms = list(compress(terms, map(keys.__contains__, keys_of(terms))))
        for term in compress(terms, _can_head(terms)):
            spellings.setdefault(term_key(term), term.lower())
    return spellings


def _pos(pos: str | None) -> str:
    words = (pos or "").replace(",", " ").strip()
    return f"({words})" if words and is_inert(words) else "-"

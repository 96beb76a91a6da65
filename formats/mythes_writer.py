"""MyThes: writing the `.dat` file and its `.idx`.

The lines of an imported thesaurus stay as they were, in their order, unless an edit touched them.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import accumulate, chain
from operator import attrgetter, itemgetter

from nearword.formats import mythes
from nearword.formats.brackets import is_inert, labelled
from nearword.formats.labels import RELATION_OF, inverse
from nearword.formats.losses import losses
from nearword.formats.output import Output
from nearword.models.entries import Entry, Relation
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import keys_of, term_key

# libmythes reads into fixed buffers: 200 bytes for a line of the index, 16,384 for any other.
_HEADWORD_BYTES, _LINE_BYTES = 180, 16_000
_SPECIAL = re.compile(r"[|()\[\],=\ufeff]")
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
_LAST = 1 << 62
_content = attrgetter("kind", "terms", "targets", "relation", "pos", "labels", "note", "details")

_Line = tuple[int, str]  # The rank of its sense, and its text.
# The terms that a sense is about, the first entry that spoke of it, and its items. All its
# relations are gathered once, however many terms it has.
_Sense = tuple[tuple[str, ...], Entry, list[str]]


class _Thesaurus:
    def __init__(self, dictionary: Dictionary) -> None:
        self.blocks: dict[str, list[_Line]] = {}  # By headword, as the file will have it.
        self.headwords: dict[str, str] = {}  # By key: the one that a look-up finds.
        self.fields: dict[str | None, str] = {}  # How the imported files write a part of speech,
        self.marks = _MARKS  # and a relation.
        self.entries, self.unwritable = dictionary.entries, 0
        for source, (format, layout) in dictionary.layouts.items():
            if format in ("mythes", "oxt"):
                self._keep_lines(source, layout)
        self.kept = len(self.blocks)
        sides = chain(*(map(attrgetter(side), self.entries) for side in ("terms", "targets")))
        self.terms = dict.fromkeys(chain.from_iterable(sides))
        self.special = set(filter(_SPECIAL.search, self.terms))
        self.senses: dict[Hashable, _Sense] = {}
        self._gather()
        self._place()

    def _keep_lines(self, source: str, layout: str) -> None:
        """Take over each line whose entries all stand. The other entries remain to be written."""
        standing = {_content(entry) for entry in self.entries if entry.source == source}
        kept = set()
        for headword, lines in mythes.in_layout(layout):
            block = self.blocks.setdefault(headword, [])  # libmythes can't have a headword twice.
            if headword == headword.lower() or term_key(headword) not in self.headwords:
                self.headwords[term_key(headword)] = headword
            for rank, (text, entries) in enumerate(lines, len(block) + 1):
                if standing.issuperset(found := list(map(_content, entries))):
                    kept.update(found)
                    block.append((rank, text))
                if text and entries[0].pos not in self.fields:
                    first = text.partition("|")[0]
                    if mythes.is_plain_field(first):
                        self.fields[entries[0].pos] = first
        self.entries = [e for e in self.entries if e.source != source or _content(e) not in kept]
        if any(entry.family != "synonym" for entry in self.entries):
            words = Counter(re.findall(r" \(([^()|]{3,20})\)(?![^|\n])", layout)).most_common()
            own = {RELATION_OF.get(word.lower()): word for word, _ in reversed(words)}
            self.marks = {name: mark and own.get(name, mark) for name, mark in self.marks.items()}

    def _gather(self) -> None:
        """Synonyms come first in a line. Each end of a two-way relation shows the other."""
        others = [entry for entry in self.entries if entry.relation != "synonym"]
        for entry in chain((e for e in self.entries if e.relation == "synonym"), others):
            ref = entry.joins[0] if entry.joins else entry.ref
            self._add(entry, entry.terms, entry.targets or entry.terms, ref)
        two_way = {relation for relation in _MARKS if inverse(relation) == relation}
        others = [entry for entry in others if entry.relation in two_way]
        shown = {(a, b) for entry in others for a in entry.terms for b in entry.targets}
        for entry in others:
            heads: dict[tuple[str, ...], list[str]] = {}
            for target in entry.targets:
                terms = tuple([term for term in entry.terms if (target, term) not in shown])
                heads.setdefault(terms, []).append(target)
            for terms, targets in heads.items():
                self._add(entry, tuple(targets), terms, entry.joins and entry.joins[1])

    def _add(
        self, entry: Entry, heads: tuple[str, ...], terms: tuple[str, ...], ref: str | None
    ) -> None:
        mark = self.marks[entry.relation]
        labels = entry.details and {d.term: d.labels for d in entry.details if d.labels}
        if labels or entry.labels or not self.special.isdisjoint(terms):
            own = labels or {}
            items = [_item(term, entry.labels + own.get(term, ()), mark) for term in terms]
            self.unwritable += items.count("")
        else:
            items = [f"{term} ({mark})" for term in terms] if mark else list(terms)
        if ref is None and entry.targets:
            sense: Hashable = next((d.sense for d in entry.details if d.term == heads[0]), None)
        else:
            sense = ref or len(self.senses)  # A group is a sense by itself.
        if found := self.senses.get(place := (heads, sense, entry.pos, entry.source)):
            found[2].extend(items)
        else:
            self.senses[place] = heads, entry, items

    def _place(self) -> None:
        """Give each term of each sense its line."""
        blocks = self._blocks_of_terms()
        for heads, entry, items in self.senses.values():
            field = self.fields[pos] if (pos := entry.pos) in self.fields else _pos(pos)
            unique = dict.fromkeys(items)
            unique.pop("", None)
            joined = f"|{'|'.join(unique)}|"
            ranks = {detail.term: detail.sense for detail in entry.details} if entry.details else {}
            for head, own in zip(heads, items if not entry.targets else heads, strict=False):
                if not (found := blocks.get(head)):
                    self.unwritable += 1
                elif len(rest := joined.replace(f"|{own}|", "|", 1)) > 2:
                    # The line names its headword's spelling where that is in doubt.
                    start = f"{field}|{own}" if found[1] else field
                    found[0].append((ranks.get(head) or _LAST, start + rest[:-1]))
                elif not found[0]:
                    found[0].append((_LAST, ""))  # A term without a synonym has a headword.

    def _blocks_of_terms(self) -> dict[str, tuple[list[_Line], bool]]:
        """For each term that can be a headword: its block, and whether its lines must name it."""
        terms, found = list(self.terms), {}
        lowered = list(map(str.lower, terms))
        twins = {lower for lower, term in zip(lowered, terms, strict=True) if lower != term}
        for term, lower, key in zip(terms, lowered, keys_of(terms), strict=True):
            if 4 * len(lower) > _HEADWORD_BYTES and len(lower.encode()) > _HEADWORD_BYTES:
                continue
            if term not in self.special or _item(term, (), ""):
                headword = self.headwords.setdefault(key, lower)
                found[term] = (
                    self.blocks.setdefault(headword, []),
                    term != headword or term in twins,
                )
        return found


def thesaurus(dictionary: Dictionary) -> tuple[bytes, bytes, int, Counter[str]]:
    """The `.dat` and the `.idx`, the number of headwords, and what they leave out."""
    made = _Thesaurus(dictionary)
    headwords = list(made.blocks)
    headwords[made.kept :] = sorted(headwords[made.kept :])
    headwords = list(filter(made.blocks.get, headwords))
    parts = [b"UTF-8\n", *(_block(headword, made.blocks[headword]) for headword in headwords)]
    offsets = dict(zip(headwords, accumulate(map(len, parts)), strict=False))
    for headword, key in zip(headwords, keys_of(headwords), strict=True):
        if key != headword:  # LibreOffice looks for lower case, with the apostrophe as typed.
            offsets.setdefault(headword.lower(), offsets[headword])
            offsets.setdefault(key, offsets[headword])
    index = [f"{name}|{offsets[name]}" for name in sorted(offsets)]  # As their UTF-8 bytes sort.
    lost = losses(made.entries, "notes", "hidden spellings", "irregular forms", "frequencies")
    lost[_UNWRITABLE] = made.unwritable
    listing = "\n".join(["UTF-8", str(len(index)), *index, ""]).encode()
    return b"".join(parts), listing, len(headwords), lost


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    if output.path.suffix.lower() in (".gz", ".idx"):
        cause = "LibreOffice needs a plain .dat file, with its .idx beside it."
        raise FormatError(f"Can't write {output.path}: {cause}")
    data, index, written, lost = thesaurus(dictionary)
    with output.open() as file, output.open(output.path.with_suffix(".idx")) as index_file:
        file.write(data)
        index_file.write(index)
        file.flush()  # A full disk must show before either file is replaced.
    return output.report(written, lost)


def _block(headword: str, lines: list[_Line]) -> bytes:
    if len(lines) == 1 and 0 < len(lines[0][1]) < _LINE_BYTES // 4:  # Four blocks in five.
        return f"{headword}|1\n{lines[0][1]}\n".encode()
    ordered = sorted(dict.fromkeys(lines), key=itemgetter(0))
    texts = [part for _, text in ordered if text for part in _short(text)]
    return "\n".join([f"{headword}|{len(texts)}", *texts, ""]).encode()


def _short(line: str) -> Iterator[str] | tuple[str]:
    """The line, in several parts if it is too long for libmythes."""
    if 4 * len(line) <= _LINE_BYTES or len(line.encode()) <= _LINE_BYTES or line.count("|") < 3:
        return (line,)
    field, *items = line.split("|")
    halves = (items[: len(items) // 2], items[len(items) // 2 :])
    return chain.from_iterable(_short("|".join([field, *half])) for half in halves)


def _item(term: str, labels: tuple[str, ...], mark: str) -> str:
    """A term as a line has it. Empty if it would be read back as another."""
    unsafe = "|" in term or mythes.mended(term) != term or mythes.EQUALS.search(term)
    return "" if unsafe else labelled(term, labels, mark)


@lru_cache(1 << 10)
def _pos(pos: str | None) -> str:
    words = (pos or "").replace(",", " ").strip()
    return f"({words})" if words and is_inert(words) else "-"

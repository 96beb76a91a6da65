"""MyThes: writing the `.dat` file and its `.idx`.

The lines of an imported thesaurus stay as they were, in their order, unless an edit touched them.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter, itemgetter

from nearword.formats import mythes
from nearword.formats.brackets import is_inert, labelled
from nearword.formats.labels import RELATION_OF, inverse
from nearword.formats.losses import losses
from nearword.formats.output import Output
from nearword.models.entries import Entry, Relation
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import term_key

# libmythes reads into fixed buffers: 200 bytes for a line of the index, 16,384 for any other.
_HEADWORD_BYTES, _LINE_BYTES = 180, 16_000
_MARKS: dict[Relation, str] = {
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


@dataclass(slots=True)
class _Block:
    headword: str
    # Each sense's rank, the start of its line and its items. A kept line is all start.
    senses: dict[Hashable, tuple[int, str, list[str] | None]] = field(default_factory=dict)


class _Thesaurus:
    def __init__(self, dictionary: Dictionary) -> None:
        self.blocks: dict[str, _Block] = {}  # By headword, as the file will have it.
        self.by_key: dict[str, _Block] = {}  # The block that a look-up finds.
        self.lost: Counter[str] = Counter()
        self.fields: dict[str | None, str] = {}  # How the imported files write a part of speech,
        self.marks = _MARKS  # and a relation.
        self.entries = dictionary.entries
        for source, (format, layout) in dictionary.layouts.items():
            if format in ("mythes", "oxt"):
                self._keep_lines(source, layout)
        self.kept = len(self.blocks)
        terms = {term for entry in self.entries for term in entry.terms + entry.targets}
        self.capitalised = {term.lower() for term in terms if term != term.lower()} & terms
        for number, entry in enumerate(self.entries):
            if entry.family == "synonym":
                self._add(entry, entry.terms, entry.targets or entry.terms, number)
        others = [entry for entry in self.entries if entry.family != "synonym"]
        for entry in others:
            self._add(entry, entry.terms, entry.targets)
        self._mirror([entry for entry in others if inverse(entry.relation) == entry.relation])

    def _keep_lines(self, source: str, layout: str) -> None:
        """Take over each line whose entries all stand. The other entries remain to be written."""
        standing = {_content(entry) for entry in self.entries if entry.source == source}
        kept = set()
        for headword, lines in mythes.in_layout(layout):
            block = self.blocks.setdefault(headword, _Block(headword))
            if headword == headword.lower() or term_key(headword) not in self.by_key:
                self.by_key[term_key(headword)] = block
            start = len(block.senses)  # A file may have a headword twice, and libmythes can't.
            for rank, (text, entries) in enumerate(lines, start + 1):
                if standing.issuperset(found := list(map(_content, entries))):
                    kept.update(found)
                    block.senses[source, len(block.senses)] = rank, text, None
                if text and entries[0].pos not in self.fields:
                    first = text.partition("|")[0]
                    if mythes.is_plain_field(first):
                        self.fields[entries[0].pos] = first
        self.entries = [e for e in self.entries if e.source != source or _content(e) not in kept]
        if any(entry.family != "synonym" for entry in self.entries):
            words = Counter(re.findall(r" \(([^()|]{3,20})\)(?![^|\n])", layout)).most_common()
            own = {RELATION_OF.get(word.lower()): word for word, _ in reversed(words)}
            self.marks = {name: own.get(name, mark) for name, mark in self.marks.items()}

    def _mirror(self, entries: list[Entry]) -> None:
        """Let each end of an antonym or a similar pair show the other, unless it already does."""
        shown = {(a, b) for entry in entries for a in entry.terms for b in entry.targets}
        for entry in entries:
            for target in entry.targets:
                if terms := tuple(term for term in entry.terms if (target, term) not in shown):
                    self._add(entry, (target,), terms, side=1)

    def _add(
        self,
        entry: Entry,
        heads: tuple[str, ...],
        terms: tuple[str, ...],
        number: int | None = None,
        side: int = 0,
    ) -> None:
        details = {detail.term: detail for detail in entry.details}
        mark = self.marks.get(entry.relation, "")
        items = [
            _item(
                term, entry.labels + details[term].labels if term in details else entry.labels, mark
            )
            for term in terms
        ]
        self.lost[_UNWRITABLE] += items.count("")
        ref = entry.joins[side] if entry.joins else entry.ref
        alone = number if entry.kind == "group" else None  # A group is a sense by itself.
        for head in heads:
            key, lower = term_key(head), head.lower()
            if len(lower.encode()) > _HEADWORD_BYTES or not _item(head, (), ""):
                self.lost[_UNWRITABLE] += 1
                continue
            sense = details[head].sense if head in details and not side else None
            place = (head, entry.source, ref or alone, None if ref else sense, entry.pos)
            if not (block := self.by_key.get(key)):
                block = self.by_key[key] = self.blocks[lower] = _Block(lower)
            if place not in block.senses:
                start = self.fields.get(entry.pos, _pos(entry.pos))
                if head != block.headword or head in self.capitalised:
                    start += f"|{head}"  # A line says which spelling of its headword it is about.
                block.senses[place] = sense or _LAST, start, []
            found = block.senses[place][2]
            assert found is not None
            found += [
                item for item, term in zip(items, terms, strict=True) if item and term != head
            ]


def thesaurus(dictionary: Dictionary) -> tuple[bytes, bytes, int, Counter[str]]:
    """The `.dat` and the `.idx`, the number of headwords, and what they leave out."""
    made = _Thesaurus(dictionary)
    blocks = list(made.blocks.items())
    blocks[made.kept :] = sorted(blocks[made.kept :], key=itemgetter(0))
    parts, offset, offsets = [b"UTF-8\n"], 6, {}
    for headword, block in blocks:
        if not block.senses:
            continue
        lines = _lines(block)
        parts.append("\n".join([f"{headword}|{len(lines)}", *lines, ""]).encode())
        offsets[headword] = offset
        for other in (headword.lower(), term_key(headword)):  # As LibreOffice looks it up.
            offsets.setdefault(other, offset)
        offset += len(parts[-1])
    index = [f"{name}|{offsets[name]}" for name in sorted(offsets)]  # As their UTF-8 bytes sort.
    lost = losses(made.entries, "notes", "hidden spellings", "irregular forms", "frequencies")
    listing = "\n".join(["UTF-8", str(len(index)), *index, ""]).encode()
    return b"".join(parts), listing, len(parts) - 1, lost + made.lost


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


def _lines(block: _Block) -> list[str]:
    lines: list[str] = []
    for _, start, items in sorted(block.senses.values(), key=itemgetter(0)):
        if items is None:
            lines += [start] if start else []
        else:
            lines += (
                line for line in _split(start, list(dict.fromkeys(items))) if line not in lines
            )
    return lines


def _split(start: str, items: list[str]) -> Iterator[str]:
    """The line, in several parts if it is too long for libmythes; nothing if it has no items."""
    text = "|".join([start, *items])
    if 4 * len(text) > _LINE_BYTES and len(text.encode()) > _LINE_BYTES and items[1:]:
        yield from _split(start, items[: len(items) // 2])
        yield from _split(start, items[len(items) // 2 :])
    elif items:
        yield text


@lru_cache(1 << 18)
def _item(term: str, labels: tuple[str, ...], mark: str) -> str:
    """A term as a line has it. Empty if it would be read back as another."""
    unsafe = (
        "|" in term or mythes.mended(term) != term or ("=" in term and mythes.EQUALS.search(term))
    )
    return "" if unsafe else labelled(term, labels, mark)


@lru_cache(1 << 10)
def _pos(pos: str | None) -> str:
    words = (pos or "").replace(",", " ").strip()
    return f"({words})" if words and is_inert(words) else "-"

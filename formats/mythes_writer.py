"""MyThes: writing the `.dat` file and its `.idx`."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from nearword.formats.brackets import parse_item
from nearword.formats.labels import RELATION_OF, inverse
from nearword.formats.losses import losses
from nearword.formats.mythes import mended
from nearword.formats.output import Output
from nearword.models.entries import Entry, Relation
from nearword.models.errors import FormatError, InputError
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import term_key

# libmythes reads into fixed buffers: 200 bytes for a line of the index, 16,384 for any other.
_HEADWORD_BYTES, _LINE_BYTES = 180, 16_000
_SPECIAL = re.compile(r"[|()\[\]\ufeff]")
_MARKS: dict[Relation, str] = {
    "broader": "generic term",
    "narrower": "narrower term",
    "similar": "similar term",
    "see_also": "see also",
    "related": "related term",
    "antonym": "antonym",
}
_UNWRITABLE = "mentions of terms with a bar, brackets or too many letters"


@dataclass(slots=True)
class _Line:
    rank: int
    start: str  # The part of speech, then the headword's spelling if it has capitals.
    items: list[str]


class _Thesaurus:
    def __init__(self, entries: list[Entry]) -> None:
        self.blocks: dict[str, dict[Hashable, _Line]] = {}  # By headword, then by sense.
        self.lost: Counter[str] = Counter()
        for number, entry in enumerate(entries):
            if entry.family == "synonym":
                self._add(entry, entry.terms, entry.targets or entry.terms, entry.relation, number)
        others = [entry for entry in entries if entry.family != "synonym"]
        for entry in others:
            self._add(entry, entry.terms, entry.targets, entry.relation)
        self._mirror([entry for entry in others if inverse(entry.relation) == entry.relation])

    def _mirror(self, entries: list[Entry]) -> None:
        """Let each end of an antonym or a similar pair show the other, unless it already does."""
        shown = {
            (term_key(a), term_key(b))
            for entry in entries
            for a in entry.terms
            for b in entry.targets
        }
        for entry in entries:
            for target in entry.targets:
                key = term_key(target)
                if terms := tuple(t for t in entry.terms if (key, term_key(t)) not in shown):
                    self._add(entry, (target,), terms, entry.relation, side=1)

    def _add(
        self,
        entry: Entry,
        heads: tuple[str, ...],
        terms: tuple[str, ...],
        relation: Relation,
        number: int | None = None,
        side: int = 0,
    ) -> None:
        details = {term_key(detail.term): detail for detail in entry.details}
        if details or entry.labels or relation != "synonym" or _SPECIAL.search("".join(terms)):
            items = [
                _item(
                    term,
                    entry.labels + (d.labels if (d := details.get(term_key(term))) else ()),
                    relation,
                )
                for term in terms
            ]
        else:
            items = list(terms)
        keys = list(map(term_key, terms))
        ref = entry.joins[side] if entry.joins else entry.ref
        for head in heads:
            key = term_key(head)
            if len(key.encode()) > _HEADWORD_BYTES or not _item(key, (), "synonym"):
                self.lost[_UNWRITABLE] += 1
                continue
            sense = details[key].sense if key in details and not side else None
            alone = number if entry.kind == "group" else None  # A group is a sense by itself.
            place = (entry.source, ref or alone, None if ref else sense, entry.pos)
            block = self.blocks.setdefault(key, {})
            if place not in block:
                spelled = f"|{head}" if head != key and head.lower() == key else ""
                block[place] = _Line(sense or 1 << 62, _pos(entry.pos) + spelled, [])
            block[place].items += [i for i, k in zip(items, keys, strict=True) if i and k != key]
        self.lost[_UNWRITABLE] += items.count("")


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    path = output.path
    if path.suffix.lower() in (".gz", ".idx"):
        raise FormatError(
            f"Can't write {path}: LibreOffice needs a plain .dat file, with its .idx beside it."
        )
    thesaurus, index_path = _Thesaurus(dictionary.entries), path.with_suffix(".idx")
    index = [b"UTF-8\n%d\n" % len(thesaurus.blocks)]
    with output.open() as file, output.open(index_path) as index_file:
        offset = file.write(b"UTF-8\n")
        for headword, key in sorted((key.encode(), key) for key in thesaurus.blocks):
            senses = sorted(thesaurus.blocks[key].values(), key=lambda line: line.rank)
            lines = dict.fromkeys(text for line in senses for text in _encoded(line))
            index.append(b"%s|%d\n" % (headword, offset))
            offset += file.write(b"\n".join([b"%s|%d" % (headword, len(lines)), *lines, b""]))
        index_file.write(b"".join(index))
        file.flush()  # A full disk must show before either file is replaced.
    lost = losses(dictionary.entries, "notes", "hidden spellings", "irregular forms", "frequencies")
    return output.report(len(thesaurus.blocks), lost + thesaurus.lost)


def _encoded(line: _Line) -> Iterator[bytes]:
    """The line, in several parts if it is too long for libmythes; nothing if it has no items."""
    items = list(dict.fromkeys(line.items))
    text = "|".join([line.start, *items]).encode()
    if len(text) > _LINE_BYTES and len(items) > 1:
        for half in (items[: len(items) // 2], items[len(items) // 2 :]):
            yield from _encoded(_Line(line.rank, line.start, half))
    elif items:
        yield text


@lru_cache(1 << 17)
def _item(term: str, labels: tuple[str, ...], relation: Relation) -> str:
    """`term` with its labels and relation. Empty if it would be read back as another term."""
    mark = _MARKS.get(relation, "")
    brackets = (", ".join(filter(_is_inert, labels[:20])), mark)
    text = term + "".join(f" ({inside})" for inside in brackets if inside)
    if not _SPECIAL.search(term) and "," not in term:
        return text
    try:
        same = parse_item(mended(text))[:2] == (term, RELATION_OF.get(mark))
    except InputError:
        return ""
    return text if same and "|" not in term else ""


def _is_inert(label: str) -> bool:
    """Whether a label can stand in brackets without breaking the line or naming a relation."""
    parts = {" ".join(part.split()) for part in label.lower().split(",")}
    plain = label.isprintable() and len(label) < 100 and not _SPECIAL.search(label)
    return plain and parts.isdisjoint(RELATION_OF)


@lru_cache(1 << 10)
def _pos(pos: str | None) -> str:
    words = (pos or "").replace(",", " ").strip()
    return f"({words})" if words and _is_inert(words) else "-"

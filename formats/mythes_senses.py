"""MyThes: gathering a dictionary's entries into senses, each with the text of its items.

Entries come as records and are dropped once read. What stays is text, and tuples of text, which
Python's garbage collector soon stops visiting.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from nearword.formats import mythes
from nearword.formats.brackets import labelled
from nearword.formats.labels import inverse
from nearword.formats.losses import DETAILS
from nearword.formats.table import Records
from nearword.models.entries import FAMILY_OF_KIND, RELATIONS, Relation

LAST = 1 << 62  # The rank of a sense that has none.
SPECIAL = re.compile(r"[|()\[\],=\ufeff]")  # A term with one of these may not be writable.
_TWO_WAY = {relation for relation in RELATIONS if inverse(relation) == relation}
_LOST = ("hidden spellings", "irregular forms", "frequencies")

Terms = str  # One on each line. A large dictionary takes far less memory so than in tuples.
# The terms that a sense is about, its ref or rank, its part of speech and its source.
Sense = tuple[Terms, str | int | None, str | None, str | None]
_Details = Sequence[dict[str, Any]]
# What an entry says: of which terms, under which ref, and which terms it lists for them (None for
# a group, which lists its own); then its relation, part of speech, source, labels and details.
_Statement = tuple[
    Terms, str | None, Terms | None, Relation, str | None, str | None, Sequence[str], _Details
]


class Senses:
    """Synonyms come first in a sense. Each end of a two-way relation shows the other."""

    def __init__(self, records: Records, marks: Mapping[Relation, str]) -> None:
        self.items: dict[Sense, str] = {}  # As `|a|b|`.
        self.sizes: list[int] = []  # How many terms each sense is about.
        self.ranks: list[int] = []  # For each term of each sense, the rank of the sense.
        self.own_items: dict[int, str] = {}  # By their places there, those that may not be bare.
        self.mentions: list[Terms] = []  # The terms of each entry, and then the targets of each.
        self.lost: Counter[str] = Counter()
        self.unwritable = 0
        self._marks = marks
        self._add(self._statements(records))

    def _statements(self, records: Records) -> Iterator[_Statement]:
        """Those of synonyms, then the others, then the two-way ones from their far end."""
        others: list[_Statement] = []
        two_way: list[tuple[_Statement, str | None]] = []  # Each with the ref of its targets.
        all_targets: list[Terms] = []
        detail_fields: list[str] = []
        notes = 0
        for _, source, record in records:
            get, targets = record.get, None
            self.mentions.append(terms := "\n".join(record["terms"]))
            if "targets" in record:
                all_targets.append(targets := "\n".join(record["targets"]))
            if details := get("details", ()):
                detail_fields += set().union(*details)
            notes += "note" in record
            relation = get("relation") or FAMILY_OF_KIND[record["kind"]]
            ref, far = get("joins") or (get("ref"), None)
            said = terms, ref, targets, relation, get("pos"), source, get("labels", ()), details
            if relation == "synonym":
                yield said
            else:
                others.append(said)
                if relation in _TWO_WAY:
                    two_way.append((said, far))
        self.mentions += all_targets
        counts = Counter(detail_fields)
        self.lost.update({"notes": notes} | {name: counts[DETAILS[name]] for name in _LOST})
        yield from others
        yield from _mirrored(two_way)

    def _add(self, statements: Iterable[_Statement]) -> None:
        endings = {name: f" ({mark})|" if mark else "|" for name, mark in self._marks.items()}
        for heads, ref, targets, relation, pos, source, labels, details in statements:
            terms, ending, items = heads if targets is None else targets, endings[relation], None
            ranks, own_labels = {}, {}
            for detail in details:
                ranks[detail["term"]] = detail.get("sense", LAST)
                if "labels" in detail:
                    own_labels[detail["term"]] = detail["labels"]
            if labels or own_labels or not terms or SPECIAL.search(terms):
                items = [
                    item(term, (*labels, *own_labels.get(term, ())), self._marks[relation])
                    for term in terms.splitlines()
                ]
                self.unwritable += items.count("")
                text = _listed(items)
            else:
                text = ("|" + terms + "\n").replace("\n", ending)
            if ref:
                sense: Sense = heads, ref, pos, source
            elif targets is None:  # A group is a sense by itself.
                sense = heads, len(self.items), pos, source
            else:
                first = heads.partition("\n")[0]
                rank = next((d.get("sense") for d in details if d["term"] == first), None)
                sense = heads, rank, pos, source
            if (earlier := self.items.get(sense)) is None:
                self.items[sense] = text
                if items and targets is None:
                    self.own_items.update(enumerate(items, len(self.ranks)))
                self.sizes.append(len(each := heads.split("\n")))
                for head in each:
                    self.ranks.append(ranks.get(head, LAST))
            elif ending in earlier:  # Only items of one relation can repeat.
                self.items[sense] = _listed((earlier + text).split("|"))
            else:
                self.items[sense] = earlier + text[1:]


def _mirrored(two_way: list[tuple[_Statement, str | None]]) -> Iterator[_Statement]:
    """Statements that show the terms to each target, unless another entry does."""
    shown = {pair for said, _ in two_way for pair in product(*_sides(said))}
    for said, ref in two_way:
        terms, targets = _sides(said)
        sharing: dict[Terms, list[str]] = {}
        for target in targets:
            unseen = [term for term in terms if (target, term) not in shown]
            sharing.setdefault("\n".join(unseen), []).append(target)
        for shared, heads in sharing.items():
            yield "\n".join(heads), ref, shared, *said[3:]


def _sides(said: _Statement) -> tuple[list[str], list[str]]:
    return said[0].splitlines(), (said[2] or "").splitlines()


def item(term: str, labels: tuple[str, ...], mark: str) -> str:
    """A term as a line has it. Empty if it would be read back as another."""
    unsafe = "|" in term or mythes.mended(term) != term or mythes.EQUALS.search(term)
    return "" if unsafe else labelled(term, labels, mark)


def _listed(items: Iterable[str]) -> str:
    return "|".join(["", *dict.fromkeys(filter(None, items)), ""])

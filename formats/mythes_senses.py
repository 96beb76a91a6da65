"""MyThes: gathering a dictionary's entries into senses, each with the text of its items.

Entries come as records and are dropped once read. What stays is text, and tuples of text, which
Python's garbage collector soon stops visiting.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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
Sense = tuple[Terms, str | int, str | None, str | None]
# An entry's relation, part of speech, source, labels and details.
_Facts = tuple[Relation, str | None, str | None, Sequence[str], Sequence[dict[str, Any]]]
# An entry that is not of synonyms: its terms and their ref, its targets and theirs, and its facts.
_Relation = tuple[Terms, str | None, Terms, str | None, _Facts]


class Senses:
    """Synonyms come first in a sense. Each end of a two-way relation shows the other."""

    def __init__(self, records: Records, marks: Mapping[Relation, str]) -> None:
        self.items: dict[Sense, str] = {}  # As `|a|b|`.
        self.own_items: dict[Sense, list[str]] = {}  # Where they aren't a group's bare terms.
        self.ranks: list[int] = []  # For each term of each sense, the rank of the sense.
        self.mentions: list[Terms] = []  # The terms of each entry, and then the targets of each.
        self.lost: Counter[str] = Counter()
        self.unwritable = 0
        self._marks = marks
        self._endings = {name: f" ({mark})|" if mark else "|" for name, mark in marks.items()}
        relations = self._read(records)
        for terms, ref, targets, _, facts in relations:
            self._add(terms, ref, targets, facts)
        self._mirror([each for each in relations if each[4][0] in _TWO_WAY])

    def _read(self, records: Records) -> list[_Relation]:
        """Add the synonyms, and return the other entries."""
        relations: list[_Relation] = []
        all_targets: list[Terms] = []
        detail_fields: list[str] = []
        notes = 0
        for _, source, record in records:
            get = record.get
            self.mentions.append(terms := "\n".join(record["terms"]))
            relation = get("relation") or FAMILY_OF_KIND[record["kind"]]
            if details := get("details", ()):
                detail_fields += set().union(*details)
            facts = relation, get("pos"), source, get("labels", ()), details
            notes += "note" in record
            ref, other_ref = get("joins") or (get("ref"), None)
            if "targets" not in record:  # A group is a sense by itself.
                self._add(terms, ref or len(self.items), terms, facts, True)
                continue
            all_targets.append(targets := "\n".join(record["targets"]))
            if relation == "synonym":
                self._add(terms, ref, targets, facts)
            else:
                relations.append((terms, ref, targets, other_ref, facts))
        self.mentions += all_targets
        counts = Counter(detail_fields)
        self.lost.update({"notes": notes} | {name: counts[DETAILS[name]] for name in _LOST})
        return relations

    def _mirror(self, relations: list[_Relation]) -> None:
        """Show the terms to each target, unless another entry does."""
        shown: set[tuple[str, str]] = set()
        for terms, _, targets, _, _ in relations:
            shown.update(product(terms.split("\n"), targets.split("\n")))
        for terms, _, targets, ref, facts in relations:
            sharing: dict[Terms, list[str]] = {}
            for target in targets.split("\n"):
                unseen = [term for term in terms.split("\n") if (target, term) not in shown]
                sharing.setdefault("\n".join(unseen), []).append(target)
            for shared, heads in sharing.items():
                self._add("\n".join(heads), ref, shared, facts)

    def _add(
        self, heads: Terms, ref: str | int | None, terms: Terms, facts: _Facts, group: bool = False
    ) -> None:
        """Add `terms` to the items of a sense of `heads`."""
        relation, pos, source, labels, details = facts
        ending, items = self._endings[relation], None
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
            text = "|" + terms.replace("\n", ending) + ending
        if ref is None:
            ref = ranks.get(heads.partition("\n")[0], LAST)
        if (earlier := self.items.get(sense := (heads, ref, pos, source))) is None:
            self.items[sense] = text
            for head in heads.split("\n"):
                self.ranks.append(ranks.get(head, LAST))
            if group and items:
                self.own_items[sense] = items
        elif ending in earlier:  # Only items of one relation can repeat.
            self.items[sense] = _listed((earlier + text).split("|"))
        else:
            self.items[sense] = earlier + text[1:]


def item(term: str, labels: tuple[str, ...], mark: str) -> str:
    """A term as a line has it. Empty if it would be read back as another."""
    unsafe = "|" in term or mythes.mended(term) != term or mythes.EQUALS.search(term)
    return "" if unsafe else labelled(term, labels, mark)


def _listed(items: Iterable[str]) -> str:
    return "|".join(["", *dict.fromkeys(filter(None, items)), ""])

"""A term's senses as its entries give them, each with the terms that could stand in for it.

Entries come as records (`models.records`): a common word has hundreds, and making an `Entry` of
each would take longer than all the rest of a suggestion.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nearword.models.entries import Relation
from nearword.models.offence import offends
from nearword.models.terms import term_key

Record = dict[str, Any]

_CONVERSE: dict[Relation, Relation] = {"broader": "narrower", "narrower": "broader"}


class Tie(NamedTuple):
    """Terms in one relation to a sense."""

    relation: Relation
    terms: Sequence[str]
    record: Record  # What holds their labels and frequencies, unless `ref` names a group that does.
    ref: str | None = None


@dataclass(slots=True, eq=False)
class Sense:
    term: str  # As this entry spells it.
    pos: str | None
    detail: Record = field(default_factory=dict)
    labels: Sequence[str] = ()
    note: str | None = None
    spelled: bool = True  # False for a headword in lower case, which a format may have forced.
    edited: bool = False  # The user said this.
    stray: bool = False  # It only gathers other headwords that list the term.
    ties: list[Tie] = field(default_factory=list)

    @property
    def offensive(self) -> bool:
        return bool(self.labels) and offends(self.labels)


def senses_of(key: str, records: Iterable[tuple[bool, Record]]) -> list[Sense]:
    """From the entries that mention a term, each with whether it is the user's own."""
    senses: dict[object, Sense] = {}
    joining, loose = [], []
    for edited, record in records:
        kind = record["kind"]
        if kind == "related" and "joins" in record:
            joining.append(record)
        else:
            loose.append((edited, record))

    for number, (edited, record) in enumerate(loose):
        kind, terms, pos = record["kind"], record["terms"], record.get("pos")
        relation: Relation = record.get("relation", "synonym")
        targets: Sequence[str] = record.get("targets") or terms
        term = _spelled(key, terms)
        heads = term is not None
        if kind == "antonym":  # It offers nothing, but may be all that makes the word a term.
            term = term or _spelled(key, targets) or key
            senses.setdefault((pos, term, False), Sense(term, pos, stray=True))
            continue
        if term is None:
            term = _spelled(key, targets) or key
            # A rule is one way, but its targets are still terms with a sense.
            relation, targets = _converse(relation), terms if kind != "rule" else ()
        detail = detail_of(record, key)
        labels = (*record.get("labels", ()), *detail.get("labels", ()))
        stray = not edited and (not heads or (kind == "related" and "sense" not in detail))
        name: object = number
        if stray:
            name = (pos, term, bool(labels) and offends(labels))
        elif kind == "group":
            name = record.get("ref", number)
            name = number if name in senses else name
        elif "sense" in detail:  # The lists and related terms of one line of a thesaurus.
            name = (pos, detail["sense"])
        if name not in senses:
            spelled = kind == "group" or edited or not term.islower()
            senses[name] = Sense(
                term, pos, detail, labels, record.get("note"), spelled, edited, stray
            )
        senses[name].ties.append(Tie(relation, targets, record))

    for record in joining:
        one, other = record["joins"]
        relation = record["relation"]
        if one in senses:
            senses[one].ties.append(Tie(relation, record["targets"], record, other))
        if other in senses:
            senses[other].ties.append(Tie(_converse(relation), record["terms"], record, one))
    return list(senses.values())


def detail_of(record: Record, key: str) -> Record:
    for detail in record.get("details", ()):
        if term_key(detail["term"]) == key:
            return detail  # type: ignore[no-any-return]
    return {}


def _converse(relation: Relation) -> Relation:
    return _CONVERSE.get(relation, relation)


def _spelled(key: str, terms: Sequence[str]) -> str | None:
    return key if key in terms else next((term for term in terms if term_key(term) == key), None)

"""What a search for one term should also find."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nearword.engine.space.profiles import ANTONYM, CODE_OF_RELATION
from nearword.engine.synonyms.senses import Record, StatedSense, Tie, detail_of, senses_of
from nearword.models.entries import FULL_STRENGTH, PARTS_OF_SPEECH, Relation
from nearword.models.offence import offends
from nearword.models.terms import keys_of, term_key

WEIGHTS: dict[Relation, float] = {
    "synonym": 1.0,
    "similar": 0.5,
    "narrower": 0.5,
    "see_also": 0.4,
    "related": 0.4,
    "broader": 0.2,
}
_USUAL = 0.6  # A sense is usual if it has this much of the share of the first.
_MOST = 10  # Synonyms from a dictionary, and as many related terms: it may have hundreds.

Choice = tuple[str, Relation, float]  # A key, what it is to the term, and its weight.


class Linked(NamedTuple):
    """What a store holds on a term."""

    key: str
    term: str
    records: Sequence[Record]  # The entries that mention its key.
    links: Mapping[str, tuple[str, int]]  # By key: the spelling, and the code of the relation.


class Alternatives(NamedTuple):
    weights: dict[str, float]  # By spelling, in the dictionary's order.
    replaced: bool  # A rule takes the term itself out of the search.
    target_only: bool  # The term is only on the right of rules, where a search engine never looks.


def alternatives(found: Linked, *, senses: bool, offensive: bool) -> Alternatives:
    """Rules and edits count as written. A dictionary counts in the usual senses, if in any."""
    key, links = found.key, found.links
    choices: list[Choice] = []
    unfit: set[str] = set()
    stated, kept, ruled = [], False, False
    for record in found.records:
        if "cased" in record and record["kind"] != "rule":
            stated.append(record)
            continue
        if not offensive and ("labels" in record or "details" in record):
            unfit |= _offending(record)
        if record.get("strengths") == [0, 0]:  # It only labels a word.
            continue
        said = _as_written(record, key)
        if record["kind"] != "rule":
            kept |= record["kind"] != "related" and any(other in links for other, _, _ in said)
        elif said:
            ruled = True
            kept |= any(other == key for other, _, _ in said)
        choices += said
    own = len(choices)
    if stated and senses:
        usual = dict.fromkeys(_in_usual_senses(found.term, stated, offensive))
        standing = [choice for choice in usual if choice[0] in links and choice[0] != key]
        choices += [choice for choice in standing if choice[1] == "synonym"][:_MOST]
        choices += [choice for choice in standing if choice[1] != "synonym"][:_MOST]
    weights: dict[str, float] = {}
    replaced = False
    for at, (other, relation, weight) in enumerate(choices):
        spelled, code = links[other] if other in links and other not in unfit else ("", ANTONYM)
        if ANTONYM < code <= CODE_OF_RELATION[relation] and weight > weights.get(spelled, 0):
            weights[spelled] = weight
            replaced |= ruled and not kept and at < own and relation == "synonym"
    only_rules = all(record["kind"] == "rule" for record in found.records)
    return Alternatives(weights, replaced, only_rules and not ruled)


def _usual(senses: Sequence[StatedSense]) -> list[StatedSense]:
    """Of senses in their usual order, those that a bare word is likely to have."""
    own = [sense for sense in senses if not sense.stray]
    return [sense for sense in own if sense.share >= _USUAL * own[0].share]


def is_usual_there(tie: Tie, term: str) -> bool:
    """Whether one of a tie's terms mostly means that: `auto` is a car, but `machine` isn't."""
    if tie.record["kind"] != "group":
        return True
    detail = detail_of(tie.record, term)
    return bool(detail.get("sense", 1) <= 1 + (detail.get("frequency", 0) > 1))


def _offending(record: Record) -> set[str]:
    """The keys that an entry labels as offensive."""
    if offends(record.get("labels", ())):
        return {*keys_of(record["terms"] + record.get("targets", []))}
    return {term_key(d["term"]) for d in record.get("details", ()) if offends(d.get("labels", ()))}


def _as_written(record: Record, key: str) -> list[Choice]:
    kind, terms = record["kind"], record["terms"]
    texts, size = terms + record.get("targets", []), len(terms)
    keys, relation = keys_of(texts), record.get("relation", "synonym")
    if kind == "group":
        places = range(size)
    elif key in keys[:size]:
        places = range(size, len(keys))
    else:
        places = range(0 if kind == "rule" else size)
        relation = {"broader": "narrower", "narrower": "broader"}.get(relation, relation)
    weight, strengths = WEIGHTS[relation], record.get("strengths")
    return [
        (keys[at], relation, round(strengths[at] / FULL_STRENGTH, 3) if strengths else weight)
        for at in places
    ]


def _in_usual_senses(term: str, records: list[Record], offensive: bool) -> list[Choice]:
    """Synonyms in the dictionary's order, then related terms by their strength."""
    mine = [(False, record) for record in records if not _is_a_twins(record, term)]
    synonyms, related = [], []
    for sense in _usual(senses_of(term, mine)):
        if (sense.offensive and not offensive) or not _is_open_class(sense.pos):
            continue
        for tie in sense.ties:
            for at, other in enumerate(tie.terms):
                if is_usual_there(tie, other) and (offensive or not offends(tie.labels(other))):
                    choice = term_key(other), tie.relation, WEIGHTS[tie.relation]
                    if tie.relation == "synonym":
                        synonyms.append(choice)
                    else:
                        related.append((tie.strength(at), choice))
    related.sort(key=lambda each: -each[0])
    return synonyms + [choice for _, choice in related]


def _is_a_twins(record: Record, term: str) -> bool:
    """Whether a dictionary's entry is about the same key in other capitals: `Polish`, `polish`."""
    return term not in record["terms"] and term not in record.get("targets", ())


def _is_open_class(pos: str | None) -> bool:
    return pos is None or all(part in PARTS_OF_SPEECH for part in pos.split(","))

"""Which sense a sentence means, and which terms stand in best for it.

    score(candidate) = sum over senses of  P(sense | sentence) * closeness * usualness

`P(sense | sentence)` goes by how often the word has the sense, how well its part of speech fits
between the next-door words, and how much the rest of the sentence shares with it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from nearword.engine.writing.inflection import Form
from nearword.engine.writing.offence import offends
from nearword.engine.writing.senses import Record, Sense, Tie
from nearword.models.entries import Relation
from nearword.models.terms import term_key

CLOSENESS: dict[Relation, float] = {
    "synonym": 1.0,
    "similar": 0.3,
    "broader": 0.3,
    "related": 0.3,
    "see_also": 0.3,
    "narrower": 0.05,
}
P = dict(stray=0.1, ctx=2.0, g=1.0, a=0.5, b=0.0, d=0.0, phrase=0.5, n=0.5, sh=0.3, eps=1.0)


class Reading(NamedTuple):
    """One way to take the word in the text: as this sense of this term, in these forms."""

    key: str
    sense: Sense
    pos: str | None
    forms: tuple[Form, ...]
    weight: float


class Usage(NamedTuple):
    """What the store knows of a candidate, beyond the entries at hand."""

    term: str
    relation: Relation  # The one that stands, after the user's edits.
    cliques: int  # How many it shares with the word.
    senses: int
    frequency: int


@dataclass(slots=True)
class Candidate:
    """A term, with the reading and the tie that speak for it most."""

    term: str
    key: str
    reading: Reading
    relation: Relation
    labels: Sequence[str]
    best: float
    score: float


def priors(senses: Sequence[Sense]) -> list[float]:
    """How usual each sense is: its count in a corpus, plus a share that falls with its rank."""
    first: dict[str | None, int] = {}  # Some thesauri number on across the parts of speech.
    for sense in senses:
        if rank := sense.detail.get("sense"):
            first[sense.pos] = min(rank, first.get(sense.pos, rank))
    weights = []
    for sense in senses:
        detail = sense.detail
        rank = detail["sense"] - first[sense.pos] + 1 if "sense" in detail else 1
        weights.append(
            P["stray"] if sense.stray else (detail.get("frequency", 0) + 1 / rank) ** P["g"]
        )
    # The user added a synonym in order to see it.
    most = max(weights, default=0)
    return [most if sense.edited else weight for sense, weight in zip(senses, weights, strict=True)]


def supported(readings: Iterable[Reading], evidence: Mapping[str, float]) -> list[Reading]:
    """The readings, likeliest first, given the terms and words that the sentence points to."""
    weighed = []
    for reading in readings:
        if evidence and not reading.sense.stray:
            terms = [term for tie in reading.sense.ties for term in tie.terms]
            words = f"{' '.join(terms)} {reading.sense.note or ''}".lower().split()
            support = sum([evidence[word] for word in evidence.keys() & {*terms, *words}])
            reading = reading._replace(weight=reading.weight * (1 + P["ctx"] * support))
        weighed.append(reading)
    return sorted(weighed, key=lambda reading: -reading.weight)


def strongest(readings: Iterable[Reading], groups: int) -> list[tuple[Reading, Tie]]:
    """The ties worth a closer look: all that cost no further read, and so many of the rest."""
    near, far = [], []
    for reading in readings:
        for tie in reading.sense.ties:
            if tie.ref is None:
                near.append((reading, tie))
            else:
                far.append((-reading.weight * CLOSENESS[tie.relation], len(far), reading, tie))
    far.sort()
    return near + [(reading, tie) for _, _, reading, tie in far[:groups]]


def ranked(
    ties: Iterable[tuple[Reading, Tie]],
    groups: Mapping[str, Record],
    usages: Mapping[str, Mapping[str, Usage]],
    offensive: bool,
) -> list[Candidate]:
    """Best first. `usages` has, for each reading's key, the terms that it is still linked to."""
    candidates: dict[str, Candidate] = {}
    barred = set()
    for reading, (relation, terms, record, ref) in ties:
        record = groups.get(ref, record) if ref else record
        linked, shared = usages[reading.key], record.get("labels", ())
        details = {each["term"]: each for each in record.get("details", ())}
        weight = reading.weight * CLOSENESS[relation]
        for term in terms:
            key = term_key(term)
            if (usage := linked.get(key)) is None:
                continue
            detail = details.get(term, _NO_DETAIL)
            labels = (*shared, *detail["labels"]) if "labels" in detail else shared
            removed = relation == "synonym" and usage.relation != "synonym"
            if removed or (labels and not offensive and offends(labels)):
                barred.add(key)
                continue
            if reading.sense.stray:
                term = usage.term  # Some formats force headwords into lower case.
            score = weight * (_EDITED if reading.sense.edited else _usualness(key, detail, usage))
            if (known := candidates.get(key)) is None or score > known.best:
                total = score + known.score if known else score
                candidates[key] = Candidate(term, key, reading, relation, labels, score, total)
            else:
                known.score += score
    return [each for key, each in candidates.items() if key not in barred]


_NO_DETAIL: Record = {}
_EDITED = 10.0


def _usualness(key: str, detail: Record, usage: Usage) -> float:
    return (
        (P["eps"] + detail.get("frequency", 0)) ** P["a"]
        * log(3 + usage.frequency) ** P["b"]
        * (usage.senses or 1) ** P["d"]
        * usage.cliques ** P["n"]
        * (P["phrase"] if " " in key else 1)
    )

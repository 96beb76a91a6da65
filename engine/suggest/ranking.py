"""Which sense a sentence means, and which terms stand in best for it.

    score(candidate) = sum over senses of  weight(sense) * closeness * usualness

A sense's weight goes by how often the word has it, how well its part of speech fits between the
next-door words, and how much the rest of the sentence shares with it. Closeness goes by the
relation. Usualness goes by how often the candidate is used, in that sense and at all, and by how
many cliques it shares with the word, which is all that a dictionary without counts can say.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt
from typing import NamedTuple

from nearword.engine.suggest.inflection import Form
from nearword.engine.suggest.senses import Record, Sense, Tie
from nearword.models.entries import INTRANSITIVE, Relation
from nearword.models.offence import offends
from nearword.models.terms import term_key

CLOSENESS: dict[Relation, float] = {
    "synonym": 1.0,
    "similar": 0.3,
    "broader": 0.3,
    "related": 0.3,
    "see_also": 0.3,
    "narrower": 0.05,
}
_SUPPORT = 4.0  # A sense that holds a word of the sentence gains so many times its weight.
_PHRASE = 0.5  # Writers would rather have one word.
_MARKED = 0.5  # For a term with a label: slang, dated, regional and so on.
_NEUTRAL = frozenset(("Hauptform", "plural", "fig.", INTRANSITIVE))
_UNGRAMMATICAL = (
    0.05  # For an intransitive verb before an object. `ran the whole day` is why not 0.
)
_STRAY = 0.1  # For headwords that list the word, against those that it lists itself.
_IMPLAUSIBLE = 0.15  # A part of speech with less than this of the likeliest's weight is dropped.
_EDITED = 50.0  # For the user's own synonyms, which have no counts and were added to be seen.
_LUMPED = 15  # A longer list is taken to mix senses, so that the sentence picks among its terms.

# A linked term's spelling, its relation, the cliques that it shares and its frequency.
Link = tuple[str, Relation | None, int, int]


class Reading(NamedTuple):
    """One way to take the word in the text: as this sense of this term, in these forms."""

    key: str
    sense: Sense
    pos: str | None
    forms: tuple[Form, ...]
    weight: float
    has_object: bool = False


class Facts(NamedTuple):
    groups: Mapping[str, Record]  # By ref.
    links: Mapping[str, Mapping[str, Link]]  # For each reading's key, the links that stand.
    offensive: bool  # Whether offensive terms are wanted.


@dataclass(slots=True)
class Candidate:
    term: str
    key: str
    reading: Reading
    relation: Relation
    labels: Sequence[str]
    score: float


def priors(senses: Sequence[Sense]) -> list[float]:
    """How usual each sense is: its count in a corpus, plus a share that falls with its rank."""
    first: dict[str | None, int] = {}  # Some thesauri number on across the parts of speech.
    for sense in senses:
        rank: int = sense.detail.get("sense", 0)
        if rank:
            first[sense.pos] = min(rank, first.get(sense.pos, rank))
    weights = []
    for sense in senses:
        detail = sense.detail
        rank = detail["sense"] - first[sense.pos] + 1 if detail.get("sense") else 1
        weights.append(_STRAY if sense.stray else max(detail.get("frequency", 0), 0) + 1 / rank)
    most = max(weights, default=0)
    return [most if sense.edited else weight for sense, weight in zip(senses, weights, strict=True)]


def evidence(shared: Iterable[tuple[str, int]]) -> dict[str, float]:
    """How much the sentence points to each term. A word with many links says less of each."""
    found: dict[str, float] = {}
    for key, links in shared:
        found[key] = found.get(key, 0) + 1 / sqrt(links)
    return found


def supported(readings: Iterable[Reading], evidence: Mapping[str, float]) -> list[Reading]:
    """The readings, likeliest first, given the terms and words that the sentence points to."""
    weighed, signs = [], set(evidence)
    for key, sense, pos, forms, weight, has_object in readings:
        if has_object and INTRANSITIVE in sense.labels:
            weight *= _UNGRAMMATICAL
        if signs and not sense.stray:
            terms = [term for tie in sense.ties for term in tie.terms]
            words = f"{' '.join(terms)} {sense.note or ''}".lower().split()
            if hits := signs.intersection(words + terms):
                # The strongest sign alone, or a large sense would win by its size.
                weight *= 1 + _SUPPORT * max([evidence[hit] for hit in hits])
        weighed.append(Reading(key, sense, pos, forms, weight, has_object))
    return sorted(weighed, key=lambda reading: -reading.weight)


def plausible(readings: Sequence[Reading]) -> list[Reading]:
    totals: defaultdict[object, float] = defaultdict(float)
    for reading in readings:
        totals[reading.key, reading.pos] += reading.weight
    least = _IMPLAUSIBLE * max(totals.values())
    return [reading for reading in readings if totals[reading.key, reading.pos] >= least]


def strongest(readings: Iterable[Reading], k: int) -> list[tuple[Reading, Tie]]:
    """The ties that could give one of k results: each related group costs a read."""
    near: list[tuple[Reading, Tie]] = []
    far: list[tuple[float, int, Reading, Tie]] = []
    for reading in readings:
        for tie in reading.sense.ties:
            if tie.ref is None:
                near.append((reading, tie))
            else:
                far.append((-reading.weight * CLOSENESS[tie.relation], len(far), reading, tie))
    far.sort()
    # A head adjective has dozens of equally close groups, and `huge` may be in the last.
    level = [each for each in far[k : 5 * k] if each[0] == far[k - 1][0]]
    chosen = far[:k] + [each for each in level if each[3].relation != "narrower"]
    return near + [(reading, tie) for _, _, reading, tie in chosen]


def offers(ties: Iterable[tuple[Reading, Tie]], facts: Facts) -> list[Candidate]:
    """Each term of each tie, less those that the user removed or that one of the ties warns of."""
    found, barred = [], set()
    for reading, (relation, terms, record, ref) in ties:
        record = facts.groups.get(ref, record) if ref else record
        links, common, sense = facts.links[reading.key], record.get("labels", ()), reading.sense
        details = {term_key(each["term"]): each for each in record.get("details", ())}
        weight = reading.weight * CLOSENESS[relation] * (_EDITED if sense.edited else 1)
        if ref and reading.has_object and INTRANSITIVE in common:
            weight *= _UNGRAMMATICAL
        for term in terms:
            if (link := links.get(key := term_key(term))) is None:
                continue
            spelling, standing, cliques, frequency = link
            labels, uses = common, 1
            if detail := details.get(key):
                labels = (*common, *detail["labels"]) if "labels" in detail else common
                uses += max(detail.get("frequency", 0), 0)
            removed = relation == "synonym" and standing != "synonym"
            if removed or (labels and not facts.offensive and offends(labels)):
                barred.add(key)
                continue
            usualness = sqrt(uses * cliques * log(3 + max(frequency, 0))) * (
                _PHRASE if " " in key else 1
            )
            if labels and not _NEUTRAL.issuperset(labels):
                usualness *= _MARKED
            score = weight * usualness
            term = spelling if sense.stray else term  # Some formats lower their headwords' case.
            found.append(Candidate(term, key, reading, relation, labels, score))
    return [each for each in found if each.key not in barred] if barred else found


def ranked(
    ties: Iterable[tuple[Reading, Tie]], facts: Facts, evidence: Mapping[str, float]
) -> list[Candidate]:
    """Each term once, with the sum of its scores and the reading that gave it most."""
    best: dict[str, Candidate] = {}
    for each in sorted(offers(ties, facts), key=lambda each: -each.score):
        if each.key in best:
            best[each.key].score += each.score
        else:
            best[each.key] = each
    for key in evidence.keys() & best.keys():
        if len(best[key].reading.sense.ties[0].terms) > _LUMPED:
            best[key].score *= 1 + _SUPPORT * evidence[key]
    return list(best.values())

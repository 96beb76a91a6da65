"""How strongly a wordnet's entries tie their terms, from its own sense ranks and counts.

    share(term, sense) = (count + 2 / rank) / the sum of that over the term's senses
    weight(term, sense) = share ** 0.4 * usage(term)

A pair is as strong as the product of its two weights and a factor for its relation. The constants
were chosen on CoInCo's development data (docs/synonyms.md).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import log, sqrt

from nearword.models import limits
from nearword.models.entries import FULL_STRENGTH, Detail, Entry, Relation
from nearword.models.offence import offends

_FACTORS: dict[Relation, float] = {
    "synonym": 0.8,
    "similar": 0.5,
    "see_also": 0.6,
    "broader": 0.4,
    "narrower": 0.4,
    "related": 0.5,
    "antonym": 1.0,
}
_CROWDING = -0.1  # A group with many relations says a little less by each.
_OFFENSIVE = 0.02  # So that a word's slur sense doesn't pull its other senses towards slurs.
_NO_DETAIL = Detail("")

# For each group's ref, the weights of its terms in that sense.
Weights = dict[str, tuple[float, ...]]


def usage(count: int) -> float:
    """A term's weight by how often it was seen: 0.5 for never, 1 for 17 times, 2 for 2,000."""
    return float((log(3 + max(count, 0)) / 3) ** 0.75)


def with_strengths(entries: Sequence[Entry]) -> list[Entry]:
    """Give a wordnet's new entries their `strengths`, unless it ranks and counts nothing."""
    groups = {entry.ref: entry for entry in entries if entry.kind == "group" and entry.ref}
    if not any(d.sense or d.frequency for group in groups.values() for d in group.details):
        return list(entries)
    weights = sense_weights(groups)
    relations = Counter(ref for entry in entries for ref in entry.joins or ())
    single = {
        term
        for entry in entries
        if entry.targets and not entry.joins
        for term in entry.terms + entry.targets
    }
    ranked = {
        (term, group.pos, detail.sense): weight
        for ref, group in groups.items()
        if not single.isdisjoint(group.terms)
        for (term, detail), weight in zip(_members(group), weights[ref], strict=True)
    }
    for entry in entries:
        factor = _FACTORS.get(entry.relation, 1.0)
        if entry.kind == "group" and entry.ref:
            own = weights[entry.ref]
        elif entry.joins:
            start, end = entry.joins
            factor *= (relations[start] * relations[end]) ** _CROWDING
            own = weights[start] + weights[end]
            if len(own) != len(entry.terms) + len(entry.targets):  # A word of both is there once.
                places = map(groups[end].terms.index, entry.targets)
                own = weights[start] + tuple(weights[end][place] for place in places)
        elif entry.targets:  # A relation of single words, whose details name their senses.
            own = tuple(ranked.get((t, entry.pos, d.sense), usage(0)) for t, d in _members(entry))
        else:
            continue
        scale, most = FULL_STRENGTH * sqrt(factor), limits.STRENGTH
        numbers = [n if (n := int(scale * w) + 1) < most else most for w in own]
        entry.strengths = tuple(numbers)  # A copy would double the time.
    return list(entries)


def sense_weights(groups: dict[str, Entry]) -> Weights:
    counts: dict[str, int] = {}
    totals: defaultdict[str, float] = defaultdict(float)
    terms: list[str] = []  # Those of all the groups, one after another.
    amounts: list[float] = []
    for group in groups.values():
        details = {detail.term: detail for detail in group.details} if group.details else {}
        terms += group.terms
        for term in group.terms:
            amount, labels = 2.0, group.labels
            if detail := details.get(term):
                amount, labels = 2 / max(detail.sense or 1, 1), labels + detail.labels
                if (count := detail.frequency or 0) > 0:
                    amount += count
                    counts[term] = counts.get(term, 0) + count
            if labels and offends(labels):
                amount *= _OFFENSIVE
            amounts.append(amount)
            totals[term] += amount
    usages, unseen = {term: usage(n) for term, n in counts.items()}, usage(0) if counts else 1.0
    weights = (
        (amount / totals[term]) ** 0.4 * usages.get(term, unseen)
        for term, amount in zip(terms, amounts, strict=True)
    )
    return {ref: tuple(islice(weights, len(group.terms))) for ref, group in groups.items()}


def _members(entry: Entry) -> Iterator[tuple[str, Detail]]:
    details = {detail.term: detail for detail in entry.details}
    return ((term, details.get(term, _NO_DETAIL)) for term in entry.terms + entry.targets)

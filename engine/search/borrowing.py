"""Synonyms from another dictionary, in the sense that one's own group of terms suggests."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import log1p
from typing import NamedTuple

from numpy import uint32
from numpy.typing import NDArray

from nearword.engine.search.alternatives import is_usual_there
from nearword.engine.synonyms.senses import StatedSense, is_marked
from nearword.models.search import abbreviates

_PRIOR = 0.02  # What a sense has for it without any support, which goes up to 1.
_GUESS = 0.5  # The confidence in a term's only sense, where nothing else speaks for it.
_DISPUTED = 0.4  # The same where other terms of the group are known, and mean something else.
_LEAST = 0.03  # A synonym that scores less is of some other sense.
_KIND_OF = 0.5  # One's own broader term, beside a synonym: `sofa` for `settee`.
_VERB = 0.25  # People search for things more than for actions.
_FADING = 0.7  # Each further synonym for one group counts for less, so that none fills the list.


class Reading(NamedTuple):
    """One sense of a term in the other dictionary. Terms are given by their keys."""

    id: int  # The term's.
    share: float  # Of the term's uses.
    synonyms: Mapping[str, tuple[int, float]]  # The id, and how safe a synonym it is, up to 1.
    related: frozenset[str]
    broader: Mapping[str, tuple[int, float]]


class Offer(NamedTuple):
    term: str
    synonym: str
    score: float
    shared: int  # How many terms of the group have this synonym.
    ids: tuple[int, int]  # In the other dictionary.


def readings_of(
    id: int, senses: Sequence[StatedSense], counts: NDArray[uint32], offensive: bool
) -> list[Reading]:
    """A synonym is safe if it is a plain, common word that mostly has this sense."""
    found = []
    for sense in senses:
        if (links := sense.links) is None or (sense.offensive and not offensive):
            continue
        synonyms: dict[str, tuple[int, float]] = {}
        broader: dict[str, tuple[int, float]] = {}
        related = set()
        for tie in sense.ties:
            for at, place in links.standing(tie):
                key, other, term = links.keys_in_order[place], links.ids[place], tie.terms[at]
                if tie.relation != "synonym":
                    related.add(key)
                if tie.relation in ("synonym", "broader"):
                    rare = 0.35 if " " in key else 0.5
                    safety = rare + (1 - rare) * min(1, log1p(counts[other]) / 2)
                    safety *= 1 if is_usual_there(tie, term) else 0.35
                    safety *= 0.5 if is_marked(tie.labels(term)) else 1
                    (synonyms if tie.relation == "synonym" else broader)[key] = other, safety
        share = sense.share * (_VERB if sense.pos == "verb" else 1)
        found.append(Reading(id, share, synonyms, frozenset(related), broader))
    return found


def for_group(readings: Mapping[str, Sequence[Reading]]) -> Iterator[Offer]:
    """The synonyms that a group lacks. Each of its terms comes with its senses, if it has any.

    A sense counts by its usage, and far more if it holds or borders another term of the group.
    """
    known = {
        term: senses
        for term, senses in readings.items()
        # `hot` beside `hotel` is no word of the dictionary, while `tv` beside `television` is.
        if any(not readings.keys().isdisjoint(sense.synonyms) for sense in senses)
        or (senses and not any(abbreviates(term, other) for other in readings))
    }
    votes: dict[str, dict[str, Offer]] = {}
    for term, senses in known.items():
        for sense, confidence in zip(senses, _confidences(term, known), strict=True):
            for synonym, (id, safety) in sense.synonyms.items():
                offer = Offer(term, synonym, confidence * safety, 1, (sense.id, id))
                voters = votes.setdefault(synonym, {})
                voters[term] = max(voters.get(term, offer), offer)
    best = (
        max(voters.values(), key=lambda offer: offer.score)._replace(shared=len(voters))
        for synonym, voters in votes.items()
        if synonym not in readings
    )
    return _fading(best, readings)


def for_word(
    word: str, senses: Sequence[Reading], own: Collection[str], weight: float
) -> Iterator[Offer]:
    """Synonyms for a word that one's dictionary lacks. Those among one's `own` terms are best."""
    offers: dict[str, Offer] = {}
    usual = max((sense.share for sense in senses), default=1)
    for sense in senses:
        kinds = {key: (id, _KIND_OF * n) for key, (id, n) in sense.broader.items() if key in own}
        for synonym, (id, safety) in (kinds | {**sense.synonyms}).items():
            score = safety * _GUESS * sense.share
            if synonym in own:  # One's own term is as good as a group that supports the sense.
                score = safety**0.5 * sense.share / usual
            offer = Offer(word, synonym, weight * score, int(synonym in own), (sense.id, id))
            offers[synonym] = max(offers.get(synonym, offer), offer)
    return _fading(offers.values(), {word})


def _fading(offers: Iterable[Offer], group: Collection[str]) -> Iterator[Offer]:
    """A search for `valve` already finds `throttle valve`, so such a phrase adds little."""
    marked_down = (
        offer._replace(score=offer.score * 0.2)
        if any(word in group for word in offer.synonym.split())
        else offer
        for offer in offers
        if offer.score >= _LEAST
    )
    ranked = sorted(marked_down, key=lambda offer: (-offer.score, offer.synonym))
    return (offer._replace(score=offer.score * _FADING**at) for at, offer in enumerate(ranked[:50]))


def _confidences(term: str, known: Mapping[str, Sequence[Reading]]) -> list[float]:
    """For each of a term's senses, how likely it is the group's."""
    others = known.keys() - {term}
    around = {
        key for other in others for s in known[other] for key in (*s.synonyms, *s.related)
    } - {term}
    support = [
        1.0
        if not others.isdisjoint(sense.synonyms)
        else 0.5
        if not others.isdisjoint(sense.related)
        else 0.3 * (not around.isdisjoint((*sense.synonyms, *sense.related)))
        for sense in known[term]
    ]
    weights = [s.share * (_PRIOR + each) for s, each in zip(known[term], support, strict=True)]
    floor, total = _DISPUTED if others else _GUESS, sum(weights)
    odds = [weight / total for weight in weights]
    return [p * max(each, floor * p) for p, each in zip(odds, support, strict=True)]

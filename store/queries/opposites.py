"""Antonyms, and the words that mean the same as an antonym in its opposed sense."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from nearword.engine.space.profiles import ANTONYM
from nearword.engine.synonyms.senses import StatedSense, Tie
from nearword.models import limits
from nearword.models.checks import checked_k
from nearword.models.synonyms import Opposite
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import several, term_id
from nearword.store.queries.neighbors import similarities_to
from nearword.store.queries.offence import hidden
from nearword.store.queries.synonyms import Word, labels_shown

_RARE = 0.1  # Of the usual sense's share.
_FAINT = 3.0  # A similar term whose score is this far below the best is left out.
_HEADS = 3  # Of the words that a sense is similar to, those whose antonyms it takes.


class _Antonym(NamedTuple):
    id: int
    term: str
    tie: Tie
    sense: StatedSense  # The word's, in which they are opposed.
    via: tuple[str, ...]  # The similar word whose antonym it is, if it isn't the word's own.


def opposites(
    lexicon: Lexicon, text: str, k: int, method: str, without: str | Iterable[str], offensive: bool
) -> list[Opposite]:
    k = checked_k(k, limits.K_BY_VECTORS if method == "vectors" else limits.K)
    word = Word(lexicon, term_id(lexicon, text), offensive)
    subtracted = {term_id(lexicon, each) for each in several(without)}
    senses = [sense for sense in word.senses if subtracted.isdisjoint(sense.members)]
    usual = _RARE * max((sense.share for sense in senses), default=0)
    antonyms = [each for sense in senses for each in _stated(word, sense)]
    for sense in senses:
        if sense.share >= usual and not sense.antonyms:
            antonyms += _borrowed(lexicon, sense)

    # Of the senses that have any opposite, the rare ones give no more than their antonyms.
    usual = _RARE * max((each.sense.share for each in antonyms), default=0)
    # Each gets a merit, by which all but the word's own antonyms are put in order.
    merits: dict[int, tuple[float, Opposite]] = {}
    barred = {id for id, code in zip(word.links.ids, word.links.codes, strict=True) if code >= 0}
    for antonym in antonyms:
        for id, merit, found in _reached(lexicon, antonym, usual, offensive):
            own = found.relation == "antonym"
            if (own or id not in barred) and merit > merits.get(id, (0,))[0]:
                merits[id] = merit, found
    ids = sorted(merits, key=lambda id: -merits[id][0])
    unfit = hidden(lexicon, [word.id], ids)
    ids = [id for id in ids if offensive or not (id in unfit or merits[id][1].offensive)][:k]

    cosines = similarities_to(lexicon, word.id, ids, method)
    for id, similarity in zip(ids, cosines.tolist(), strict=True):
        found = merits[id][1]
        found.similarity, found.offensive = similarity + 0.0, found.offensive or id in unfit
        found.labels = labels_shown(found.labels, found.offensive)
    return [merits[id][1] for id in ids]


def _stated(word: Word, sense: StatedSense, via: tuple[str, ...] = ()) -> Iterator[_Antonym]:
    links = word.links
    for tie in sense.antonyms:
        for text in tie.terms:
            if (place := links[text]) >= 0 and links.codes[place] == ANTONYM:
                yield _Antonym(links.ids[place], links.terms[place], tie, sense, via)


def _borrowed(lexicon: Lexicon, sense: StatedSense) -> Iterator[_Antonym]:
    """The antonyms that a synonym has in this very sense, or an adjective that it is like."""
    if not sense.ref:
        return
    for tie in sense.ties:
        if tie.relation == "synonym":
            ref = sense.ref
        elif tie.relation == "similar" and "joins" in tie.record:
            (ref,) = set(tie.record["joins"]) - {sense.ref}
        else:
            continue
        assert sense.links
        for _, place in islice(sense.links.standing(tie), _HEADS):
            other = Word(lexicon, sense.links.ids[place])
            for each in other.senses:
                if each.ref == ref:
                    for antonym in _stated(other, each, (sense.links.terms[place],)):
                        yield antonym._replace(sense=sense)


def _reached(
    lexicon: Lexicon, antonym: _Antonym, usual: float, offensive: bool
) -> Iterator[tuple[int, float, Opposite]]:
    """The antonym and its synonyms, each with its id and its merit."""
    id, term, tie, sense, via = antonym
    word = Word(lexicon, id, offensive)
    opposed = _opposed(word, antonym)
    pos, labels = tie.record.get("pos") or sense.pos, opposed[0].labels if opposed else ()
    reason = f"antonym of {via[0]}" if via else "antonym"
    found = Opposite(term, 0, None if via else "antonym", via, reason, pos, labels)
    yield id, sense.share + (0 if via else 2), found
    if not opposed or (sense.share < usual and not (sense.stray or sense.edited)):
        return
    best = None
    for each in word.candidates(weights=[float(sense in opposed) for sense in word.senses]):
        best = each.score if best is None else best
        close = each.relation in ("similar", "see_also") and each.score > best - _FAINT
        if each.relation == "synonym" or close:
            reason = f"{'similar to' if close else 'synonym of'} {term}"
            found = Opposite(each.term, 0, None, (*via, term), reason, each.pos, each.labels)
            found.offensive = each.offensive
            yield each.id, sense.share * 0.9 * np.exp(each.score - best), found


def _opposed(word: Word, antonym: _Antonym) -> list[StatedSense]:
    """The antonym's senses that the entry means. Where that can't be told, none."""
    record = antonym.tie.record
    senses = [sense for sense in word.senses if sense.ties and not sense.stray]
    # Its own senses hold the pair too, in a wordnet and in most thesauri.
    if stated := [s for s in senses if s.stated and _opposes(s, antonym)]:
        return [s for s in stated if any(t.record == record for t in s.antonyms)] or stated
    pos = record.get("pos")
    fitting = [sense for sense in senses if None in (pos, sense.pos) or sense.pos == pos]
    return fitting if len(fitting) == 1 else []


def _opposes(sense: StatedSense, antonym: _Antonym) -> bool:
    record = antonym.tie.record
    ends = {*record["terms"], *record["targets"]} - set(antonym.tie.terms)
    return any(not ends.isdisjoint(tie.terms) for tie in sense.antonyms)

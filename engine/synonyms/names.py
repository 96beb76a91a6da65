"""A short name for each sense: the word that most plainly means it."""

from collections.abc import Iterator, Sequence
from math import log

from nearword.engine.synonyms.senses import MAIN_FORM, Links, StatedSense, Tie, is_marked
from nearword.engine.synonyms.usage import Usage
from nearword.models.entries import FULL_STRENGTH, Relation
from nearword.models.offence import offends
from nearword.models.parts import ALL_SENSES_OFFEND

_NAMING: dict[Relation, float] = {"synonym": 1.0, "broader": 1.0, "similar": 0.8}
_HUB = 30  # Links. A broader term with many more, such as `thing`, says little.


def name_senses(term: str, senses: Sequence[StatedSense], links: Links, usage: Usage) -> None:
    """No two get the same name. A sense with no word of its own takes the term's."""
    taken: set[str] = set()
    for sense in senses:
        ties = [tie for tie in sense.ties if tie.relation in _NAMING] or sense.ties[:3]
        merits = (each for tie in ties for each in _merits(term, tie, links, usage))
        best, most = term, 0.0
        for merit, place, tie in sorted(merits, key=lambda each: -each[0]):
            if 2 * merit <= most:
                break
            labels = links.labels(place, tie)
            unfit = offends(labels) or usage.parts[links.ids[place]] & ALL_SENSES_OFFEND
            merit *= 0.3 if is_marked(labels) else 2 if MAIN_FORM in labels else 1
            if merit > most and links.terms[place] not in taken and (sense.offensive or not unfit):
                best, most = links.terms[place], merit
        sense.name, number = best, 1
        while sense.name in taken:
            number += 1
            sense.name = f"{best} {number}"
        taken.add(sense.name)


def _merits(term: str, tie: Tie, links: Links, usage: Usage) -> Iterator[tuple[float, int, Tie]]:
    for at, place in links.standing(tie):
        id, word = links.ids[place], links.terms[place]
        if tie.strengths:  # High for a common word of which this is the usual meaning.
            merit = (tie.strengths[at] / FULL_STRENGTH) ** 2
        else:
            merit = (1 + at) ** -0.1 * log(2 + usage.links.item(id)) / len(word) ** 0.5
            merit *= "..." not in word
        if tie.relation == "broader":
            merit /= 1 + (usage.links.item(id) / _HUB) ** 2 / 4
        spaces = word.count(" ")
        merit *= 0.75**spaces if spaces else 0.4 if word[:4] == term[:4] else 1
        yield merit * _NAMING.get(tie.relation, 1), place, tie

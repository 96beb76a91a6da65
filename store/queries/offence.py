"""Which results not to offer unasked. models/offence.py says what is offensive."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.space.profiles import ANTONYM
from nearword.engine.synonyms.senses import StatedSense
from nearword.models.offence import offends
from nearword.models.parts import ALL_SENSES_OFFEND, SOME_SENSES_OFFEND
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.stated_senses import shown, stated_senses


def hidden(lexicon: Lexicon, asked: Iterable[int], ids: Ints | Sequence[int]) -> set[int]:
    """Those of `ids` that are offensive, as answers to the terms `asked`, which may be none.

    That is a term whose senses are all offensive; one that is near the asked terms by its offensive
    sense (`queen` for `homosexual`); and one that they have only in an offensive sense of their
    own (`homosexual` for `queen`).
    """
    ids, asked = np.asarray(ids, np.int64), {*map(int, asked)}
    parts, found = lexicon.norms().parts, set()
    near: set[int] | None = None
    for id in ids[parts[ids] & SOME_SENSES_OFFEND != 0].tolist():
        if parts[id] & ALL_SENSES_OFFEND:
            found.add(id)
        elif asked and id not in asked:
            near = _linked(lexicon, asked) if near is None else near
            if _meant_offensively(stated_senses(lexicon, id), asked, near):
                found.add(id)
    for id in asked:
        if parts[id] & SOME_SENSES_OFFEND:
            senses = stated_senses(lexicon, id)
            kept = shown(senses)
            clean = _members(sense for sense in kept if not sense.stray)
            only_there = _members(sense for sense in senses if sense not in kept) - clean
            found.update(only_there.intersection(ids.tolist()))
    return found - asked


def _linked(lexicon: Lexicon, ids: Collection[int]) -> set[int]:
    cells = lexicon.profiles(np.array(sorted(ids), np.int64)).cells
    return set(cells["term"][cells["relation"] > ANTONYM].tolist())


def _members(senses: Iterable[StatedSense]) -> set[int]:
    return {id for sense in senses for id in sense.members}


def _meant_offensively(senses: list[StatedSense], asked: set[int], near: set[int]) -> bool:
    """Whether an offensive sense holds an asked term, or more of their links than a clean one."""
    links = senses[0].links if senses else None
    if links and any(
        links.ids[at] in asked for at, its in links.labels_of_word.items() if offends(its)
    ):
        return True
    offensive = _members(sense for sense in senses if sense.offensive)
    clean = _members(sense for sense in senses if not (sense.offensive or sense.stray))
    if not clean.isdisjoint(asked):
        return False
    shared = len(offensive & near)
    return not offensive.isdisjoint(asked) or shared >= max(1, len(clean & near))

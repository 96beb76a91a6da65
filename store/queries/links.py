"""The pairs that stand on a term, as someone who edits it needs to see them."""

from collections import defaultdict

import numpy as np

from nearword.engine.space.profiles import RELATION_OF_CODE
from nearword.models.entries import USER, Entry
from nearword.models.links import Direction, Link
from nearword.models.offence import offends
from nearword.models.terms import term_key
from nearword.store.queries.entries import entries_of
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.offence import hidden
from nearword.store.queries.synonyms import labels_shown

_DIRECTIONS: dict[int, Direction] = {0: "both", 1: "to", -1: "from"}


def links(lexicon: Lexicon, id: int, offensive: bool) -> list[Link]:
    cells = lexicon.profiles(np.array([id])).cells
    cells = cells[cells["term"] != id]
    ids = cells["term"].astype(np.int64)
    names = lexicon.names(ids)
    unfit = hidden(lexicon, [id], ids)
    entries = entries_of(lexicon, id)
    labels, own_labels = _labels(entries), _labels([e for e in entries if _only_labels(e)])
    facts = cells[["term", "relation", "direction"]].tolist()

    found = []
    for (key, term), (other, code, direction) in sorted(zip(names, facts, strict=True)):
        relation, own = RELATION_OF_CODE[code], (*own_labels[key],)
        assert relation
        offends_here = other in unfit or offends(own)
        if offensive or not offends_here:
            shown = labels_shown([*labels[key]], offends_here)
            found.append(Link(term, relation, _DIRECTIONS[direction], shown, own, offends_here))
    return found


def _only_labels(entry: Entry) -> bool:
    """Whether `label_term` made it."""
    return entry.source == USER and entry.strengths == (0, 0)


def _labels(entries: list[Entry]) -> defaultdict[str, dict[str, None]]:
    """The distinct labels that the entries put on each key, in their order."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for entry in entries:
        for key in entry.keys if entry.labels else ():
            found[key] |= dict.fromkeys(entry.labels)
        for detail in entry.details:
            found[term_key(detail.term)] |= dict.fromkeys(detail.labels)
    return found

"""A term's map: its senses and their terms, read for the engine to choose from and to place."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from nearword.engine.maps.arrangement import Group, Word, arranged
from nearword.engine.maps.choice import chosen
from nearword.engine.space.profiles import ANTONYM, RELATION_OF_CODE
from nearword.models.checks import checked_between, checked_k
from nearword.models.maps import Map
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id
from nearword.store.queries.neighbors import relations_of
from nearword.store.queries.senses import Options, senses
from nearword.store.queries.spaces import space_of

TERMS = 300  # The limit on `k`.
WIDTHS = 280, 10_000  # The limits on `width`.


def map_of(
    lexicon: Lexicon, text: str, k: int, without: str | Iterable[str], width: int, options: Options
) -> Map:
    k = checked_k(k, TERMS)
    checked_between(width, *WIDTHS, "width")
    head = term_id(lexicon, text)
    found = senses(lexicon, head, without, options)
    codes = relations_of(lexicon.profiles(np.array([head])), 1)
    links = {id: RELATION_OF_CODE[code] for id, code in codes.items() if code >= ANTONYM}
    around = [[id for id in each.cohort if id not in links and id != head] for each in found]
    picked = chosen(
        [each.sense for each in found], [each.terms for each in found], around, links, k
    )

    ids = np.array([head, *chain(*picked)])
    space = space_of(lexicon, lexicon.norms(), lexicon.profiles(ids), options.method)
    unfit = {term for each in found for term in each.sense.offensive_terms}
    words = (
        Word(term, similarity, links.get(id), term in unfit)
        for id, term, similarity in zip(
            ids.tolist(), lexicon.spellings(ids), space.rows.similarities()[0].tolist(), strict=True
        )
    )
    first = next(words)
    groups = [Group(at, [next(words) for _ in own]) for at, own in enumerate(picked) if own]
    # As in the clustering: that they all share the head word says nothing of where they belong.
    between = space.rows.similarities_without(space.axis(head))[1:, 1:]
    return arranged(first, groups, between, [each.sense for each in found], width)

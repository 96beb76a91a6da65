"""A term's senses as the dictionary states them: the one reading behind every list by sense."""

import numpy as np

from nearword.engine.space.profiles import ASSOCIATION, Cells
from nearword.engine.synonyms.names import name_senses
from nearword.engine.synonyms.senses import Links, StatedSense, senses_of
from nearword.engine.synonyms.usage import Usage
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import entries


def stated_senses(lexicon: Lexicon, term_id: int) -> list[StatedSense]:
    """The usual one first. Offensive senses are among them, marked."""
    cells = lexicon.profiles(np.array([term_id])).cells
    return senses_and_links(lexicon, term_id, cells[cells["relation"] != ASSOCIATION])[0]


def senses_and_links(
    lexicon: Lexicon, term_id: int, cells: Cells
) -> tuple[list[StatedSense], Links]:
    """The same, from some cells of the term's profile: its own, its links, and any others."""
    ids = cells["term"].astype(np.int64)
    links = Links(ids.tolist(), lexicon.names(ids), cells["relation"].tolist())
    own = links.ids.index(term_id)
    term, records = links.terms[own], entries.records(lexicon.db, links.keys_in_order[own])
    senses = senses_of(term, records, links, lambda text: lexicon.id_of(text) == term_id)
    name_senses(term, senses, links, usage_of(lexicon))
    return senses, links


def usage_of(lexicon: Lexicon) -> Usage:
    norms = lexicon.norms()
    return Usage(norms.lengths, norms.frequencies, norms.links, norms.parts, norms.slots)


def shown(senses: list[StatedSense], offensive: bool = False) -> list[StatedSense]:
    """Those to offer. Who asks about a word with only offensive senses gets these."""
    if offensive or all(sense.offensive or sense.stray for sense in senses):
        return senses
    return [sense for sense in senses if not sense.offensive]

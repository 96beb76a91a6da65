"""A term's senses as the dictionary states them: the one reading behind every list by sense."""

import numpy as np

from nearword.engine.space.profiles import ASSOCIATION, Cells
from nearword.engine.synonyms.senses import Links, StatedSense, senses_of
from nearword.models.offence import any_taboo, is_taboo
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
    norms = lexicon.norms()
    commonness = np.log(2.0 + norms.frequencies[ids]) + np.log(1.0 + norms.links[ids]) / 3
    links = Links(ids.tolist(), lexicon.names(ids), cells["relation"].tolist(), commonness.tolist())
    own = links.ids.index(term_id)
    if any_taboo(links.keys_in_order, language := lexicon.language()):
        links.taboo = {at for at, key in enumerate(links.keys_in_order) if is_taboo(key, language)}
    records = entries.records(lexicon.db, links.keys_in_order[own])
    senses = senses_of(links.terms[own], records, links, lambda t: lexicon.id_of(t) == term_id)
    return senses, links


def shown(senses: list[StatedSense], offensive: bool = False) -> list[StatedSense]:
    """Those to offer. Who asks about a word with only offensive senses gets these."""
    if offensive or all(sense.offensive or sense.stray for sense in senses):
        return senses
    return [sense for sense in senses if not sense.offensive]

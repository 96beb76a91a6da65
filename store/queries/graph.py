"""Questions about the graph of links: cliques, overlap, separation, and why two terms are close."""

from collections.abc import Iterable

import numpy as np

from nearword.engine.ragged import Ints, among, distinct
from nearword.engine.space.paths import shortest_path
from nearword.engine.space.profiles import ANTONYM, RELATION_OF_CODE
from nearword.engine.update.cliques import Clique
from nearword.models.parts import ALL_SENSES_OFFEND
from nearword.models.results import Explanation, Separation, Share
from nearword.store.queries.lexicon import Lexicon, spell_cliques
from nearword.store.queries.lookup import term_id, term_ids
from nearword.store.queries.neighbors import relations_of
from nearword.store.queries.offence import hidden
from nearword.store.queries.ranking import best, commonest_first
from nearword.store.queries.spaces import space_of
from nearword.store.repository import cliques as stored


def cliques(lexicon: Lexicon, text: str, offensive: bool) -> list[tuple[str, ...]]:
    term = term_id(lexicon, text)
    return list(_spelled(lexicon, stored.holding(lexicon.db, term), [term], offensive))


def neighborhood(lexicon: Lexicon, text: str, offensive: bool) -> list[str]:
    term = term_id(lexicon, text)
    ids = _neighborhood(lexicon, term)
    unfit = () if offensive else hidden(lexicon, [term], ids)
    names = (name for id, name in lexicon.name_map(ids).items() if id not in unfit)
    return [spelling for _, spelling in sorted(names)]


def overlap(lexicon: Lexicon, a: str, b: str) -> int:
    one, other = (_neighborhood(lexicon, term_id(lexicon, text)) for text in (a, b))
    return int(among(one, other).sum())


def separation(lexicon: Lexicon, a: str, b: str, offensive: bool) -> Separation:
    start, end = term_ids(lexicon, (a, b)).tolist()
    parts = lexicon.norms().parts

    def steps(terms: Ints) -> Ints:
        cells = lexicon.profiles(terms).cells
        ids = cells["term"][cells["relation"] > ANTONYM].astype(np.int64)
        fit = (parts[ids] & ALL_SENSES_OFFEND == 0) | (ids == start) | (ids == end)
        return ids if offensive else ids[fit]

    path = shortest_path(start, end, steps, lambda ids: commonest_first(lexicon, ids)[0])
    if not path:
        return Separation(None, ())
    return Separation(len(path) - 1, tuple(lexicon.spellings(np.array(path))))


def explain(lexicon: Lexicon, a: str, b: str, offensive: bool) -> Explanation:
    rows, norms = lexicon.profiles(term_ids(lexicon, (a, b))), lexicon.norms()
    one, other = asked = rows.ids.tolist()
    values = rows.values() / norms.lengths[rows.ids].repeat(rows.sizes)
    terms, split = rows.cells["term"].astype(np.int64), int(rows.sizes[0])
    common, left, right = np.intersect1d(terms[:split], terms[split:], return_indices=True)
    ranked = best(lexicon, norms, common, values[:split][left] * values[split:][right], len(common))
    unfit = hidden(lexicon, asked, common)
    shares = [Share(name[1], -minus, id in unfit) for minus, _, name, id in ranked]
    both = (clique for clique in stored.holding(lexicon.db, one) if other in clique)
    return Explanation(
        float(space_of(lexicon, norms, rows, "exact").rows.similarities()[0, 1]),
        RELATION_OF_CODE[relations_of(rows, 1).get(other, 0)],
        tuple(share for share in shares if offensive or not share.offensive),
        _spelled(lexicon, both, asked, offensive),
        0.0 if offensive else sum((each.contribution for each in shares if each.offensive), 0.0),
    )


def _neighborhood(lexicon: Lexicon, term: int) -> Ints:
    cells = lexicon.profiles(np.array([term])).cells
    return cells["term"][cells["cliques"] > 0].astype(np.int64)


def _spelled(
    lexicon: Lexicon, cliques: Iterable[Clique], asked: list[int], offensive: bool
) -> tuple[tuple[str, ...], ...]:
    found = list(cliques)
    members = distinct(np.array([term for clique in found for term in clique], np.int64))
    if not offensive and (unfit := hidden(lexicon, asked, members)):
        left = {tuple(term for term in clique if term not in unfit) for clique in found}
        found = [clique for clique in left if len(clique) > 1]
    return spell_cliques(found, lexicon.name_map(members))

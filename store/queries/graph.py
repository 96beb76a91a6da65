"""Questions about the graph of links: cliques, overlap, separation, and why two terms are close."""

import numpy as np
import orjson

from nearword.engine.ragged import Ints, among, distinct
from nearword.engine.space.profiles import ANTONYM, RELATION_OF_CODE
from nearword.engine.update.cliques import Clique
from nearword.models.results import Explanation, Separation, Share
from nearword.store.queries.lexicon import Lexicon, spell_cliques
from nearword.store.queries.lookup import term_id, term_ids
from nearword.store.queries.neighbors import best, relations_of, similarity


def cliques(lexicon: Lexicon, text: str) -> list[tuple[str, ...]]:
    return list(_spelled(lexicon, _cliques_of(lexicon, term_id(lexicon, text))))


def neighborhood(lexicon: Lexicon, text: str) -> list[str]:
    return [term for _, term in sorted(lexicon.names(_neighborhood(lexicon, text)))]


def overlap(lexicon: Lexicon, a: str, b: str) -> int:
    return int(among(_neighborhood(lexicon, a), _neighborhood(lexicon, b)).sum())


def separation(lexicon: Lexicon, a: str, b: str) -> Separation:
    """Search outward from both ends, always widening the smaller front."""
    start, end = term_ids(lexicon, (a, b)).tolist()
    came_from: tuple[dict[int, int], ...] = ({start: 0}, {end: 0})
    fronts = [[start], [end]]
    met = [start] if start == end else []
    while not met:
        side = int(len(fronts[1]) < len(fronts[0]))
        if not fronts[side]:
            return Separation(None, ())
        rows, seen = lexicon.profiles(np.array(fronts[side])), came_from[side]
        linked = rows.cells["relation"] > ANTONYM
        steps = zip(
            rows.cells["term"][linked].tolist(), rows.owners()[linked].tolist(), strict=True
        )
        fresh = {term: origin for term, origin in steps if term not in seen}
        seen |= fresh
        fronts[side] = list(fresh)
        met = [term for term in fresh if term in came_from[1 - side]]
    path = [met[0]]
    for seen in came_from:
        path.reverse()
        while previous := seen[path[0]]:
            path.insert(0, previous)
    path.reverse()
    return Separation(len(path) - 1, tuple(lexicon.spellings(np.array(path))))


def explain(lexicon: Lexicon, a: str, b: str) -> Explanation:
    rows = lexicon.profiles(term_ids(lexicon, (a, b)))
    one, other = rows.ids.tolist()
    shares = rows.values() / rows.norms().repeat(rows.sizes)
    terms, split = rows.cells["term"].astype(np.int64), int(rows.sizes[0])
    common, left, right = np.intersect1d(terms[:split], terms[split:], return_indices=True)
    ranked = best(lexicon, common, shares[:split][left] * shares[split:][right], len(common))
    return Explanation(
        similarity(lexicon, *lexicon.spellings(rows.ids)),
        RELATION_OF_CODE[relations_of(rows, 1).get(other, 0)],
        tuple(Share(term, -minus) for minus, (_, term), _ in ranked),
        _spelled(lexicon, [clique for clique in _cliques_of(lexicon, one) if other in clique]),
    )


def _neighborhood(lexicon: Lexicon, text: str) -> Ints:
    cells = lexicon.profiles(term_ids(lexicon, [text])).cells
    return cells["term"][cells["cliques"] > 0].astype(np.int64)


def _cliques_of(lexicon: Lexicon, term: int) -> list[Clique]:
    sql = "SELECT members FROM nw_memberships JOIN nw_cliques ON id = clique_id WHERE term_id = ?"
    return [tuple(orjson.loads(members)) for members in lexicon.db.column(sql, term)]


def _spelled(lexicon: Lexicon, found: list[Clique]) -> tuple[tuple[str, ...], ...]:
    members = np.array([term for clique in found for term in clique], np.int64)
    return spell_cliques(found, lexicon.name_map(distinct(members)))

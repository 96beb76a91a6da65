"""A lexicographer's review: synonyms that seem to be missing, and data that seems wrong."""

import heapq
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from nearword.engine.ragged import among, distinct, starts
from nearword.engine.space import algebra
from nearword.engine.space.profiles import (
    ANTONYM,
    RELATION_OF_CODE,
    gather,
)
from nearword.engine.update.draft import Draft
from nearword.engine.update.graph import extract_graph
from nearword.models.checks import checked_k
from nearword.models.errors import listed
from nearword.models.results import Finding, Proposal
from nearword.models.terms import term_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id

_BLOCK = 20_000  # Terms read at once.
ISLAND = 5  # Terms. A larger component may well be a subject of its own.
# By code, the relations that suggest synonymy. Terms that share a broader one are just siblings.
_LEVEL = np.array(
    [
        name not in (None, "antonym", "broader", "narrower", "association")
        for name in RELATION_OF_CODE
    ]
)


def propose(lexicon: Lexicon, text: str | None = None, k: int = 10) -> list[Proposal]:
    k = checked_k(k)
    removed: defaultdict[int, list[int]] = defaultdict(list)
    for a, b in lexicon.db.rows(
        "SELECT x.id, y.id FROM nw_suppressions JOIN nw_terms x ON x.key = a"
        " JOIN nw_terms y ON y.key = b WHERE kind = 'synonym'"
    ):
        removed[a].append(b)
        removed[b].append(a)
    if text is None:
        top: list[tuple[float, float, int, int, int]] = []
        for ceiling, term in _ceilings(lexicon):
            floor = top[0][0] if len(top) == k else 0.0
            if ceiling < floor - 1e-9:
                break
            for row in _candidates(lexicon, term, removed[term], k, floor, term):
                (heapq.heappushpop if len(top) == k else heapq.heappush)(top, row)
    else:
        term = term_id(lexicon, text)
        top = _candidates(lexicon, term, removed[term], k, 0.0, 0)
    names = lexicon.name_map(distinct(np.array([row[3:] for row in top], np.int64).ravel()))
    if text is None:
        top = [(*row[:3], *sorted(row[3:], key=names.__getitem__)) for row in top]  # type: ignore[misc]
    top.sort(key=lambda row: (-row[0], -row[1], names[row[3]], names[row[4]]))
    return [
        Proposal(names[a][1], names[b][1], score, similarity, shared)
        for score, similarity, shared, a, b in top[:k]
    ]


def _ceilings(lexicon: Lexicon) -> Iterator[tuple[float, int]]:
    """Each term's score with one that shared all its neighbours, and its id, highest first."""
    ids = lexicon.all_ids()
    degrees = np.zeros(ids.max(initial=0) + 1)
    ceilings = np.zeros(len(degrees))
    for counting in (True, False):
        for start in range(0, len(ids), _BLOCK):
            rows = lexicon.profiles(ids[start : start + _BLOCK])
            links, first = _LEVEL[rows.cells["relation"]], starts(rows.sizes)
            if counting:
                degrees[rows.ids] = np.add.reduceat(links, first, dtype=np.int64)
            else:  # A neighbour with one link is shared with nobody.
                around = degrees[rows.cells["term"]]
                shares = (links & (around > 1)) / np.maximum(around, 1)
                ceilings[rows.ids] = np.add.reduceat(shares, first)
    ids = ids[ceilings[ids] > 0]
    ids = ids[(-ceilings[ids]).argsort(kind="stable")]
    return zip(ceilings[ids].tolist(), ids.tolist(), strict=True)


def _candidates(
    lexicon: Lexicon, term: int, removed: list[int], k: int, floor: float, above: int
) -> list[tuple[float, float, int, int, int]]:
    """The best k and their ties, of ids past `above`: score, similarity, shared, term, candidate.

    The score is resource allocation: each shared neighbour gives one over its number of links.
    """
    own, norms = lexicon.profiles(np.array([term])), lexicon.norms()
    rows = lexicon.profiles(own.cells["term"].astype(np.int64))
    links = _LEVEL[rows.cells["relation"]]
    degrees = np.add.reduceat(links, starts(rows.sizes), dtype=np.int64)
    paths = links & _LEVEL[own.cells["relation"]].repeat(rows.sizes)
    weighted = (own.values() * own.cells["weight"]).repeat(rows.sizes) * rows.cells["strength"]
    ids, (allocated, shared, products) = gather(
        rows, [paths / np.maximum(degrees, 1).repeat(rows.sizes), paths, weighted], norms.slots
    )
    similarity = algebra.rounded(products / (norms.lengths[ids] * norms.lengths[term]))
    scores = algebra.rounded(allocated)
    new = ~among(ids, distinct(rows.ids, np.array(removed, np.int64))) & (ids > above)
    keep = (new & (similarity > 0) & (scores >= floor)).nonzero()[0]
    if len(keep) > k:
        keep = keep[scores[keep] >= np.partition(scores[keep], -k)[-k]]
    columns = scores, similarity, shared.astype(np.int64), np.full(len(ids), term), ids
    return list(zip(*(column[keep].tolist() for column in columns), strict=True))


def check(lexicon: Lexicon) -> list[Finding]:
    contradictions = sorted(_contradictions(lexicon), key=lambda found: found.message.lower())
    return [*contradictions, *_islands(lexicon)]


def _contradictions(lexicon: Lexicon) -> Iterator[Finding]:
    """An antonym hides its pair's link, so extract those terms again without their antonyms."""
    opposed = {
        (term_key(a), term_key(b)): (a, b)
        for a, b in lexicon.db.rows("SELECT term, antonym FROM antonyms")
    }
    draft, keys = Draft(lexicon), {a for a, _ in opposed}
    entries = [entry for entry in draft.mentioning(keys) if entry.kind != "antonym"]
    found = extract_graph(entries, draft.corrections.on(keys).values(), keys, limited=False)
    for one, other, code in zip(
        found.a.tolist(), found.b.tolist(), found.stated["relation"], strict=True
    ):
        a, b = found.keys[one], found.keys[other]
        if a < b and (pair := opposed.get((a, b))):
            kind = "synonyms" if code == ANTONYM + 1 else "related"
            message = f"{listed(pair)} are given both as {kind} and as antonyms."
            yield Finding("contradiction", pair, message)


def _islands(lexicon: Lexicon) -> Iterator[Finding]:
    """Small components, apart from the largest one. Only terms with few links can be in them."""
    few = {
        term: [*map(int, others.split(","))] if others else []
        for term, others in lexicon.db.rows(
            "SELECT id, group_concat(other_id) FROM nw_terms"
            " LEFT JOIN nw_links ON term_id = id AND relation > ?1"
            " GROUP BY id HAVING count(other_id) < ?2",
            ANTONYM,
            ISLAND,
        )
    }
    islands = []
    for term in few:
        component = [term]
        for member in component:
            if member not in few or member < term or len(component) > ISLAND:
                break
            component += [other for other in few[member] if other not in component]
        else:
            islands.append(sorted(lexicon.names(np.array(component))))
    islands.sort(key=lambda names: (len(names), names))
    if islands and sum(map(len, islands)) == lexicon.db.value("SELECT count(*) FROM nw_terms"):
        islands.pop()  # In a tiny dictionary, the largest is the mainland.
    for names in islands:
        terms = tuple(term for _, term in names)
        if len(terms) == 1:
            yield Finding("isolated", terms, f"{terms[0]} has no links.")
        else:
            yield Finding("island", terms, f"{listed(terms)} are linked to nothing else.")

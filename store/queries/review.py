"""A lexicographer's review: synonyms that seem to be missing, and data that seems wrong."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice

import numpy as np

from nearword.engine.ragged import NO_INTS, Ints, distinct, pack, unpack
from nearword.engine.space import proposals
from nearword.engine.space.profiles import ANTONYM, ASSOCIATION, CODE_OF_RELATION
from nearword.engine.space.proposals import LEVEL, Scored
from nearword.engine.update.corrections import Corrections
from nearword.engine.update.draft import Draft
from nearword.engine.update.graph import extract_graph
from nearword.models.checks import checked_k
from nearword.models.errors import listed
from nearword.models.parts import ALL_SENSES_OFFEND, SOME_SENSES_OFFEND
from nearword.models.results import Finding, Proposal
from nearword.models.terms import term_key
from nearword.store.queries import offence
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id
from nearword.store.repository import review as repository

ISLAND = 5  # Terms. A larger component may well be a subject of its own.
_TERMS_AT_ONCE = 2_000
_PAIRS_AT_ONCE = 500
_RULE_FORMATS = "solr", "elasticsearch", "postgres-syn", "postgres-ths"


def propose(lexicon: Lexicon, text: str | None, k: int, offensive: bool) -> list[Proposal]:
    k = checked_k(k)
    search: Callable[[int], Scored]
    if text is None:
        pairs, codes = _stated_pairs(lexicon, _all_ids(lexicon))
        allowed = (lexicon.norms().parts & ALL_SENSES_OFFEND == 0) | offensive
        barred = distinct(pairs, _refused_pairs(lexicon, None))

        def search(count: int) -> Scored:
            return proposals.for_all(pairs[LEVEL[codes]], barred, allowed, count)
    else:
        search = _around(lexicon, term_id(lexicon, text)).best
    count = k
    while True:
        scored = search(count)
        found = list(islice(_ranked(lexicon, scored, text is None, offensive), k))
        if len(found) == k or len(scored.pairs) < count:
            return found
        count *= 4  # Some were unfit.


def _all_ids(lexicon: Lexicon) -> Ints:
    """From memory: every term's profile has a length."""
    return lexicon.norms().lengths.nonzero()[0]


def _stated_pairs(lexicon: Lexicon, ids: Ints) -> tuple[Ints, Ints]:
    """The links and antonym pairs of these terms, packed, and their relations."""
    pairs, codes = [NO_INTS], [NO_INTS]
    for start in range(0, len(ids), _TERMS_AT_ONCE):
        rows = lexicon.profiles(ids[start : start + _TERMS_AT_ONCE])
        stated = (rows.cells["relation"] >= ANTONYM).nonzero()[0]
        pairs.append(pack(rows.owners()[stated], rows.cells["term"][stated]))
        codes.append(rows.cells["relation"][stated])
    return np.concatenate(pairs), np.concatenate(codes)


def refused(lexicon: Lexicon, keys: Collection[str] | None = None) -> list[tuple[str, str]]:
    """The pairs that the user removed or rejected, in both orders: all, or those on some keys."""
    found = Corrections(lexicon).on(keys).values()
    pairs = [(a, b) for kind, a, b in found if kind in ("synonym", "proposal")]
    return pairs + [(b, a) for a, b in pairs]


def _refused_pairs(lexicon: Lexicon, keys: Collection[str] | None) -> Ints:
    ids = [lexicon.id_of(name) or 0 for pair in refused(lexicon, keys) for name in pair]
    return pack(*np.array(ids, np.int64).reshape(-1, 2).T)


def _around(lexicon: Lexicon, term: int) -> Scored:
    ((key, _),) = lexicon.names(np.array([term]))
    a, b = unpack(_refused_pairs(lexicon, [key]))
    cells = lexicon.profiles(np.array([term])).cells
    others, codes = cells["term"].astype(np.int64), cells["relation"]
    barred = distinct(others[codes != ASSOCIATION], b[a == term])
    neighbors = lexicon.profiles(others[LEVEL[codes]])
    return proposals.for_term(term, neighbors, barred, lexicon.norms().slots)


def _ranked(
    lexicon: Lexicon, scored: Scored, unordered: bool, offensive: bool
) -> Iterator[Proposal]:
    """Those that are fit to offer, best first. Similarity breaks ties, and then the alphabet."""
    a, b = unpack(scored.pairs)
    names = lexicon.name_map(distinct(a, b))
    similarities: list[float] = []
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        sides = (lexicon.profiles(side[start : start + _PAIRS_AT_ONCE]) for side in (a, b))
        similarities += proposals.cosines(*sides).tolist()
    rows = []
    columns = (column.tolist() for column in (scored.scores, scored.shared, a, b))
    for similarity, score, shared, one, other in zip(similarities, *columns, strict=True):
        if unordered and names[other] < names[one]:
            one, other = other, one
        if similarity > 0:
            rows.append((-score, -similarity, names[one], names[other], shared, one, other))
    rows.sort()
    parts = lexicon.norms().parts
    for score, similarity, (_, term), (_, synonym), shared, one, other in rows:
        if not offensive and (parts[one] | parts[other]) & SOME_SENSES_OFFEND:
            if offence.hidden(lexicon, [one], [other]):
                continue
            if unordered and offence.hidden(lexicon, [other], [one]):
                continue
        yield Proposal(term, synonym, -score, -similarity, shared)


def check(lexicon: Lexicon) -> list[Finding]:
    contradictions = sorted(_contradictions(lexicon), key=lambda found: found.message.lower())
    return [*contradictions, *_islands(lexicon)]


def _contradictions(lexicon: Lexicon) -> Iterator[Finding]:
    """An antonym hides its pair's link, so graph the linking entries that hold both terms."""
    opposed = [sorted((pair[:2], pair[2:])) for pair in repository.antonyms(lexicon.db)]
    filed = lexicon.entry_ids("mentions", {key for pair in opposed for key, _ in pair})
    shared = [{*filed.get(a[0], ())}.intersection(filed.get(b[0], ())) for a, b in opposed]
    linking = repository.linking(lexicon.db, {*chain(*shared)})
    suspects = {(a[1], b[1]) for (a, b), ids in zip(opposed, shared, strict=True) if ids & linking}
    keys = {key for a, b in opposed if (a[1], b[1]) in suspects for key in (a[0], b[0])}
    draft = Draft(lexicon)
    entries = [entry for entry in draft.mentioning(keys, 2) if entry.id in linking]
    graph = extract_graph(entries, draft.corrections.on(keys).values(), keys, limited=False)
    spelled = {(term_key(a), term_key(b)): (a, b) for a, b in suspects}
    links = graph.a.tolist(), graph.b.tolist(), graph.stated["relation"].tolist()
    for one, other, code in zip(*links, strict=True):
        if pair := spelled.pop((graph.keys[one], graph.keys[other]), None):
            kind = "synonyms" if code == CODE_OF_RELATION["synonym"] else "related"
            message = f"{listed(pair)} are given both as {kind} and as antonyms."
            yield Finding("contradiction", pair, message)


def _islands(lexicon: Lexicon) -> Iterator[Finding]:
    """In a file of search rules, each line is meant to be an island."""
    ids = _all_ids(lexicon)
    few = ids[lexicon.norms().links[ids] < ISLAND]
    pairs, codes = _stated_pairs(lexicon, few)
    members, sizes = proposals.islands(few, pairs[codes > ANTONYM], ISLAND, len(ids))
    names = lexicon.names(members)
    in_rules = repository.keys_from(lexicon.db, [key for key, _ in names], _RULE_FORMATS)
    remaining = iter(names)
    islands = [(size, sorted(islice(remaining, size))) for size in sizes.tolist()]
    for size, island in sorted(islands):
        if size == 1:
            yield Finding("isolated", island[0][1:], f"{island[0][1]} has no links.")
        elif not in_rules or in_rules.isdisjoint(key for key, _ in island):
            terms = tuple([term for _, term in island])
            yield Finding("island", terms, f"{listed(terms)} are linked to nothing else.")

"""Senses, subtraction, filters, SQL and undo beside a plain query, and how right they are."""

import random
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from math import log

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.measure import Result, english, faster, french, median, times, within
from nearword import InputError, Store

Graph = dict[str, set[str]]


def run(args: Namespace) -> Iterator[Result]:
    rng = random.Random(args.seed)
    for name, opened in (("French", french), ("English", english)):
        with opened(args) as store:
            yield from _speed(store, name, rng)
    with french(args) as store:
        graph: Graph = defaultdict(set)
        for term, other in store.sql("SELECT term_key(term), term_key(other) FROM links"):
            graph[term].add(other)
    yield from _homonyms(args, graph, rng)
    yield _hidden_links(args, graph, rng)


def _speed(store: Store, name: str, rng: random.Random) -> Iterator[Result]:
    terms = store.terms()
    sample = rng.sample(terms, 1000)
    nearest = {term: [n.term for n in store.neighbors(term, 10)] or terms[:1] for term in sample}

    def subtract(term: str) -> None:
        with suppress(InputError):  # An exact twin leaves nothing.
            store.neighbors(term, without=nearest[term][-1])

    listed = rng.sample(terms, 50)
    queries: dict[str, tuple[Callable[[str], object], float]] = {
        "`senses`": (store.senses, 15),
        "`without=`": (subtract, 3),
        "`pos=`": (lambda term: store.neighbors(term, pos="noun"), 3),
        "`pattern=`": (lambda term: store.neighbors(term, pattern="*e*"), 3),
        "`relation=`": (lambda term: store.neighbors(term, relation="synonym"), 3),
        "`among=` 50 terms": (lambda term: store.neighbors(term, among=listed), 3),
        "SQL": (lambda term: store.sql("SELECT term, similarity FROM neighbors(?)", [term]), 1.5),
    }
    for measure, (query, most) in queries.items():
        times(query, sample)  # Both sides read the same pages, so both are timed warm.
        plain = median(store.neighbors, sample)
        yield within(f"{name}: {measure}", median(query, sample), "`neighbors`", plain, most)

    gensim = KeyedVectors(store.info().dimensions)
    gensim.add_vectors(terms, store.vectors(terms))
    theirs = median(lambda term: gensim.most_similar(term, topn=20), sample[:200])
    yield faster(f"{name}: `senses`", median(store.senses, sample), "gensim", theirs, 1)

    made, undone = [], []
    for _ in range(200):
        made += times(lambda pair: store.add_synonym(*pair), [rng.sample(terms, 2)])
        undone += times(store.undo, [None])
    yield within(f"{name}: `undo`", float(np.median(undone)), "the edit", float(np.median(made)), 2)


def _store_of(args: Namespace, name: str, links: Iterable[tuple[str, str]]) -> Store:
    """These questions are exact ones, so few dimensions will do."""
    lines = ["UTF-8", *(f"{a}|1\n|{b}" for a, b in links)]
    path = args.scratch / name
    path.unlink(missing_ok=True)
    store = Store.create(path, dimensions=16, nonzeros=4)
    store.import_file(BytesIO("\n".join(lines).encode()), "mythes")
    return store


def _homonyms(args: Namespace, graph: Graph, rng: random.Random) -> Iterator[Result]:
    """Merge pairs of terms that are not linked and share no neighbour."""
    rich = sorted(term for term, around in graph.items() if len(around) >= 5)
    merged: dict[str, str] = {}
    while len(merged) < 200:
        a, b = rng.sample(rich, 2)
        used = {*merged, *merged.values()}
        if (graph[a] | {a}).isdisjoint(graph[b] | {b}) and used.isdisjoint((a, b)):
            merged[b] = a
    links = ((merged.get(a, a), merged.get(b, b)) for a in graph for b in graph[a] if a < b)
    right = total = 0
    counts = []
    with _store_of(args, "homonyms.db", links) as store:
        for a in merged.values():
            own = {merged.get(term, term) for term in graph[a]}
            senses = store.senses(a, offensive=True)
            counts.append(len(senses))
            for sense in senses:
                right += max(Counter(term.lower() in own for term in sense.terms).values())
                total += len(sense.terms)
    purity, clusters = right / total, float(np.median(counts))
    yield Result("Made-up homonyms, purity", f"{purity:.1%}", target="99%", met=purity >= 0.99)
    yield Result("Their clusters, median", f"{clusters:g}", target="at most 5", met=clusters <= 5)


def _hidden_links(args: Namespace, graph: Graph, rng: random.Random) -> Result:
    """A hidden link counts once from each end that has the other in its top 10."""
    links = sorted((a, b) for a in graph for b in graph[a] if a < b)
    hidden = set(rng.sample(links, len(links) // 20))
    left = {a: {b for b in graph[a] if (min(a, b), max(a, b)) not in hidden} for a in graph}

    def adamic_adar(term: str) -> list[str]:
        scores: defaultdict[str, float] = defaultdict(float)
        for shared in sorted(left[term]):
            for other in left[shared] - left[term] - {term}:
                scores[other] += 1 / log(len(left[shared]))
        return sorted(scores, key=lambda other: (-scores[other], other))[:10]

    ours = theirs = 0
    with _store_of(args, "hidden.db", (link for link in links if link not in hidden)) as store:
        for term in graph:
            if left[term] and (missing := graph[term] - left[term]):
                ours += sum(found.synonym in missing for found in store.propose(term))
                theirs += len(missing.intersection(adamic_adar(term)))
    found, peer = (50 * count / len(hidden) for count in (ours, theirs))
    against, lead = f"Adamic-Adar: {peer:.1f}%", f"{found - peer:+.1f} points"
    return Result("`propose`, top 10", f"{found:.1f}%", against, lead, "+2", found - peer >= 2)

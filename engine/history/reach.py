"""The part of a dictionary that a change reaches, before it and after.

A change is *within* some keys, whose terms and mutual pairs it may alter, and *around* some of
those, all of whose pairs it may alter. The terms at the far ends of such pairs can have thousands
of entries, which are read only where their spelling is in doubt.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from nearword.engine.update.corrections import RENAMES, keys_named
from nearword.engine.update.draft import Draft
from nearword.engine.update.graph import Graph, extract_graph
from nearword.models.entries import PAIR_KINDS
from nearword.models.stopping import check_stop
from nearword.models.terms import keys_of, term_key


def graphs_around(draft: Draft) -> tuple[Graph, Graph]:
    """With the draft's changes and without them. They differ as the whole graphs would."""
    sides = draft, Draft(draft.reader)
    within, around = _reach(*sides)
    while True:
        ends = set().union(*(side.partners(around) for side in sides)) - within
        graphs = _graph(sides[0], within, around, ends), _graph(sides[1], within, around, ends)
        changed, plain = (_spellings(zip(g.keys, g.spellings, strict=True)) for g in graphs)
        stored = _spellings((term.key, term.spelling) for term in draft.reader.terms_of(ends))
        removed = _removed(sides, ends | within)
        doubtful = {k for k in ends if k in removed or not changed[k] == plain[k] == stored[k]}
        doubtful |= {key for key in ends if len(stored[key]) != 1}
        # A term that is spelled anew, split by its capitals or brought back changes all its pairs.
        respelled = {
            key
            for key in within - around
            if changed[key] != plain[key] and (key in removed or (changed[key] and plain[key]))
        }
        if not (doubtful or respelled):
            return graphs
        within, around = within | doubtful, around | respelled


def _reach(draft: Draft, plain: Draft) -> tuple[set[str], set[str]]:
    within: set[str] = set()
    around: set[str] = set()
    for _, (given, old), (now_given, new) in draft.changed_entries():
        if old and new and given == now_given:  # Only renames tell them apart.
            around.update(keys_of(list({*old.terms, *old.targets} ^ {*new.terms, *new.targets})))
        else:
            within.update(*(entry.keys for entry in (old, new) if entry))
    for stored in draft.corrections.pending:
        for side in draft, plain:
            if stored.kind == "term" or stored.kind in RENAMES:
                around.add(term_key(side.corrections.renamed(stored.a, cased=False)))
                around.add(term_key(side.corrections.renamed(stored.a)))
            elif stored.kind in PAIR_KINDS:
                within.update(keys_named(side.corrections.today(stored)))
    return within | around, around


def _graph(side: Draft, within: set[str], around: set[str], ends: set[str]) -> Graph:
    check_stop()
    entries = {entry.id: entry for entry in side.holding(within) + side.naming(around)}
    keys = within | ends
    removals = side.corrections.on(keys).values()
    graph = extract_graph([entries[id] for id in sorted(entries)], removals, keys, limited=False)
    if ends:  # Their other pairs may lack entries that decide them.
        inner, hub = (np.array([k in some for k in graph.keys], bool) for some in (within, around))
        kept = (inner[graph.a] & inner[graph.b]) | hub[graph.a] | hub[graph.b]
        graph.a, graph.b, graph.stated = graph.a[kept], graph.b[kept], graph.stated[kept]
    return graph


def _spellings(names: Iterable[tuple[str, str]]) -> defaultdict[str, set[str]]:
    found = defaultdict(set)
    for key, spelling in names:
        found[key].add(spelling)
    return found


def _removed(sides: Iterable[Draft], keys: set[str]) -> set[str]:
    removals = (each for side in sides for each in side.corrections.on(keys).values())
    return {term_key(name) for kind, name, _ in removals if kind == "term"}

"""The part of a dictionary that a change reaches, before it and after.

The terms at the far ends of the hubs' pairs can have thousands of entries, which are read only
where their spelling is in doubt.
"""

from collections import defaultdict
from collections.abc import Iterable

from nearword.engine.update.draft import Draft
from nearword.engine.update.graph import Graph
from nearword.engine.update.plan import graph_of
from nearword.models.stopping import check_stop


def graphs_around(draft: Draft) -> tuple[Graph, Graph]:
    """With the draft's changes and without them. They differ as the whole graphs would."""
    sides = draft, Draft(draft.reader)
    within, hubs = draft.reach()
    while True:
        ends = set().union(*(side.partners(hubs) for side in sides)) - within
        check_stop()
        new, old = (graph_of(side, within, hubs, ends, limited=False) for side in sides)
        changed, plain = (
            _by_key(zip(g.keys, g.identities, g.spellings, strict=True)) for g in (new, old)
        )
        far = draft.reader.terms_of(ends)
        stored = _by_key((term.key, term.variant or term.key, term.spelling) for term in far)
        removed = set().union(*(side.with_removals(ends | within) for side in sides))
        doubtful = {k for k in ends if k in removed or not changed[k] == plain[k] == stored[k]}
        doubtful |= {key for key in ends if len(stored[key]) != 1}
        # A term that is spelled anew, split by its capitals or brought back changes all its pairs.
        respelled = {
            key
            for key in within - hubs
            if changed[key] != plain[key] and (key in removed or (changed[key] and plain[key]))
        }
        if not (doubtful or respelled):
            return new, old
        within, hubs = within | doubtful, hubs | respelled


def _by_key(terms: Iterable[tuple[str, str, str]]) -> defaultdict[str, set[tuple[str, str]]]:
    """Identities count too: when another term becomes the usual one, mentions pass to it."""
    found = defaultdict(set)
    for key, identity, spelling in terms:
        found[key].add((identity, spelling))
    return found

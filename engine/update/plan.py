"""Work out, without writing, what a draft does to terms, links, cliques and profiles."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from nearword.engine.ragged import NO_INTS, Ints, among, distinct, pack
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.cliques import OverflowingError
from nearword.engine.update.corrections import Corrections
from nearword.engine.update.draft import Draft
from nearword.engine.update.graph import Graph, extract_graph
from nearword.engine.update.local import Scope, Update, update
from nearword.engine.update.reader import Name, Reader, StoredTerm
from nearword.models.entries import Entry
from nearword.models.errors import LimitError, listed
from nearword.models.files import Progress, no_progress
from nearword.models.terms import exact_key


@dataclass(slots=True)
class Delta:
    graph: Graph  # Without its pairs, which `update` has.
    ids: Ints  # Along `graph.keys`.
    first_new_id: int  # Terms from this id on have no row yet.
    removed: dict[int, Name]
    update: Update

    def names(self) -> dict[int, Name]:
        names = zip(self.graph.keys, self.graph.spellings, strict=True)
        return dict(zip(self.ids.tolist(), names, strict=True)) | self.removed


class _Earlier(NamedTuple):
    """The stored terms that an update starts from."""

    within: list[StoredTerm]
    ends: list[StoredTerm]
    hubs: set[str]


def graph_of(
    draft: Draft, within: set[str], hubs: set[str], ends: set[str], **options: Any
) -> Graph:
    """The terms and pairs `within` some keys, and all the pairs of the `hubs` among those.

    `ends` are the other keys that those pairs have. Their own entries, of which there can be
    thousands, aren't read. `options` are those of `extract_graph`.
    """
    keys = within | ends if ends else within
    removals = draft.corrections.on(keys).values()
    graph = extract_graph(draft.holding(within, hubs), removals, keys, **options)
    if ends:
        inner, hub = graph.marks(within), graph.marks(hubs)
        kept = (inner[graph.a] & inner[graph.b]) | hub[graph.a] | hub[graph.b]
        graph.a, graph.b, graph.stated = graph.a[kept], graph.b[kept], graph.stated[kept]
    return graph


def plan(reader: Reader, draft: Draft, progress: Progress = no_progress) -> Delta:
    """The local update: it reads only the touched terms' entries and the rows around them."""
    progress("Linking terms", 0, None)
    within, hubs = draft.reach()
    options = {"language": reader.language(), "usage": reader.weighting() == "usage"}
    while True:
        ends = draft.partners(hubs) - within if hubs else set()
        if ends:
            within |= (removed := draft.with_removals(ends))  # No stored term shows its spelling.
            ends -= removed
        stored, far = reader.terms_of(within), reader.terms_of(ends) if ends else []
        graph = graph_of(draft, within, hubs, ends, settled=far, **options)
        # Where a key's terms split or join, any mention of it may now go to another one.
        if (regrouped := _regrouped(graph, stored)) <= hubs:
            break
        hubs |= regrouped
    continued = _continued(graph, stored + far, regrouped)
    return _delta(reader, graph, continued, _Earlier(stored, far, hubs), progress)


def plan_afresh(
    reader: Reader, entries: Sequence[Entry], keys: Collection[str], progress: Progress
) -> Delta:
    """A full build from the corrected entries. Of the derived data it trusts only the term ids."""
    progress("Linking terms", 0, None)
    graph = extract_graph(
        [entry for entry in entries if entry.kind != "paradigm"],
        Corrections(reader).on().values(),
        keys,
        language=reader.language(),
        usage=reader.weighting() == "usage",
        limited=False,
    )
    return _delta(reader, graph, _continued(graph, reader.terms_of(keys), ()), None, progress)


def _regrouped(graph: Graph, stored: list[StoredTerm]) -> set[str]:
    """The stored keys that have or had several terms, and no longer the same ones."""
    shared = {term.key for term in stored if term.variant}
    if graph.keys != graph.identities:
        shared.update(k for k, own in zip(graph.keys, graph.identities, strict=True) if k != own)
    if not shared:
        return shared
    old = {(t.key, t.variant or t.key, exact_key(t.spelling)) for t in stored if t.key in shared}
    terms = zip(graph.keys, graph.identities, graph.spellings, strict=True)
    new = {(key, identity, exact_key(text)) for key, identity, text in terms if key in shared}
    return {key for key, _, _ in old ^ new} & {key for key, _, _ in old}


def _continued(graph: Graph, stored: list[StoredTerm], regrouped: Collection[str]) -> list[int]:
    """Each term's stored id, or 0. An id never passes from `Turkey` to `turkey`."""
    known = {term.variant or term.key: term for term in stored}
    return [
        term.id
        if (term := known.get(identity))
        and (term.key not in regrouped or exact_key(term.spelling) == exact_key(text))
        else 0
        for identity, text in zip(graph.identities, graph.spellings, strict=True)
    ]


def _delta(
    reader: Reader,
    graph: Graph,
    continued: list[int],
    earlier: _Earlier | None,
    progress: Progress,
) -> Delta:
    """Without `earlier` terms to update, the build is a fresh one."""
    first_new_id, fresh = reader.next_term_id(), earlier is None
    stored, far, hubs = earlier or _Earlier([], [], set())
    new_ids, staying = count(first_new_id), set(continued)
    ids = np.array([id or next(new_ids) for id in continued], np.int64)
    removed = {t.id: (t.key, t.spelling) for t in stored if t.id not in staying}
    pairs = pack(ids[graph.a], ids[graph.b])
    order = pairs.argsort(kind="stable")
    pairs, stated = pairs[order], graph.stated.take(order)
    graph.a = graph.b = order = NO_INTS  # Large, and done with.
    graph.stated = stated[:0].copy()
    hub_ids = ends = NO_INTS
    if far:
        hub_ids = distinct(ids[graph.marks(hubs)], _ids(t.id for t in stored if t.key in hubs))
        ends = _ids(term.id for term in far)
        inner = ~among(ids, ends)
        graph, ids = graph.terms_only(inner), ids[inner]

    def read(ids: Ints) -> Profiles:
        return reader.profiles(ids[ids < (0 if fresh else first_new_id)])

    progress("Finding cliques", 0, None)
    scope = Scope(np.sort(ids), _ids(removed), hub_ids, ends)
    try:
        changes = update(read, scope, pairs, stated, limited=not fresh)
    except OverflowingError as overflow:
        spelled = dict(zip(ids.tolist(), graph.spellings, strict=True))
        terms = (spelled.get(id) or reader.names(np.array([id]))[0][1] for id in overflow.terms)
        raise LimitError(
            f"This passes the limit on {overflow.limit}, {overflow.most:,}, around "
            f"{listed(terms)}. Nothing was changed."
        ) from None
    return Delta(graph, ids, first_new_id, removed, changes)


def _ids(ids: Iterable[int]) -> Ints:
    return np.array(sorted(ids), np.int64)

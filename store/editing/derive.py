"""Work out, without writing, what a draft does to terms, links, cliques and profiles."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from nearword.engine.ragged import NO_INTS, Ints, pack
from nearword.engine.space.profiles import Profiles
from nearword.engine.update.cliques import OverflowingError
from nearword.engine.update.graph import Graph, extract_graph
from nearword.engine.update.local import ReadProfiles, Update, update
from nearword.models.entries import Entry
from nearword.models.errors import LimitError, listed
from nearword.models.files import Progress, no_progress
from nearword.store.editing.draft import Draft
from nearword.store.queries.lexicon import Lexicon, Name
from nearword.store.sqlite.connection import json_text


@dataclass(slots=True)
class Derived:
    graph: Graph
    ids: Ints  # Along `graph.keys`.
    first_new_id: int  # Terms from this id on have no row yet.
    removed: dict[int, Name]
    update: Update

    def names(self) -> dict[int, Name]:
        names = zip(self.graph.keys, self.graph.spellings, strict=True)
        return dict(zip(self.ids.tolist(), names, strict=True)) | self.removed


def derive(lexicon: Lexicon, draft: Draft, progress: Progress = no_progress) -> Derived:
    """The local update: it reads only the touched terms' entries and the rows around them."""
    keys = draft.touched()
    return _derive(lexicon, draft, draft.mentioning(keys), keys, progress, fresh=False)


def derive_afresh(
    lexicon: Lexicon, entries: Sequence[Entry], keys: Collection[str], progress: Progress
) -> Derived:
    """A full build. Of the derived data it trusts only the terms' ids."""
    return _derive(lexicon, Draft(lexicon.db), entries, keys, progress, fresh=True)


def _derive(
    lexicon: Lexicon,
    draft: Draft,
    entries: Sequence[Entry],
    keys: Collection[str],
    progress: Progress,
    fresh: bool,
) -> Derived:
    progress("Linking terms", 0, None)
    found = extract_graph(entries, draft.suppressions_on(keys), keys, limited=not fresh)
    known = dict(
        lexicon.db.rows(
            "SELECT t.key, t.id FROM json_each(?) CROSS JOIN nw_terms t ON t.key = value",
            json_text(list(keys)),
        )
    )
    first_new_id = lexicon.db.next_id("nw_terms")
    new_ids = count(first_new_id)
    ids = np.array([known.pop(key, 0) or next(new_ids) for key in found.keys], np.int64)
    gone = NO_INTS if fresh else np.array(sorted(known.values()), np.int64)
    pairs = pack(ids[found.a], ids[found.b])
    order = pairs.argsort(kind="stable")
    pairs, relations = pairs[order], found.relations[order]
    found.a = found.b = found.relations = order = NO_INTS  # Large, and done with.

    progress("Finding cliques", 0, None)
    read = _stored_below(lexicon, 0 if fresh else first_new_id)
    try:
        changes = update(read, np.sort(ids), gone, pairs, relations, limited=not fresh)
    except OverflowingError as overflow:
        spelled = dict(zip(ids.tolist(), found.spellings, strict=True))
        terms = (spelled.get(id) or lexicon.spellings(np.array([id]))[0] for id in overflow.terms)
        raise LimitError(
            f"This passes the limit on {overflow.limit}, {overflow.most:,}, around "
            f"{listed(terms)}. Nothing was changed."
        ) from None
    return Derived(found, ids, first_new_id, lexicon.name_map(gone), changes)


def _stored_below(lexicon: Lexicon, first_new_id: int) -> ReadProfiles:
    def read(ids: Ints) -> Profiles:
        return lexicon.profiles(ids[ids < first_new_id])

    return read

"""A term's senses: clusters of its cliques' members, with their cohorts (Tables 3, 6 and 7)."""

from collections.abc import Iterable
from typing import get_args

import numpy as np

from nearword.engine.ragged import distinct
from nearword.engine.space import algebra
from nearword.engine.space.clustering import Linkage, cluster
from nearword.engine.space.profiles import ANTONYM
from nearword.models import limits
from nearword.models.checks import checked_between, checked_choice
from nearword.models.errors import LimitError
from nearword.models.results import Sense
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id, term_ids
from nearword.store.queries.neighbors import query_of
from nearword.store.queries.spaces import space_of

COHORT_SIMILARITY = 0.25
THRESHOLDS = {"average": 0.1, "single": 0.4}  # Single links chain, so they need to be stronger.
_COHORT_BY_VECTORS = 500  # A KNN has to be told how many.


def senses(
    lexicon: Lexicon,
    text: str,
    method: str = "exact",
    without: str | Iterable[str] = (),
    threshold: float | None = None,
    linkage: Linkage = "average",
) -> list[Sense]:
    checked_choice(linkage, get_args(Linkage), "linkage")
    threshold = THRESHOLDS[linkage] if threshold is None else threshold
    checked_between(threshold, 0, 1, "threshold")
    term = term_id(lexicon, text)
    asked = np.concatenate([[term], term_ids(lexicon, without)])
    cells = lexicon.profiles(asked[:1]).cells
    members = cells["term"][cells["relation"] > ANTONYM].astype(np.int64)
    if len(members) > limits.QUERY_TERMS:
        raise LimitError(
            f'"{text}" has {len(members):,} links; the limit on terms to cluster is '
            f"{limits.QUERY_TERMS:,}."
        )
    names = lexicon.name_map(members)
    # In the order of their keys, so that ties fall the same way in any store.
    members = np.array(sorted(names, key=names.__getitem__), np.int64)
    space = space_of(lexicon, lexicon.profiles(np.concatenate([asked, members])), method)
    query, basis = query_of(lexicon, asked, space.vectors[: len(asked)], 1)
    vectors = algebra.unit(space.vectors[len(asked) :])
    if basis is not None:
        # A member goes with what is subtracted unless it is closer to what is left.
        remain = (
            vectors @ algebra.unit(query[None])[0]
            > algebra.lengths(vectors @ basis.T) + algebra.NOTHING
        )
        members, vectors = members[remain], algebra.unit(algebra.reject(vectors[remain], basis))
    if not len(members):
        return []

    # Every member shares the head word, which says nothing of which sense it is in.
    between = algebra.similarities(algebra.reject(vectors, space.axis(term)[None]))
    found = []
    for rows in cluster(between, threshold, linkage):
        own = vectors[rows]
        centre = np.add.reduce(own) / len(rows)
        ids, scores = space.scan(centre, 1.0, _COHORT_BY_VECTORS)
        near = scores > COHORT_SIMILARITY
        found.append((members[rows], algebra.rounded(own @ centre), ids[near], scores[near]))
    names |= lexicon.name_map(distinct(*(ids for _, _, ids, _ in found)))

    result = []
    for own_ids, centrality, ids, scores in found:
        cluster_, cohort = (
            sorted(zip((-values).tolist(), map(names.__getitem__, which.tolist()), strict=True))
            for which, values in ((own_ids, centrality), (ids, scores))
        )
        result.append(
            Sense(
                tuple([name[1] for _, name in cluster_]),
                tuple([name[1] for _, name in cohort]),
                tuple([-minus for minus, _ in cohort]),
            )
        )
    return result

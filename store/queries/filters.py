"""Conditions on neighbours, applied before the top k are taken."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nearword.engine.ragged import Ints, Mask, among, distinct
from nearword.engine.space.profiles import CODE_OF_RELATION
from nearword.engine.space.scan import Allowed
from nearword.models.checks import checked_choice
from nearword.models.entries import PARTS_OF_SPEECH, RELATED, Relation
from nearword.models.parts import pos_bits
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of, known_ids, prefix_key
from nearword.store.repository import lookup as repository

# `related` stands for all its kinds, and `indirect` for terms that aren't linked to the query.
_RELATIONS: dict[str, tuple[Relation | None, ...]] = {
    **{relation: (relation,) for relation in ("synonym", *RELATED, "association")},
    "related": RELATED,
    "indirect": (None, "association"),
}


class Filters(NamedTuple):
    pos: str | None = None
    prefix: str | None = None
    pattern: str | None = None
    relation: str | None = None
    among: Iterable[str] | None = None

    def allowed(self, lexicon: Lexicon, relations: dict[int, int]) -> Allowed | None:
        """A test on ids. `relations` holds the codes of the query's own links."""
        tests: list[Allowed] = []
        if self.pos is not None:
            checked_choice(self.pos, PARTS_OF_SPEECH, "pos")
            parts, bits = lexicon.norms().parts, pos_bits(self.pos)
            tests.append(lambda ids: parts[ids] & bits > 0)
        if self.relation is not None:
            checked_choice(self.relation, _RELATIONS, "relation")
            codes = {CODE_OF_RELATION[name] for name in _RELATIONS[self.relation]}
            tests.append(
                lambda ids: np.array([relations.get(id, 0) in codes for id in ids.tolist()], bool)
            )
        if self.among is not None:
            texts = [self.among] if isinstance(self.among, str) else self.among
            listed = distinct(known_ids(lexicon, list(texts)))
            tests.append(lambda ids: among(ids, listed))
        if self.prefix is not None or self.pattern is not None:
            start = "" if self.prefix is None else prefix_key(self.prefix)
            pattern = None if self.pattern is None else key_of(self.pattern)
            tests.append(lambda ids: repository.are_matching(lexicon.db, ids, start, pattern))

        def all_pass(ids: Ints) -> Mask:
            passed = np.ones(len(ids), bool)
            for test in tests:
                passed[passed] = test(ids[passed])
            return passed

        return all_pass if tests[1:] else tests[0] if tests else None

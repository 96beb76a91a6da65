"""Conditions on neighbours, applied before the top k are taken."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nearword.engine.ragged import Ints, Mask, among
from nearword.engine.space.profiles import RELATION_OF_CODE
from nearword.engine.update.graph import pos_bits
from nearword.models.checks import checked_choice
from nearword.models.entries import PARTS_OF_SPEECH, RELATED
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of, prefix_key
from nearword.store.queries.spaces import Allowed
from nearword.store.sqlite.connection import carray, json_text

# `related` stands for all its kinds, and `indirect` for terms that no entry pairs with the query.
_RELATIONS: dict[str, tuple[str | None, ...]] = {
    **{relation: (relation,) for relation in ("synonym", *RELATED)},
    "related": RELATED,
    "indirect": (None,),
}
_WHERE = "SELECT id FROM carray(?1) CROSS JOIN nw_terms ON id = value WHERE "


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
            codes = {RELATION_OF_CODE.index(name) for name in _RELATIONS[self.relation]}
            tests.append(
                lambda ids: np.array([relations.get(id, 0) in codes for id in ids.tolist()], bool)
            )
        if self.among is not None:
            texts = [self.among] if isinstance(self.among, str) else self.among
            listed = lexicon.db.column(
                "SELECT t.id FROM json_each(?) CROSS JOIN nw_terms t ON t.key = value",
                json_text([key_of(text) for text in texts]),
            )
            tests.append(lambda ids: _is_in(ids, listed))
        if self.prefix is not None:
            tests.append(_keys(lexicon, "substr(key, 1, length(?2)) = ?2", prefix_key(self.prefix)))
        if self.pattern is not None:
            tests.append(_keys(lexicon, "key GLOB ?2", key_of(self.pattern)))

        def all_pass(ids: Ints) -> Mask:
            passed = np.ones(len(ids), bool)
            for test in tests:
                passed[passed] = test(ids[passed])
            return passed

        return all_pass if tests[1:] else tests[0] if tests else None


def _keys(lexicon: Lexicon, condition: str, text: str) -> Allowed:
    return lambda ids: _is_in(ids, lexicon.db.column(_WHERE + condition, carray(ids), text))


def _is_in(ids: Ints, chosen: list[int]) -> Mask:
    return among(ids, np.array(sorted(chosen), np.int64))

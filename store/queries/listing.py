"""Lists of terms: by pages, and as completions of what is being typed."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, get_args

import numpy as np

from nearword.engine.lookup.variants import drops_accents
from nearword.engine.ragged import Mask
from nearword.models.checks import checked_choice, checked_k, checked_whole
from nearword.models.entries import PARTS_OF_SPEECH
from nearword.models.errors import InputError
from nearword.models.parts import ALL_SENSES_OFFEND, pos_bits
from nearword.models.results import Match, Order
from nearword.models.terms import loose_key, spelling
from nearword.store.queries.bulk import as_list
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import candidates, key_of, known_ids, prefix_key
from nearword.store.repository import lookup as repository

_COMPLETIONS = 5_000  # Terms looked at, so that one letter is as quick in a million as in a few.


class Selection(NamedTuple):
    prefix: str = ""
    pattern: str | None = None
    pos: str | None = None
    offensive: bool = False


def terms(
    lexicon: Lexicon, only: Selection, order: Order, offset: int, limit: int | None
) -> list[str]:
    checked_choice(order, get_args(Order), "order")
    if (offset := checked_whole(offset, "offset")) < 0:
        raise InputError(f"offset must be a whole number from 0 up, not {offset}.")
    limit = None if limit is None else checked_k(limit, name="limit")
    rest = islice(_selected(lexicon, only, order), min(offset, sys.maxsize), None)
    return [term for _, term in islice(rest, limit)]


def count_terms(lexicon: Lexicon, only: Selection) -> int:
    if only.prefix == "" and only.pattern is None:  # Every term's profile has a length.
        return int(np.count_nonzero(lexicon.norms().lengths[_kept(lexicon, only)]))
    return sum(1 for _ in _selected(lexicon, only, "alphabet"))


def complete_term(lexicon: Lexicon, text: str, k: int, offensive: bool) -> list[Match]:
    k, start = checked_k(k), prefix_key(text)
    if not start:
        commonest = _selected(lexicon, Selection(offensive=offensive), "usage")
        return [Match(term, id, "prefix") for id, term in islice(commonest, k)]
    found: dict[int, Match] = {}
    for each in candidates(lexicon, [spelling(text)], loose=True)[0]:
        found.setdefault(each.id, Match(each.term, each.id, each.by))
    starting = repository.loosely_starting(lexicon.db, loose_key(start), _COMPLETIONS)
    parts = lexicon.norms().parts
    for term in sorted(starting, key=lambda term: term.rank):
        if len(found) >= k:
            break
        fits = start.isascii() or drops_accents(start, term.key[: len(start)])
        if fits and (offensive or not parts[term.id] & ALL_SENSES_OFFEND):
            found.setdefault(term.id, Match(term.term, term.id, "prefix"))
    return list(found.values())[:k]


def offensive_among(lexicon: Lexicon, terms: Iterable[str]) -> list[str]:
    texts = as_list(terms, "terms")
    ids = known_ids(lexicon, texts)
    places = ids.nonzero()[0]
    return [texts[at] for at in places[lexicon.norms().parts[ids[places]] & ALL_SENSES_OFFEND > 0]]


def _selected(lexicon: Lexicon, only: Selection, order: Order) -> Iterator[tuple[int, str]]:
    pattern = None if only.pattern is None else key_of(only.pattern)
    rows = repository.matching(lexicon.db, prefix_key(only.prefix), pattern, order == "usage")
    flags = _kept(lexicon, only).tobytes()
    return (row for row in rows if flags[row[0]])


def _kept(lexicon: Lexicon, only: Selection) -> Mask:
    """For each id, whether its part of speech and its labels pass."""
    parts = lexicon.norms().parts
    kept: Mask = np.full(len(parts), True) if only.offensive else parts & ALL_SENSES_OFFEND == 0
    if only.pos is not None:
        kept &= parts & pos_bits(checked_choice(only.pos, PARTS_OF_SPEECH, "pos")) > 0
    return kept

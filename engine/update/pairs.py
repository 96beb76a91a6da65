"""From the mentions of terms in entries to one cell for each pair, in each direction."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from nearword.engine.ragged import Ints, Mask, cross, firsts, look_up, pack, starts, unpack
from nearword.engine.space.profiles import ANTONYM, CELL, CODE_OF_RELATION, ONE, Cells
from nearword.engine.update.claims import CONVERSE, SYNONYM_TAGS, TAGS, Claim, tag_of
from nearword.models import limits
from nearword.models.entries import FULL_STRENGTH, RELATIONS, Entry
from nearword.models.errors import LimitError, listed

# All that is claimed of a pair is a set of bits: one for each tag, and two for claims that come
# with no strength.
_BIT = {tag: 1 << place for place, tag in enumerate(TAGS)}
_PLAIN_LINK, _PLAIN_ANTONYM = 1 << len(TAGS), 2 << len(TAGS)
_SETS = np.arange(4 << len(TAGS), dtype=np.int16)
_ASSOCIATION_STRENGTH = FULL_STRENGTH // 4  # For each term, where an entry gives none.
_STRONGEST = 1 << 21  # As strong as a pair gets by cliques, so that its sums stay exact.


def _has(*tags: str) -> Mask:
    return _SETS & sum(map(_BIT.__getitem__, tags)) > 0


# For each set of bits: the set as the other term sees it, the relation that wins, its direction.
_CONVERSE = _SETS & -_PLAIN_LINK | sum(_has(tag) * np.int16(_BIT[CONVERSE[tag]]) for tag in TAGS)
_RELATION = np.select(
    [_has(*SYNONYM_TAGS) if name == "synonym" else _has(name) for name in RELATIONS],
    [CODE_OF_RELATION[name] for name in RELATIONS],
).astype(np.int8)
_DIRECTION = (_has("rule").astype(np.int8) - _has("origin")) * ~_has("synonym", "antonym")


class Mentions(NamedTuple):
    """A mention is one term of one entry. Entry n has the sides 2n, its terms, and 2n + 1."""

    terms: Ints
    sides: Ints
    kept: Mask  # Along all the entries' terms and targets: which are among these mentions.


def extract_pairs(
    entries: Sequence[Entry],
    mentions: Mentions,
    barred: Iterable[Claim],
    index: Mapping[str, int],
    *,
    usage: bool,
    limited: bool,
) -> tuple[Ints, Ints, Cells]:
    """Terms a and b, by their places in `index`, and a cell with what the entries state of them."""
    sizes = np.bincount(mentions.sides, minlength=2 * len(entries))
    first, left = starts(sizes), np.arange(0, len(sizes), 2)
    right = left + np.array([entry.kind != "group" for entry in entries], bool)
    if not usage:
        sizes[left] *= np.array([entry.kind != "association" for entry in entries], bool)
    counts = sizes[left] * sizes[right]
    if limited:
        _check(entries, counts >> (left == right), len(index))
    one, other = cross(first[left], sizes[left], first[right], sizes[right])
    a, b = mentions.terms[one], mentions.terms[other]
    keep = np.where((left == right).repeat(counts), a < b, a != b)
    bits = np.array([_bits(entry, usage) for entry in entries], np.int16).repeat(counts)
    bits = np.where(a < b, bits, _CONVERSE[bits])
    pairs = pack(np.minimum(a, b), np.maximum(a, b))
    del a, b
    if unsaid := _bits_barred(barred, index):
        ordered = np.array(sorted(unsaid), np.int64)
        keep &= look_up(ordered, np.array([unsaid[p] for p in ordered.tolist()]), pairs) & bits == 0
    order = keep.nonzero()[0]
    order = order[pairs[order].argsort()]
    pairs, bits = pairs[order], bits[order]
    each = firsts(pairs).nonzero()[0]
    said = np.bitwise_or.reduceat(bits, each)

    cells = np.zeros((2, len(each)), CELL)
    opposed, strengths = _RELATION[said] == ANTONYM, np.zeros(len(each), np.int64)
    if usage and any(entry.strengths or entry.kind == "association" for entry in entries):
        own = _strengths(entries)[mentions.kept]
        products = own[one[order]] * own[other[order]]
        # An antonym overrides all else that is said of its pair.
        products *= (bits & _BIT["antonym"] > 0) == opposed[firsts(pairs).cumsum() - 1]
        sums = np.add.reduceat(products, each)
        strengths = np.minimum(-(-sums * ONE // FULL_STRENGTH**2), _STRONGEST)
    by_cliques = (said & _PLAIN_LINK > 0) | (strengths == 0)
    by_rule = (said & _PLAIN_ANTONYM > 0) | (strengths == 0)
    cells["counted"] = by_cliques & (_RELATION[said] > ANTONYM)
    cells["strength"] = np.where(opposed, np.where(by_rule, -2 * ONE, -strengths), strengths)
    for cell, seen in zip(cells, (said, _CONVERSE[said]), strict=True):
        cell["relation"], cell["direction"] = _RELATION[seen], _DIRECTION[seen]
    a, b = unpack(pairs[each])
    return np.concatenate([a, b]), np.concatenate([b, a]), cells.ravel()


def _bits(entry: Entry, usage: bool) -> int:
    bit = _BIT[tag_of(entry)]
    if (usage and entry.strengths) or entry.kind == "association":
        return bit
    return bit | (_PLAIN_ANTONYM if entry.kind == "antonym" else _PLAIN_LINK)


def _strengths(entries: Sequence[Entry]) -> Ints:
    """Of each term and target of each entry."""
    each = (
        entry.strengths
        or repeat(
            _ASSOCIATION_STRENGTH * (entry.kind == "association"), len(entry.terms + entry.targets)
        )
        for entry in entries
    )
    strengths = np.fromiter(chain.from_iterable(each), np.int64)
    loose = np.array([entry.kind == "association" for entry in entries], bool)
    # An association has nothing but its strength, so that can't be 0.
    strengths[loose.repeat([len(e.terms + e.targets) for e in entries]) & (strengths == 0)] = 1
    return strengths


def _bits_barred(barred: Iterable[Claim], index: Mapping[str, int]) -> dict[int, int]:
    """For each packed pair, the bits that no entry may claim."""
    known = [(index[a], index[b], tag) for a, b, tag in barred if a in index and b in index]
    if not known:
        return {}
    a, b, bits = np.array([(a, b, _BIT[tag]) for a, b, tag in known]).T
    pairs = pack(np.minimum(a, b), np.maximum(a, b))
    unsaid: dict[int, int] = {}
    for pair, bit in zip(
        pairs.tolist(), np.where(a < b, bits, _CONVERSE[bits]).tolist(), strict=True
    ):
        unsaid[pair] = unsaid.get(pair, 0) | bit
    return unsaid


def _check(entries: Sequence[Entry], pairs: Ints, terms: int) -> None:
    most = limits.PAIRS_AT_ONCE + limits.PAIRS_PER_TERM * terms
    if (total := int(pairs.sum())) > most:
        raise LimitError(
            f"These entries make {total:,} pairs; the limit on pairs from one edit or import is "
            f"{most:,}. The largest holds {listed(entries[int(pairs.argmax())].terms)}."
        )

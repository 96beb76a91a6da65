"""From entries and suppressions to terms and links."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, repeat

import numpy as np

from nearword.engine.ragged import Ints, Mask, among, cross, distinct, firsts, starts
from nearword.engine.space.profiles import CODE_OF_RELATION
from nearword.models import limits
from nearword.models.entries import FAMILIES, PARTS_OF_SPEECH, RELATED, Entry, Suppression
from nearword.models.errors import LimitError, listed
from nearword.models.terms import keys_of, term_key

_POS_BITS: dict[str, int] = {name: 1 << bit for bit, name in enumerate(PARTS_OF_SPEECH)}
_OTHER_POS = 1 << len(PARTS_OF_SPEECH)
_ANY_POS = 2 * _OTHER_POS - 1

_CONVERSE = np.arange(len(CODE_OF_RELATION))
_CONVERSE[[CODE_OF_RELATION["broader"], CODE_OF_RELATION["narrower"]]] = [
    CODE_OF_RELATION["narrower"],
    CODE_OF_RELATION["broader"],
]


@dataclass(slots=True)
class Graph:
    """What the entries say of some terms. Arrays run along `keys`, and links index into it."""

    keys: list[str]  # As first mentioned, so that linked terms get close ids and share pages.
    spellings: list[str]
    parts: Ints  # Parts of speech, as `pos_bits`.
    senses: list[int]  # How many groups, lists and rules hold the term.
    frequencies: list[int]
    aliases: set[tuple[int, str, str, str]]  # Term, key, `form` or `hidden`, part of speech.
    a: Ints  # Links and antonym pairs, each in both directions.
    b: Ints
    relations: Ints  # The code of what b is to a.


@lru_cache(1024)
def pos_bits(pos: str | None) -> int:
    """A bit for each part of speech named. An entry that names none passes every filter."""
    if pos is None:
        return _ANY_POS
    return sum({_POS_BITS.get(name, _OTHER_POS) for name in pos.split(",")})


def extract_graph(
    entries: Sequence[Entry],
    suppressions: Collection[Suppression],
    keys: Collection[str],
    limited: bool = True,
) -> Graph:
    """Graph those of `keys` that exist, and the links among them.

    `entries` holds, oldest first, every entry that mentions one of the keys.
    """
    gone = {suppression.a for suppression in suppressions if suppression.kind == "term"}
    texts = list(chain.from_iterable([entry.terms + entry.targets for entry in entries]))
    spellings = list(dict.fromkeys(texts))
    wanted = {*keys} - gone if gone else keys
    spellings = list(compress(spellings, map(wanted.__contains__, keys_of(spellings))))
    keys_spelled = keys_of(spellings)
    present = list(dict.fromkeys(keys_spelled))
    index = {key: place for place, key in enumerate(present)}
    term_of = np.fromiter(map(index.__getitem__, keys_spelled), np.int64)

    # A mention is one term of one entry. Each entry has two sides: its terms, then its targets.
    number = {text: place for place, text in enumerate(spellings)}
    spelled = np.fromiter(map(number.get, texts, repeat(-1)), np.int64, len(texts))
    sizes = [size for entry in entries for size in (len(entry.terms), len(entry.targets))]
    sides, spelled = np.arange(len(sizes)).repeat(sizes)[spelled >= 0], spelled[spelled >= 0]
    terms = term_of[spelled]
    del texts, number, keys_spelled

    lists = np.array([entry.kind == "list" for entry in entries], bool)[sides >> 1]
    targets = sides & 1 == 1
    # Some formats force headwords into lower case, so those don't vote on the spelling.
    heads = np.array([entry.kind != "group" and not entry.joins for entry in entries], bool)
    votes = np.bincount(spelled[targets | ~heads[sides >> 1]], minlength=len(spellings))
    ranked = np.lexsort((-votes, term_of))
    winners = ranked[firsts(term_of[ranked])]

    synonyms = np.array([entry.relation == "synonym" for entry in entries], bool)[sides >> 1]
    frequencies, aliases = _details(entries, index)
    return Graph(
        present,
        [spellings[winner] for winner in winners.tolist()],
        _parts(entries, terms, sides >> 1, lists & targets, len(present)),
        np.bincount(terms[synonyms], minlength=len(present)).tolist(),
        frequencies,
        aliases,
        *_links(entries, suppressions, index, terms, sides, limited),
    )


def _parts(entries: Sequence[Entry], terms: Ints, owners: Ints, items: Mask, count: int) -> Ints:
    """A headword that is both noun and verb says little of each item: that counts last."""
    bits = np.array([pos_bits(entry.pos) for entry in entries], np.int64)[owners]
    vague = items & (bits & (bits - 1) != 0) & (bits != _ANY_POS)
    parts = np.zeros(count, np.int64)
    np.bitwise_or.at(parts, terms, bits << 8 * vague)
    return np.where(parts & 0xFF, parts & 0xFF, parts >> 8)


def _details(
    entries: Sequence[Entry], index: dict[str, int]
) -> tuple[list[int], set[tuple[int, str, str, str]]]:
    frequencies = [0] * len(index)
    aliases = set()
    for entry in entries:
        for detail in entry.details:
            if (term := index.get(term_key(detail.term))) is None:
                continue
            frequencies[term] += detail.frequency or 0
            for form in detail.forms:
                aliases.add((term, term_key(form), "form", entry.pos or ""))
            for label in detail.hidden:
                aliases.add((term, term_key(label), "hidden", ""))
    return frequencies, aliases


def _links(
    entries: Sequence[Entry],
    suppressions: Collection[Suppression],
    index: dict[str, int],
    terms: Ints,
    sides: Ints,
    limited: bool,
) -> tuple[Ints, Ints, Ints]:
    sizes = np.bincount(sides, minlength=2 * len(entries))
    first = starts(sizes)
    left = np.arange(0, len(sizes), 2)
    right = left + np.array([entry.kind != "group" for entry in entries], bool)
    counts = sizes[left] * sizes[right]
    most = limits.PAIRS_AT_ONCE + limits.PAIRS_PER_TERM * len(index)
    if limited and (total := int((counts >> (left == right)).sum())) > most:
        raise LimitError(
            f"These entries make {total:,} pairs; the limit on pairs from one edit or import is "
            f"{most:,}. The largest holds {listed(entries[counts.argmax()].terms)}."
        )
    a, b = (terms[places] for places in cross(first[left], sizes[left], first[right], sizes[right]))
    codes = np.array([CODE_OF_RELATION[entry.relation] for entry in entries], np.int64)
    codes = codes.repeat(counts)
    keep = np.where((left == right).repeat(counts), a < b, a != b)
    a, b, codes = a[keep], b[keep], codes[keep]

    # With the code in the low bits, a sort puts the relation that wins first among its pair's.
    said = distinct(a << 33 | b << 3 | codes, b << 33 | a << 3 | _CONVERSE[codes])
    unsaid = [
        index[x] << 33 | index[y] << 3 | CODE_OF_RELATION[relation]
        for kind, one, other in suppressions
        if kind in FAMILIES and one in index and other in index
        for relation in (RELATED if kind == "related" else (kind,))
        for x, y in ((one, other), (other, one))
    ]
    if unsaid:
        said = said[~among(said, np.sort(unsaid))]
    said = said[firsts(said >> 3)]
    return said >> 33, said >> 3 & (1 << 30) - 1, said & 7

"""How likely a person is to give one term for another: a weighted sum of a few features.

A cosine alone favours rare words that hang on one link. scripts/fit_synonyms.py fits the weights.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from nearword.engine.ragged import Floats, Ints, Mask, firsts, starts
from nearword.engine.space.profiles import (
    ANTONYM,
    ASSOCIATION,
    CODE_OF_RELATION,
    ONE,
    Cells,
    Profiles,
)
from nearword.engine.synonyms import weights
from nearword.engine.synonyms.senses import MAIN_FORM, Links, StatedSense, Tie, is_marked
from nearword.engine.synonyms.usage import Usage
from nearword.models.entries import FULL_STRENGTH
from nearword.models.parts import pos_bits

FEATURES = (
    "cosine",  # Its square root.
    "strength",  # The logarithm of the pair's.
    "overlap",  # The logarithm of how many cells the two profiles share.
    "count",  # The logarithm of how often the candidate was seen...
    "count squared",
    "links",  # ...and of how many links it has, which stands in where nothing is counted.
    "links squared",
    "synonym",  # For each relation, the root of the pair's strength, summed over the senses.
    "similar",
    "broader",
    "narrower",
    "listing",  # The same for lists of the candidate that hold the word.
    "association",
    "sense",  # The logarithm of the share of its best sense.
    "part of speech",  # The logarithm of that one's share.
    "place",  # The logarithm of its place in its list, and of that list's length.
    "list",
    "letters",  # The logarithm of their number.
    "phrase",
    "stem",  # It starts as the word does, or holds it.
    "name",  # It has a capital that the word lacks.
    "marked",  # It has a label, such as slang.
    "main form",
)
_COLUMN_OF_CODE = np.array([0, 0, 0, 1, 2, 3, 1, 1])  # Synonym, similar, broader or narrower.
_LISTING = 4
_SYNONYM = CODE_OF_RELATION["synonym"]
_LEAD = 1.0  # Of the user's own synonyms over all others.
_COVERAGE = 0.6  # A sense's best word is at least this likely, times its share, beside the first.
_RARE, _RARITY = 0.1, 0.5  # A sense's share beside the usual one's, and the cost of less.
_FAINT = 3.5  # How far a score may lie below the best.
_NEAR = 0.15  # The least cosine of an association.
_PULL = 0.08  # The least part of that cosine that the terms of its sense must give.
_BROADER = 2  # Of one group: `person` and `individual`, but not `soul` and `mortal` as well.
_STEM = 4  # Letters.
_ASSOCIATIONS = 60  # The most that are looked at.
_POS_BITS = pos_bits(None)


class Pool(NamedTuple):
    """The terms that could stand in for a word. Each array has an item for each."""

    places: Ints  # In the word's `Links`.
    features: Floats  # (terms, FEATURES)
    senses: Ints  # The place of its best sense.
    ties: Ints  # The place in `all_ties` of what gives it that sense; -1 for an association.
    edited: Mask  # The user paired it with the word.
    unplaced: Mask  # An association whose sense is a guess.
    shares: Floats  # Of the senses, as they were weighed.
    all_ties: list[Tie]
    counted: bool  # Whether the word's entries have strengths.

    def has(self, feature: str) -> Mask:
        return self.features[:, FEATURES.index(feature)] > 0

    def scores(self) -> Floats:
        """Logits: a difference of 1 makes one term e times as likely as another."""
        fitted = weights.WITH_COUNTS if self.counted else weights.PLAIN
        found: Floats = self.features @ np.array([fitted[name] for name in FEATURES])
        # A common word of a rare sense is no first answer: `guy` for `cat`.
        usual = self.shares[self.senses] / (self.shares.max(initial=0) or 1)
        found += _RARITY * np.log(np.clip(usual / _RARE, 0.01, 1)) * self.counted
        # A common sense gets its best word in among the first, though that be a rare phrase.
        linked = (self.ties >= 0).nonzero()[0]
        order = linked[np.lexsort((-found[linked], self.senses[linked]))]
        best = order[firsts(self.senses[order])]
        floors = found.max(initial=-np.inf) + np.log(_COVERAGE * self.shares[self.senses[best]])
        found[best] = np.maximum(found[best], floors)
        # The user's own synonyms have no counts, and were added to be seen.
        if (own := self.edited & self.has("synonym")).any():
            found[own] = np.logaddexp(found[own], found[~own].max(initial=-np.inf) + _LEAD)
        return found

    def is_answer(self, scores: Floats) -> Mask:
        """False for far associations, faint narrower terms, and all but a broader group's best."""
        cosines, loose = self.features[:, 0] ** 2, self.ties < 0
        sure = self.has("synonym") | self.edited
        narrower = self.has("narrower") & ~sure
        faint = scores < scores[~self.edited].max(initial=-np.inf) - _FAINT
        kept: Mask = ~(loose & (cosines < _NEAR) | (loose | narrower) & faint)
        order = (self.has("broader") & ~sure).nonzero()[0]
        order = order[np.lexsort((-scores[order], self.ties[order]))]
        later = self.ties[order[_BROADER:]] == self.ties[order[:-_BROADER]]
        kept[order[_BROADER:][later]] = False
        return kept


def worth_a_look(cells: Cells, counts: Ints) -> Cells:
    """A profile without its weaker associations, which are many and never come out on top."""
    loose = (cells["relation"] == ASSOCIATION).nonzero()[0]
    if len(loose) <= _ASSOCIATIONS:
        return cells
    merit = cells["strength"][loose] * np.log(2.0 + counts[cells["term"][loose]])
    keep = np.ones(len(cells), bool)
    keep[loose[(-merit).argsort(kind="stable")[_ASSOCIATIONS:]]] = False
    return cells[keep]


class _Members(NamedTuple):
    """Each standing term of each tie."""

    places: Ints
    ties: Ints
    senses: Ints
    columns: Ints
    strengths: Floats
    ranks: Ints  # Its place in the tie.
    sizes: Ints  # The tie's.


def pool(
    word: Cells,
    rows: Profiles,
    links: Links,
    senses: Sequence[StatedSense],
    factors: Floats,
    usage: Usage,
    counts: Floats,
) -> Pool:
    """`word` is its whole profile, and `rows` and `counts` are those of its `links`.

    `factors` weigh the senses, beyond their shares. One of 0 leaves a sense out.
    """
    count, codes, ids = len(rows.ids), np.array(links.codes), rows.ids
    ties = [tie for sense in senses for tie in sense.ties]
    members = _members(ties, senses, links, codes)
    weighed = members.strengths * factors[members.senses]
    sums = np.bincount(members.places * 5 + members.columns, weighed, count * 5).reshape(-1, 5)

    # A term's best sense is one of the word's own, if any holds it.
    order = np.lexsort((-weighed * np.where(members.columns == _LISTING, 1e-6, 1), members.places))
    best = order[firsts(members.places[order])]
    sense_of, tie_of = np.full((2, count), -1)
    sense_of[members.places[best]], tie_of[members.places[best]] = (
        members.senses[best],
        members.ties[best],
    )

    # The word's profile as the chosen senses have it, and its product with each row.
    cell_of = word["term"].searchsorted(ids)
    query = np.multiply(word["strength"], word["weight"], dtype=float)
    if (factors != 1).any():
        whole = np.bincount(members.places, members.strengths, count)
        query[cell_of] *= np.divide(sums.sum(axis=1), whole, np.ones(count), where=whole > 0)
    owners, cells, values = _shared(word, rows, usage.slots)
    products = values * query[cells]
    dots = np.bincount(owners, products, count)
    cosines = dots / usage.lengths[ids] / np.sqrt(query @ query)

    loose = codes == ASSOCIATION
    bits = np.array([pos_bits(sense.pos) for sense in senses])
    shares = np.array([sense.share for sense in senses])
    unplaced = np.zeros(count, bool)
    if loose.any():
        sense_of_cell = np.full(len(word), -1)
        sense_of_cell[cell_of] = sense_of
        through = sense_of_cell[cells]
        pulling = (loose[owners] & (through >= 0)).nonzero()[0]
        pairs = (loose.cumsum() - 1)[owners[pulling]] * len(senses) + through[pulling]
        pull = np.bincount(pairs, products[pulling], int(loose.sum()) * len(senses))
        pull = pull.reshape(-1, len(senses)) + 1e-3 * shares
        pull *= (usage.parts[ids[loose], None] & bits & _POS_BITS > 0) * (factors > 0)
        unplaced[loose] = pull.max(axis=1) < _PULL * dots[loose]
        sense_of[loose] = np.where(pull.max(axis=1) > 0, pull.argmax(axis=1), -1)

    places = ((sums.any(axis=1) | loose) & (sense_of >= 0)).nonzero()[0]
    sense_of, tie_of, chosen = sense_of[places], tie_of[places], ids[places]
    shares = shares * factors
    shares /= shares.sum() or 1
    seen, linked = np.log1p(counts[places]), np.log(1.0 + usage.links[chosen])
    features = np.empty((len(FEATURES), len(places)))
    features[:7] = (
        np.sqrt(np.maximum(cosines[places], 0)),
        np.log(np.maximum(word["strength"][cell_of[places]], 1) / ONE),
        np.log1p(np.bincount(owners, minlength=count)[places]),
        seen,
        seen**2 / 10,
        linked,
        linked**2 / 10,
    )
    features[7:12] = np.sqrt(sums[places].T)
    features[12] = loose[places]
    features[13] = np.log(0.01 + shares[sense_of])
    features[14] = np.log(0.01 + ((bits[:, None] & bits > 0) @ shares)[sense_of])
    in_list = np.zeros((2, count))
    in_list[:, members.places[best]] = members.ranks[best], members.sizes[best]
    features[15:17] = np.log1p(in_list[:, places])
    features[17:] = _looks(links, links.codes.index(0), places, tie_of, ties)
    edited = np.array([sense.edited for sense in senses])[members.senses]
    mine = np.bincount(members.places, edited * weighed, count)[places] > 0
    counted = any(tie.strengths for tie in ties)
    return Pool(places, features.T, sense_of, tie_of, mine, unplaced[places], shares, ties, counted)


def _members(ties: list[Tie], senses: Sequence[StatedSense], links: Links, codes: Ints) -> _Members:
    terms: list[str] = []
    numbers: list[int] = []
    for tie in ties:
        terms += tie.terms
        numbers += tie.strengths or [FULL_STRENGTH] * len(tie.terms)
    sense_of_tie = np.arange(len(senses)).repeat([len(sense.ties) for sense in senses])
    sizes = np.array([len(tie.terms) for tie in ties], np.int64)
    tie_of = np.arange(len(ties)).repeat(sizes)
    places = np.fromiter(map(links.__getitem__, terms), np.int64, len(terms))
    said = np.array([CODE_OF_RELATION[tie.relation] for tie in ties], np.int64)[tie_of]
    stands = (places >= 0) & (codes[places] > ANTONYM) & (codes[places] <= said)
    # A synonym that the user removed doesn't come back as a broader term of another sense.
    edited = np.array([sense.edited for sense in senses], bool)[sense_of_tie[tie_of]]
    removed = np.zeros(len(codes), bool)
    removed[places[(places >= 0) & (said == _SYNONYM) & ~stands]] = True
    stands &= edited | ~removed[places]
    tie_of, said = tie_of[stands], said[stands]
    sense_of = sense_of_tie[tie_of]
    # Without a number of its own, the word weighs as its share of the sense would in a wordnet.
    plain = np.array([1.0 if sense.stray else sense.share**0.4 for sense in senses])[sense_of]
    own = np.array([tie.own for tie in ties])[tie_of] / FULL_STRENGTH
    strengths = np.array(numbers)[stands] / FULL_STRENGTH * np.where(own > 0, own, plain)
    columns = _COLUMN_OF_CODE[said]
    columns[np.array([sense.stray for sense in senses], bool)[sense_of] & (columns == 0)] = _LISTING
    ranks = stands.nonzero()[0] - starts(sizes)[tie_of]
    return _Members(places[stands], tie_of, sense_of, columns, strengths, ranks, sizes[tie_of])


def _shared(word: Cells, rows: Profiles, slots: Ints) -> tuple[Ints, Ints, Floats]:
    """The cells of `rows` that the word has too: each one's row, place in the word and value."""
    terms = rows.cells["term"].astype(np.int64)
    slots[terms] = -1
    slots[word["term"]] = np.arange(len(word))
    cells = slots[terms]
    hits = (cells >= 0).nonzero()[0]
    cells = cells[hits]
    values = rows.cells["strength"][hits] * word["weight"].astype(float)[cells]
    return starts(rows.sizes).searchsorted(hits, "right") - 1, cells, values


def _looks(
    links: Links, own: int, places: Ints, tie_of: Ints, ties: list[Tie]
) -> list[list[float]]:
    """The features that go by spellings and labels."""
    word, chosen = links.keys_in_order[own], places.tolist()
    keys = [links.keys_in_order[place] for place in chosen]
    stem, lower = word[:_STEM], links.terms[own] == word
    labels = [
        links.labels(place, ties[at] if at >= 0 else None)
        for at, place in zip(tie_of.tolist(), chosen, strict=True)
    ]
    return [
        [log(len(key)) for key in keys],
        [" " in key for key in keys],
        [key.startswith(stem) or word in key for key in keys],
        [lower and key != links.terms[place] for key, place in zip(keys, chosen, strict=True)],
        [bool(each) and is_marked(each) for each in labels],
        [MAIN_FORM in each for each in labels],
    ]

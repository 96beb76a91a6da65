"""How English words are used: which constructions they stand in, and what follows them.

`hear` takes an object where `listen` takes `to`, so one can't simply replace the other.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nearword.engine.english.irregular import words
from nearword.engine.suggest.tagger import USE_NAMES, USES, Floats, places_of

PARTICLES = words(
    """about across ahead along apart around aside away back by down forth forward in off on out
    over round through together up"""
)
FOLLOWERS = tuple(
    sorted(
        PARTICLES
        | words(
            """after against among as at between for from into like of onto than to toward towards
            under upon with"""
        )
    )
)
# A verb that ends in one of these may stand without an object: `give up`, unlike `look at`.
ADVERBIAL = PARTICLES - words("about across by through")
_PREPOSITIONS = np.array([each not in PARTICLES - {"about", "in", "on"} for each in FOLLOWERS])

# A word is at home in a construction if it has this share of its uses there.
_USUAL = dict.fromkeys(USE_NAMES, 0.06) | {
    "verb alone": 0.3,
    "verb object": 0.3,
    "verb clause": 0.12,
    "verb predicate": 0.1,
    "verb infinitive": 0.08,
    "verb object predicate": 0.08,
    "verb two objects": 0.04,
    "noun definite": 0.02,
    "noun counted": 0.15,
    "noun mass": 0.17,
    "noun modifier": 0.005,
    "noun clause": 0.02,
    "noun infinitive": 0.04,
    "adjective attribute": 0.2,
    "adjective predicate": 0.08,
    "adjective head": 0.02,
    "adjective clause": 0.03,
    "adverb degree": 0.15,
    "adverb before": 0.12,
    "adverb after": 0.15,
    "adverb opening": 0.04,
}
_USUAL_FOLLOWER = 0.08
_IMAGINED = 2.0  # So many uses of an average word are added to each word's own.
_BY_SHAPE = 12.0  # The weight, in uses, of what a phrase's own words say of it.
_OWN_PREPOSITION = 0.3  # The share of uses at which a word may bring its preposition along.
_COUNTED, _MASS = map(USES["noun"].index, ("counted", "mass"))
_SEEN = 8  # So many uses show a habit.
_OFTEN = 0.35
_ABSTRACT = ("ing", "ness", "ity", "ism", "ery")  # Nouns that end so are seldom counted.
_REWORDED = 0.4  # The fit of a word that only works with the preposition changed or dropped.


class Fit(NamedTuple):
    """How well each of some terms suits a place."""

    fits: Floats  # From 0 to 1.
    followers: list[str | None]  # What each puts in the place of the next preposition, if anything.
    counts: Floats  # How often each was seen as this part of speech.
    likeness: Floats  # How much its habits are the replaced word's, from 0 to 1.


class Habits:
    def __init__(self, names: Sequence[str], counts: NDArray[np.uint16]) -> None:
        """A row of `counts` is for a name such as `verb give up`: `USE_NAMES`, then `FOLLOWERS`."""
        self._rows: Mapping[str, int] = {name: row for row, name in enumerate(names)}
        self._counts, self._averages = {}, {}
        for pos in USES:
            own = np.hstack([counts[:, places_of(pos)], counts[:, len(USE_NAMES) :]])
            # The last row is for words that were never seen.
            self._counts[pos] = own = np.vstack([own, np.zeros_like(own[0])]).astype(np.float32)
            seen = own[:, : len(USES[pos])].sum(axis=1, keepdims=True)
            shares = (own / np.maximum(seen, 1))[seen[:, 0] >= 5]
            self._averages[pos] = shares.mean(axis=0) + 1e-3

    def count(self, pos: str, key: str) -> float:
        return float(self._counts[pos][self._rows.get(f"{pos} {key}", -1), : len(USES[pos])].sum())

    def share(self, pos: str, key: str, what: str) -> float:
        """The share of a word's uses that are in a construction, or have a follower."""
        uses = USES[pos]
        column = uses.index(what) if what in uses else len(uses) + FOLLOWERS.index(what)
        return float(self._shares(pos, [key])[0][0, column])

    def fit(
        self, pos: str, word: str, others: Sequence[str], uses: Floats, follower: str, bound: bool
    ) -> Fit:
        """How `others` would do for `word`, given the chance of each of `USES[pos]` in its place.

        `follower` is the next preposition or particle, if any. It is `bound` if it surely belongs
        to the word; else the word's habits decide.
        """
        shares, counts = self._shares(pos, [word, *others])
        own, shares, size = shares[0], shares[1:], len(USES[pos])
        usual = np.array([_USUAL[f"{pos} {use}"] for use in USES[pos]], np.float32)
        # Where the word itself is seldom so used, the construction is one that any word allows.
        at_home = np.minimum(shares[:, :size] / np.minimum(usual, own[:size] + usual / 3), 1) ** 2
        if pos == "noun":  # A noun that is often counted stands bare only in idioms: `in detail`.
            at_home[shares[:, _COUNTED] > _OFTEN, _MASS] *= _REWORDED
        elif pos == "verb" and "do" in others:  # It only seems to stand alone: `so they did`.
            at_home[others.index("do"), 0] = 0
        fits = at_home @ uses
        for at in np.flatnonzero(counts[1:] < 2).tolist():  # `collect` is an adverb, but only just.
            if any(self.count(other, others[at]) > 3 * _SEEN for other in USES):
                fits[at] *= _REWORDED
        likeness = np.sqrt(shares * own).sum(axis=1) / np.sqrt(shares.sum(axis=1) * own.sum())
        followers: list[str | None] = [None] * len(others)
        if follower in FOLLOWERS:
            column = size + FOLLOWERS.index(follower)
            free = 0 if bound else min(1, self._averages[pos][column] / own[column]) ** 2
            needed = min(max(own[column], 0.1 * bound) / 3, _USUAL_FOLLOWER)
            kept = fits * (free + (1 - free) * np.minimum(shares[:, column] / needed, 1) ** 2)
            if bound and pos == "verb" and follower in PARTICLES:  # `unite in` is no `join in`.
                kept *= [1 if f"verb {key} {follower}" in self._rows else 0.1 for key in others]
            reworded = np.zeros_like(fits)
            governed = free < 0.1 and own[column] > 0.15 and not (bound and follower in PARTICLES)
            governed |= bound and " " in word and follower == "of"  # `run out of`
            if governed and _PREPOSITIONS[column - size]:
                theirs = shares[:, size:] * _PREPOSITIONS
                brings = (theirs.max(axis=1) > _OWN_PREPOSITION) & (counts[1:] >= _SEEN)
                direct = (pos == "verb") * uses[0] * at_home[:, 1] * (shares[:, 1] > 0.5)
                reworded = _REWORDED * np.where(brings, fits, direct)
                for at in np.flatnonzero(reworded > kept).tolist():
                    followers[at] = FOLLOWERS[theirs[at].argmax()] if brings[at] else ""
            fits = np.maximum(kept, reworded)
        return Fit(fits, followers, counts[1:], likeness)

    def _shares(self, pos: str, keys: Sequence[str]) -> tuple[Floats, Floats]:
        """For each key, its shares of `USES[pos]` and of `FOLLOWERS`; and how often it was seen."""
        rows = [self._rows.get(f"{pos} {key}", -1) for key in keys]
        counts, size = self._counts[pos].take(rows, axis=0), len(USES[pos])
        seen = counts[:, :size].sum(axis=1)
        for at, key in enumerate(keys):
            if " " in key and rows[at] < 0:
                self._guess(pos, key.split(), counts[at])
            elif pos == "noun" and key.endswith(_ABSTRACT):
                counts[at, _MASS] += _BY_SHAPE / 3
        total = counts[:, :size].sum(axis=1, keepdims=True)
        return (counts + _IMAGINED * self._averages[pos]) / (total + _IMAGINED), seen

    def _guess(self, pos: str, phrase: list[str], counts: Floats) -> None:
        """Fill in the counts of a phrase that has none."""
        uses, last = USES[pos], phrase[-1]
        if pos == "noun":
            head = phrase[phrase.index("of") - 1] if "of" in phrase[1:] else last
            counts[:] = self._counts[pos][self._rows.get(f"noun {head}", -1)]
        elif pos == "verb":
            if last not in ADVERBIAL or len(phrase) > 2:  # `look at`, but `take place`.
                counts[uses.index("object" if last in FOLLOWERS else "alone")] = _BY_SHAPE
        else:
            counts[uses.index("after" if pos == "adverb" else "predicate")] = _BY_SHAPE

"""What a sentence adds to the score of `synonyms`.

A candidate's score is a weighted sum of `FEATURES`, fitted by scripts/tune_suggest.py. With a
language model there are more features, and all have other weights.
"""

from collections.abc import Iterable, Mapping
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.suggest.habits import Fit
from nearword.engine.suggest.language_model import Verdicts

Matrix = NDArray[np.float64]
Ints = NDArray[Any]

# Each feature's weight alone, and beside a language model.
WEIGHTS = {
    "synonyms": (1.44, 0.93),  # The score of `synonyms`, with its senses weighed by the sentence.
    "fit": (0.48, 0.28),  # The log of how well it takes the word's construction and preposition.
    "count": (0.13, 0.12),  # The log of its count as this part of speech.
    "likeness": (2.56, 0.52),  # How like the word's its habits are.
    "support": (1.71, 0.9),  # How strongly the sentence's other words are tied to it.
    "one token": (0.0, 0.31),  # The model's log-probability, for a form that is one token.
    "first token": (0.0, 0.17),  # That of its first token, for a form of several.
    "several tokens": (0.0, -0.19),
    "embedding": (0.0, 2.53),  # How near the word a form of one token is, in the model's terms.
    "repeats the word": (0.0, -4.27),
}
FEATURES = tuple(WEIGHTS)
MODEL = slice(FEATURES.index("one token"), None)  # The model's columns.
_ALONE, _WITH_MODEL = np.array(list(WEIGHTS.values())).T

UNFIT = 0.25  # A replacement with less fit is not ready: its complement would have to change.
IMPLAUSIBLE = 0.2  # A reading with less than this of the likeliest's chance gives no replacements.
# Added to the fitted weight of the fit. People asked for a substitute will mend the sentence
# around it, and a writer who clicks on one will not.
_CAUTION = 1.0
_SUPPORT = 4.0  # A sense that holds a word of the sentence gains so many times its weight.
_UNGRAMMATICAL = 0.05  # For an intransitive sense before an object. `ran a mile` is why not 0.


def features(scores: list[float], fit: Fit, support: list[float]) -> Matrix:
    """A row for each candidate. The model's columns are left at 0."""
    rows = np.zeros((len(FEATURES), len(scores)))
    rows[: MODEL.start] = (
        scores,
        np.log(fit.fits + 0.01),
        np.log1p(fit.counts),
        fit.likeness,
        support,
    )
    return rows.T


def with_model(rows: Matrix, verdicts: Verdicts) -> Matrix:
    chances, several, cosines, repeats = verdicts
    chances, rows = chances - chances.max(), rows.copy()
    columns = chances * ~several, chances * several, several, cosines * ~several, repeats
    rows[:, MODEL] = np.array(columns).T
    return rows


def scores(rows: Matrix, model: bool) -> NDArray[np.float64]:
    caution = _CAUTION * rows[:, FEATURES.index("fit")]
    return rows @ (_WITH_MODEL if model else _ALONE) + caution  # type: ignore[no-any-return]


def for_reading(chance: float) -> float:
    """What a reading adds to its candidates' scores. A wrong one breaks the sentence."""
    return (1 + _CAUTION) * log(chance + 1e-9)


def support(ids: Ints, others: Ints, sizes: Ints, ties: Ints) -> Matrix:
    """How much the sentence points to each of the terms `ids`, which ascend. It is at most 1.

    `others` are its other terms, and `ties` the terms in their profiles, end to end, so many for
    each as `sizes` says. A word with many ties says less of each.
    """
    terms = np.concatenate([others, ties])
    weights = np.concatenate([np.ones(len(others)), (sizes**-0.5).repeat(sizes)])
    places = ids.searchsorted(terms) % len(ids)
    return np.minimum(np.bincount(places, weights * (ids[places] == terms), len(ids)), 1)


def sense_weight(
    terms: Iterable[str], support: Mapping[str, float], defined: bool, unfit: float
) -> float:
    """A factor for the sense that has these terms.

    `defined` says that its definition has a word of the sentence, and `unfit` is the chance that
    the sentence gives it an object that it can't take.
    """
    # The strongest sign alone, or a large sense would win by its size.
    sign = max([support[term] for term in support.keys() & terms], default=0.0) if support else 0
    return (1 + _SUPPORT * max(sign, defined)) * (1 - unfit + unfit * _UNGRAMMATICAL)

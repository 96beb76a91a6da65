"""What an English word is in its sentence, from the five tokens on each side.

It is a network of one hidden layer, which scripts/derive_grammar.py fits to parsed text.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

WINDOW = 5
# A part of speech and a form, as `inflection` names them. A verb's base is `present` if finite.
TAGS = (
    *("noun base", "noun plural", "verb base", "verb present", "verb third", "verb past"),
    *("verb participle", "verb ing", "adjective base", "adjective comparative"),
    *("adjective superlative", "adverb base", "adverb comparative", "adverb superlative"),
    *("name", "auxiliary", "particle", "preposition", "other"),
)
# The constructions that a word of each part of speech can stand in.
USES = {
    "verb": (
        "alone",  # she slept
        "object",  # she read it; it was read
        "clause",  # she said that it works
        "object clause",  # she told him that it works
        "infinitive",  # she wants to go
        "object infinitive",  # she told him to go
        "gerund",  # she kept going
        "predicate",  # she seems tired
        "object predicate",  # she made it work
        "two objects",  # she gave him a book
    ),
    "noun": ("definite", "counted", "mass", "modifier", "clause", "infinitive"),
    "adjective": ("attribute", "predicate", "clause", "infinitive", "head"),
    "adverb": ("degree", "opening", "before", "after", "focus", "trailing"),
}
USE_NAMES = tuple(f"{pos} {use}" for pos, uses in USES.items() for use in uses)

Floats = NDArray[np.float32]


class Tagging(NamedTuple):
    tags: dict[str, float]  # The probability of each of `TAGS`.
    use_scores: Floats  # Logits, for `USE_NAMES`.

    def uses(self, pos: str) -> Floats:
        """The probability of each of `USES[pos]`, if the word is of that part of speech."""
        return _softmax(self.use_scores[places_of(pos)])

    def share(self, pos: str) -> float:
        return sum(chance for tag, chance in self.tags.items() if tag.startswith(pos))


def places_of(pos: str) -> slice:
    first = USE_NAMES.index(f"{pos} {USES[pos][0]}")
    return slice(first, first + len(USES[pos]))


class Vocabulary(NamedTuple):
    """A token's vector is the sum of four rows. Row 0 stands for any that is unknown."""

    rows: Mapping[str, int]  # For common words, for endings (`-ing`) and for shapes (`<title>`).
    classes: Mapping[str, int]  # The row for the tags that each word has been seen with.

    def rows_of(self, token: str) -> tuple[int, int, int, int]:
        word, rows = token.lower(), self.rows
        if word == token:
            shape = "<number>" if token[:1].isdigit() else "<lower>"
        else:
            shape = "<upper>" if token[1:].isupper() else "<title>"
        ending = rows.get(f"-{word[-3:]}") or rows.get(f"-{word[-2:]}", 0)
        return rows.get(word, 0), self.classes.get(word, 0), ending, rows[shape]


class Tagger:
    def __init__(self, vocabulary: Vocabulary, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.vocabulary = vocabulary
        self._vectors, self._hidden, self._hidden_bias, self._output, self._output_bias = (
            arrays[name].astype(np.float32)
            for name in ("vectors", "hidden", "hidden_bias", "output", "output_bias")
        )

    def tag(self, before: Sequence[str], word: str, after: Sequence[str]) -> Tagging:
        """`before` runs backwards. Both have `WINDOW` tokens, and are padded with empty strings."""
        rows = [self.vocabulary.rows_of(token) for token in (*before[::-1], word, *after)]
        window = self._vectors.take(rows, axis=0).sum(axis=1).ravel()
        hidden = np.maximum(self._hidden @ window + self._hidden_bias, 0)
        scores = self._output @ hidden + self._output_bias
        chances = _softmax(scores[: len(TAGS)]).tolist()
        return Tagging(dict(zip(TAGS, chances, strict=True)), scores[len(TAGS) :])


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()  # type: ignore[no-any-return]

"""The tagger and the habits of English words, read from the package's data on first use."""

from functools import cache
from importlib.resources import files

import numpy as np

from nearword.engine.suggest.habits import Habits
from nearword.engine.suggest.tagger import Tagger, Vocabulary


@cache
def english_grammar() -> tuple[Tagger, Habits]:
    data = files("nearword.store") / "data" / "english_grammar.npz"
    with data.open("rb") as file, np.load(file) as arrays:

        def lines(name: str) -> list[str]:
            text: str = arrays[name].tobytes().decode()
            return text.split("\n")

        vocabulary = Vocabulary(
            {word: row for row, word in enumerate(lines("rows"), 1)},
            dict(zip(lines("class_words"), arrays["classes"].tolist(), strict=True)),
        )
        return Tagger(vocabulary, arrays), Habits(lines("habit_words"), arrays["habits"])

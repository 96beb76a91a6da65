"""Print the first offer for words drawn at random from text, to be judged for grammar.

    python scripts/sample_suggestions.py STORE COUNT SEED FILE...

A file, a sentence of it and a word of that are each drawn at random. A word counts if the
dictionary has it and it is no article, pronoun, preposition, conjunction or auxiliary.
"""

import random
import re
import sys
from pathlib import Path

from nearword import Store, UnknownTermError
from nearword.engine.english import grammar
from nearword.engine.suggest import french_words

AROUND = 40  # Characters shown on each side.


def sentences(file: Path) -> list[str]:
    text = " ".join(file.read_text("utf-8").split())
    return [each for each in re.split(r"(?<=[a-zé][.!?]) (?=[A-Z])", text) if 30 < len(each) < 400]


def is_listed(store: Store, word: str) -> bool:
    try:
        return store.lookup(word).by in ("identity", "form")
    except UnknownTermError:
        return False


def main() -> None:
    path, count, seed, *files = sys.argv[1:]
    chance, texts = random.Random(seed), [sentences(Path(file)) for file in files]
    drawn = offered = 0
    with Store.open(path) as store:
        closed = (french_words if store.info().language == "fr" else grammar).FUNCTION_WORDS
        while offered < int(count):
            text = chance.choice(chance.choice(texts))
            word = chance.choice([*re.finditer(r"\w+", text)])
            if not re.fullmatch(r"[^\W\d]{3,}", word[0]) or word[0].lower() in closed:
                continue
            if (word.start() and not word[0].islower()) or not is_listed(store, word[0]):
                continue  # A name, or no word of the dictionary.
            drawn += 1
            first = next(iter(store.suggest(text, word.start(), 1)), None)
            start, end = (first.start, first.end) if first else word.span()
            offered += bool(ready := first and first.ready)
            mark, new = f"{offered:3}" if ready else "  -", first.replacement if first else ""
            before, after = text[max(0, start - AROUND) : start], text[end : end + AROUND]
            print(f"{mark} {before}[{text[start:end]} > {new}]{after}")
    print(f"{offered} of {drawn} words had an offer that was ready to insert.")


if __name__ == "__main__":
    main()

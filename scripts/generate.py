"""Write a MyThes file of any size with the shape of a real one.

The result is copies of the model's graph under made-up words, with one link in a hundred led to
the same term of another copy. So degrees and cliques keep their sizes, and the whole is connected.
"""

import argparse
import random
from pathlib import Path

from nearword import formats, term_key

_SYLLABLES = [c + v for c in "bcdfglmnprstv" for v in ("a", "e", "i", "o", "u", "é", "on", "ai")]


def generate(model: Path, terms: int, target: Path, seed: int = 0) -> None:
    """`terms` is rounded to a whole number of copies."""
    rng = random.Random(seed)
    lists = [entry.keys for entry in formats.read(model).entries]
    number = {key: at for at, key in enumerate(dict.fromkeys(k for keys in lists for k in keys))}
    copies = max(1, round(terms / len(number)))
    words: dict[str, None] = {}
    while len(words) < copies * len(number):
        words[term_key("".join(rng.choices(_SYLLABLES, k=rng.randint(3, 5))))] = None
    names = list(words)

    def word(key: str, copy: int) -> str:
        return names[copy % copies * len(number) + number[key]]

    with target.open("w", encoding="utf-8") as file:
        file.write("UTF-8\n")
        for copy in range(copies):
            for head, *items in lists:
                line = (word(key, copy + _leap(number[head], number[key])) for key in items)
                file.write(f"{word(head, copy)}|1\n(Nom)|{'|'.join(line) or word(head, copy)}\n")


def _leap(a: int, b: int) -> int:
    """Which copy a link leads to. Both ends must agree, as both list it."""
    return 0 if (a * b + a + b) % 101 else (1 if a < b else -1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a MyThes file, such as thes_fr.dat")
    parser.add_argument("terms", type=int)
    parser.add_argument("target", type=Path)
    generate(**vars(parser.parse_args()))

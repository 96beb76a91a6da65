"""The substitutes that people gave for each word of CoInCo, over all its sentences."""

import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

POS = {"N": "noun", "V": "verb", "J": "adjective", "R": "adverb"}


@dataclass
class Substitutes:
    sentences: int = 0
    votes: Counter[str] = field(default_factory=Counter)


def is_held_out(word: str) -> bool:
    """Half of the words. Nothing is fitted on these."""
    return zlib.crc32(word.encode()) % 2 == 1


def read_substitutes(data: Path) -> dict[tuple[str, str | None], Substitutes]:
    """By word and part of speech, and under None for all parts of speech together."""
    found: defaultdict[tuple[str, str | None], Substitutes] = defaultdict(Substitutes)
    for line in (data / "substitution" / "coinco_dev.gold").read_text("latin-1").splitlines():
        if match := re.fullmatch(r"(.+)\.([NVJR]) \d+ :: (.*)", line):
            for pos in (POS[match[2]], None):
                gold = found[match[1].lower(), pos]
                gold.sentences += 1
                for word, votes in re.findall(r"\s*([^;]+) (\d+);", match[3]):
                    gold.votes[word.lower()] += int(votes)
    return dict(found)

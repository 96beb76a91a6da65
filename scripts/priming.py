"""Print Table 3 of Cohen et al.: which constraints from priming studies each encoding meets.

    python scripts/priming.py priming-conditions.tsv

The file has the columns n, constraint, prime, target and criterion, and the 20 rows of Hannagan,
Dupoux and Christophe (2011).
"""

import argparse
import csv
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel

from nearword.engine.spelling.architectures import ARCHITECTURES, Architecture
from nearword.engine.spelling.demarcators import SPACINGS
from nearword.engine.spelling.encoding import EDGE_WEIGHT, Encoder

Similarity = Callable[[str, str], float]
Pairs = Sequence[tuple[str, str]]

# Each takes the similarities by row number. The tolerances are those of the paper's footnote 7.
CONSTRAINTS: dict[str, Callable[[dict[int, float]], bool]] = {
    "Stability": lambda s: s[1] >= 0.95 and all(s[n] < s[1] for n in range(2, 8)) and s[8] < s[7],
    "Edge effects": lambda s: max(s[9], s[11]) < s[10] < s[1],
    "Local TL": lambda s: s[12] > s[5],
    "Global TL": lambda s: s[13] == min(s.values()),
    "Distal TL": lambda s: s[8] < s[14] < s[7],
    "Compound TL": lambda s: s[15] < s[6],
    "Distinct RP": lambda s: min(s[16], s[17], s[18]) > min(s.values()),
    "Repeated RP": lambda s: s[19] > min(s.values()) and abs(s[20] - s[19]) <= 0.05,
}
# The paper's ticks, in the order of the constraints.
PAPER = {
    "binary 1X": "x.x..xxx",
    "binary 2X": "x.x..xxx",
    "binary 2Xnb": "x.x...x.",
    "complex 1X": "x.x..xxx",
    "complex 2X": "x.x..xxx",
    "complex 2Xnb": "x.x...xx",
    "real 1X": "xxx..xxx",
    "real 2X": "x.x..xxx",
    "ED": "x.xx..xx",
}


def met(similarity: Similarity, pairs: Pairs) -> list[bool]:
    scores = {n: round(similarity(*pair), 6) for n, pair in enumerate(pairs, 1)}
    return [holds(scores) for holds in CONSTRAINTS.values()]


def model(column: str, salt: str, spacing: str, edge_weight: float) -> Similarity:
    if column == "ED":
        return Indel.normalized_similarity  # A substitution counts as two edits.
    name, size = column.split()
    kind = ARCHITECTURES[name]
    space = kind(salt, kind.DIMENSIONS * int(size[0]))
    word = _unbound(space) if size.endswith("nb") else Encoder(space, spacing, edge_weight).word
    return lambda a, b: float(space.similarity(word(a), word(b)))


def _unbound(space: Architecture) -> Callable[[str], np.ndarray]:
    return lambda word: space.bundle(np.array([space.elemental(letter) for letter in word]))


def table(columns: Sequence[str], pairs: Pairs, seeds: int, spacing: str, edge: float) -> None:
    runs = [
        np.array([met(model(column, f"seed {n}", spacing, edge), pairs) for n in range(seeds)])
        for column in columns
    ]
    print(" " * 13, *(f"{column:>12}" for column in columns))
    for row, constraint in enumerate(CONSTRAINTS):
        cells = (
            f"{run[:, row].mean():.0%} {'✓' if PAPER[column][row] == 'x' else '·'}"
            for column, run in zip(columns, runs, strict=True)
        )
        print(f"{constraint:13}", *(f"{cell:>12}" for cell in cells))
    print(f"{'Six or more':13}", *(f"{(run.sum(axis=1) >= 6).mean():10.0%}  " for run in runs))


def main() -> None:
    parser = argparse.ArgumentParser(description="Table 3 of Cohen et al.")
    parser.add_argument("conditions", type=Path)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--edge-weight", type=float, default=EDGE_WEIGHT)
    parser.add_argument("--spacing", nargs="+", choices=SPACINGS, default=["angle", "wide"])
    args = parser.parse_args()
    with args.conditions.open(encoding="utf-8-sig", newline="") as file:
        pairs = [(row["prime"], row["target"]) for row in csv.DictReader(file, delimiter="\t")]
    print(f"The share of {args.seeds} seeds that meet a constraint; ✓ where the paper does.\n")
    table(list(PAPER), pairs, args.seeds, "angle", 1)
    bound = [column for column in PAPER if column.endswith("X")]
    for spacing in args.spacing:
        print(f"\nFirst and last letters weighted by {args.edge_weight}, {spacing} spacing:\n")
        table(bound, pairs, args.seeds, spacing, args.edge_weight)


if __name__ == "__main__":
    main()

"""Fit the weights of `synonyms`, and write them to engine/synonyms/weights.py.

    python scripts/fit_synonyms.py DATA ENGLISH_STORE PLAIN_STORE...

DATA holds substitution/coinco_dev.gold. The first store is the built-in one. The others stand for
dictionaries without counts: LibreOffice's English and French thesauri, and OpenThesaurus. The fit
is a softmax regression on votes: CoInCo's, for the words that `is_held_out` leaves in, and those of
substitutes.toml.
"""

import argparse
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.substitutes import Substitutes, is_held_out, read_substitutes
from nearword import Store
from nearword.engine.ragged import starts
from nearword.engine.synonyms.scoring import FEATURES
from nearword.store.queries.synonyms import Word

HERE = Path(__file__).resolve().parent
TARGET = HERE.parent / "engine" / "synonyms" / "weights.py"
SHRINKAGE = 1e-3


def development_data(language: str | None, data: Path) -> dict[tuple[str, str | None], Substitutes]:
    if language == "en":
        return {
            key: gold for key, gold in read_substitutes(data).items() if not is_held_out(key[0])
        }
    words = tomllib.loads((HERE / "substitutes.toml").read_text("utf-8"))[language]
    return {
        (word, None): Substitutes(1, Counter(given.lower().split(", ")))
        for word, given in words.items()
    }


def examples(path: Path, data: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All candidates' features, their share of the votes, and how many candidates each word has."""
    features, votes = [], []
    with Store.open(path) as store, store._database.reading() as lexicon:
        for (text, pos), gold in development_data(store.language, data).items():
            if not (id := lexicon.id_of(text)):
                continue
            word = Word(lexicon, id)
            pool = word.pool(pos)
            got = np.array([gold.votes[word.links.keys_in_order[at]] for at in pool.places])
            if got.any():
                features.append(pool.features)
                votes.append(got / got.sum() * gold.sentences**0.5)  # Common words count more.
    shares = np.concatenate(votes)
    return np.concatenate(features), shares / shares.sum(), np.array(list(map(len, votes)))


def fit(features: np.ndarray, votes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    first, votes = starts(sizes), votes / votes.sum()
    totals = np.add.reduceat(votes, first).repeat(sizes)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = features @ weights
        logs = scores - np.logaddexp.reduceat(scores, first).repeat(sizes)
        slope = features.T @ (np.exp(logs) * totals - votes)
        return SHRINKAGE * weights @ weights / 2 - votes @ logs, slope + SHRINKAGE * weights

    return minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("english", type=Path)
    parser.add_argument("plain", type=Path, nargs="+")
    args = parser.parse_args()
    counted = fit(*examples(args.english, args.data))
    found = [examples(path, args.data) for path in args.plain]
    plain = fit(*map(np.concatenate, zip(*found, strict=True)))
    counts = [FEATURES.index("count"), FEATURES.index("count squared")]
    plain[counts] = counted[counts]  # For learned text, of which these stores have none.
    lines = ['"""The weights of `scoring.FEATURES`, as scripts/fit_synonyms.py wrote them."""', ""]
    for name, weights in (("WITH_COUNTS", counted), ("PLAIN", plain)):
        rows = (f'    "{each}": {w:.2f},' for each, w in zip(FEATURES, weights, strict=True))
        lines += [f"{name} = {{", *rows, "}"]
    TARGET.write_text("\n".join(lines) + "\n")
    print(TARGET.read_text())


if __name__ == "__main__":
    main()

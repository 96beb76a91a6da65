"""Fit the weights of `synonyms`, and write them to engine/synonyms/weights.py.

    python scripts/fit_synonyms.py DATA ENGLISH_STORE PLAIN_STORE

DATA holds substitution/coinco_dev.gold. The first store is the built-in one, and the second holds
LibreOffice's English thesaurus, which stands for dictionaries without counts. The fit is a softmax
regression on people's votes, for the words that `is_held_out` leaves in. This needs SciPy.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.substitutes import is_held_out, read_substitutes
from nearword import Store
from nearword.engine.ragged import starts
from nearword.engine.synonyms.scoring import FEATURES
from nearword.store.queries.synonyms import Word

TARGET = Path(__file__).resolve().parent.parent / "engine" / "synonyms" / "weights.py"
SHRINKAGE = 1e-3


def examples(store: Store, data: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All candidates' features, their votes, and how many candidates each word has."""
    features, votes = [], []
    with store._database.reading() as lexicon:
        for (text, pos), gold in read_substitutes(data).items():
            if is_held_out(text) or not (id := lexicon.id_of(text)):
                continue
            word = Word(lexicon, id)
            pool = word.pool(pos)
            got = np.array([gold.votes[word.links.keys_in_order[at]] for at in pool.places])
            if got.any():
                features.append(pool.features)
                votes.append(got / got.sum() * gold.sentences**0.5)  # Common words count more.
    return np.concatenate(features), np.concatenate(votes), np.array(list(map(len, votes)))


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
    for name in ("data", "english", "plain"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    lines = ['"""The weights of `scoring.FEATURES`, as scripts/fit_synonyms.py wrote them."""', ""]
    for name, path in (("WITH_COUNTS", args.english), ("PLAIN", args.plain)):
        with Store.open(path) as store:
            weights = fit(*examples(store, args.data))
        rows = (f'    "{each}": {w:.2f},' for each, w in zip(FEATURES, weights, strict=True))
        lines += [f"{name} = {{", *rows, "}"]
    TARGET.write_text("\n".join(lines) + "\n")
    print(TARGET.read_text())


if __name__ == "__main__":
    main()

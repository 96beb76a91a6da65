"""Fit the weights of engine/suggest/ranking.py, and print them. It needs the `model` extra.

    PYTHONPATH=scripts python scripts/tune_suggest.py DATA/substitution [CACHE]

The words of coinco_dev that are held out for measuring are not used. CACHE is a folder for
the model's outputs, 100 kB a sentence, which makes a second run quick.
"""

import sys
from collections.abc import Iterator, Sequence
from hashlib import sha1
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from benchmarks.substitutes import is_held_out
from benchmarks.suggest import Trial, read_trials
from nearword import Store
from nearword.engine.suggest import ranking
from nearword.engine.suggest.language_model import LanguageModel
from nearword.models.suggestions import DEFAULT_MODEL
from nearword.store.queries.suggest_choice import ROUND
from nearword.store.queries.suggest_model import load
from nearword.store.queries.suggest_search import Place, Search
from nearword.store.queries.suggestions import choices_at

Example = tuple[np.ndarray, np.ndarray]  # Each candidate's features, and whether people gave it.


def examples(store: Store, trials: Sequence[Trial], model: LanguageModel) -> Iterator[Example]:
    with store._database.reading() as lexicon:
        for trial in trials:
            choices = choices_at(Search(lexicon, Place(trial.text, trial.offset, pos=trial.pos)))
            if choices and not choices[0].slot.is_phrase:
                options = list(islice(choices[0].options(model), ROUND))
                right = np.array([option.candidate.term in trial.gold for option in options])
                if right.any():
                    yield np.array([option.features for option in options]), right


def fit(found: Sequence[Example], columns: int) -> np.ndarray:
    """Softmax regression on the first `columns` features: the right ones share the probability."""
    rows = torch.zeros(len(found), ROUND, columns, dtype=torch.float64)
    present, right = torch.zeros(2, len(found), ROUND, dtype=torch.bool)
    for at, (features, marks) in enumerate(found):
        rows[at, : len(marks)] = torch.from_numpy(features[:, :columns])
        present[at, : len(marks)], right[at, : len(marks)] = True, torch.from_numpy(marks)
    weights = torch.zeros(columns, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        chances = (rows @ weights).masked_fill(~present, -1e9).log_softmax(1)
        value = -chances.masked_fill(~right, -1e9).logsumexp(1).mean() + weights @ weights / 1e4
        value.backward()
        return value

    optimizer.step(loss)
    return np.pad(weights.detach().numpy(), (0, len(ranking.FEATURES) - columns))


def remember(model: LanguageModel, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    compute = model.chances

    def chances(tokens: list[int], gap: int) -> np.ndarray:
        file = folder / f"{sha1(repr(tokens).encode()).hexdigest()}.npy"
        if not file.exists():
            np.save(file, compute(tokens, gap).astype(np.float16))
        return np.load(file).astype(np.float32)

    model.chances = chances


def main() -> None:
    model = load(DEFAULT_MODEL).result()
    if sys.argv[2:]:
        remember(model, Path(sys.argv[2]))
    trials = [t for t in read_trials(Path(sys.argv[1]) / "coinco_dev") if not is_held_out(t.word)]
    with Store.english() as store:
        found = list(examples(store, trials, model))
    alone, with_model = fit(found, ranking.MODEL.start), fit(found, len(ranking.FEATURES))
    for name, *weights in zip(ranking.FEATURES, alone, with_model, strict=True):
        print(f'"{name}": ({weights[0]:.2f}, {weights[1]:.2f}),')


if __name__ == "__main__":
    main()

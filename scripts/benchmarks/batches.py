"""How the time of a batch of corrections grows with its size."""

import random
from argparse import Namespace
from collections.abc import Callable, Iterator

from benchmarks.measure import Result, french, seconds, within
from nearword import Store


def run(args: Namespace) -> Iterator[Result]:
    with french(args) as store:
        rng = random.Random(args.seed)
        pairs = store.sql("SELECT term, synonym FROM synonyms WHERE term_id < synonym_id")
        terms = [(term,) for term in store.terms()]
        for name, edit, subjects in (
            ("remove_link", store.remove_link, pairs),
            ("remove_term", store.remove_term, terms),
            ("rename_term", lambda term: store.rename_term(term, f"new {term}"), terms),
        ):
            large, small = (_batch(store, edit, rng.sample(subjects, n)) for n in (8000, 1000))
            yield within(f"A batch of 8,000 `{name}`", large, "1,000", small, 10)


def _batch(store: Store, edit: Callable[..., object], subjects: list[tuple[str, ...]]) -> float:
    """A dry run does all but commit, and leaves the store as it was."""

    def dry_run() -> None:
        with store.batch(dry_run=True):
            for subject in subjects:
                edit(*subject)

    return seconds(dry_run)

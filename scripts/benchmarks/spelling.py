"""`spell` on real misspellings beside other correctors, and what its index costs an edit."""

import time
import zlib
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks import spellers
from benchmarks.measure import Result, english, faster, french, seconds, within
from nearword import Store, term_key

_SCAN = "a RapidFuzz scan"
_TIMED = 400  # The scan is only timed, so it gets no more words than this.


def run(args: Namespace) -> Iterator[Result]:
    if not args.data:
        yield Result("Spelling", "skipped: give --data")
        return
    with english(args) as store:
        frequencies = dict(store.sql("SELECT key, frequency FROM terms"))
        correctors: dict[str, spellers.Speller] = {
            "ours": lambda word: [found.term for found in store.spell(word)],
            "Aspell": spellers.aspell(),
            "Hunspell": spellers.hunspell(),
            "symspellpy": spellers.symspell(frequencies),
            _SCAN: spellers.scan(list(frequencies)),
        }
        for path in sorted((args.data / "spelling").glob("aspell-*.tsv")):
            yield from _compare(path.stem, _pairs(path, frequencies), correctors, frequencies)
    yield _new_terms(args)


def _pairs(path: Path, terms: Mapping[str, int]) -> list[tuple[str, str]]:
    """Each wrong word as typed, with the right one's key."""
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    pairs = ((wrong, term_key(right)) for wrong, right in rows)
    return [
        (wrong, right) for wrong, right in pairs if right in terms and term_key(wrong) not in terms
    ]


def _compare(
    name: str,
    pairs: Sequence[tuple[str, str]],
    correctors: Mapping[str, spellers.Speller],
    terms: Mapping[str, int],
) -> Iterator[Result]:
    ranks, medians = {}, {}
    for who, correct in correctors.items():
        places, spent = [], []
        for wrong, right in pairs[:: 1 + len(pairs) // _TIMED] if who == _SCAN else pairs:
            start = time.perf_counter()
            found = correct(wrong)
            spent.append(time.perf_counter() - start)
            keys = [key for key in dict.fromkeys(map(term_key, found)) if key in terms]
            places.append(keys.index(right) if right in keys else np.inf)
        ranks[who], medians[who] = np.array(places), float(np.median(spent))

    # The costs of the error model were fitted on the words with an even checksum.
    unseen = np.array([zlib.crc32(right.encode()) % 2 == 1 for _, right in pairs])
    for label, among in ((name, np.ones_like(unseen)), (f"{name}, held-out half", unseen)):
        for top, peers, margin in (
            (1, ("Aspell", "Hunspell", "symspellpy"), 3),
            (5, ("Aspell",), 0),
        ):
            ours = (ranks["ours"][among] < top).mean()
            theirs = {peer: (ranks[peer][among] < top).mean() for peer in peers}
            lead = 100 * (ours - max(theirs.values()))
            yield Result(
                f"Top-{top} accuracy, {label} ({among.sum():,} pairs)",
                f"{ours:.3f}",
                ", ".join(f"{peer}: {share:.3f}" for peer, share in theirs.items()),
                f"{lead:+.1f} points",
                f"{margin} points above" if margin else "at least as high",
                bool(lead >= margin),
            )
    for peer, by in (("Hunspell", 20), (_SCAN, 20), ("Aspell", None), ("symspellpy", None)):
        yield faster(f"Median time, {name}", medians["ours"], peer, medians[peer], by)


def _new_terms(args: Namespace) -> Result:
    """Edits take turns with and without the indexes' hook, on a copy that is then thrown away."""
    copy = args.scratch / "spelling-edits.db"
    copy.unlink(missing_ok=True)
    with french(args) as store:
        store.backup(copy)
    spent: tuple[list[float], list[float]] = [], []
    with Store.open(copy) as store:

        def add(term: str) -> float:
            return seconds(lambda: store.add_synonym(term, f"{term} nouveau"))

        terms = np.random.default_rng(args.seed).choice(store.terms(), 600, replace=False).tolist()
        for hooked, bare in zip(terms[::2], terms[1::2], strict=True):
            spent[0].append(add(hooked))
            with patch("nearword.store.editing.transaction.indexes", list):
                spent[1].append(add(bare))
    copy.unlink()
    ours, before = (float(np.median(each)) for each in spent)
    return within("`add_synonym` with a new term", ours, "without the indexes", before, 1.5)

"""What a diff costs, beside the edit that it shows: at once, and after much else has happened."""

import random
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, english, french, seconds, within
from nearword import Change, ConflictError, Store

_EDITS = 100  # Of each kind.
_LATER_EDITS, _LATER_LINES = 1_000, 10_000


def run(args: Namespace) -> Iterator[Result]:
    for language, original in (("French", french), ("English", english)):
        with TemporaryDirectory(dir=args.scratch) as folder:
            with original(args) as store:
                store.backup(Path(folder, "copy.db"))
            with Store.open(Path(folder, "copy.db")) as store:
                yield from _diffs(store, language, random.Random(args.seed))


def _diffs(store: Store, language: str, chance: random.Random) -> Iterator[Result]:
    terms = store.terms()
    chance.shuffle(terms)
    edits: dict[str, Callable[[str], Change]] = {
        "add_synonym": lambda term: store.add_synonym(term, terms.pop()),
        "remove_term": store.remove_term,
        "rename_term": lambda term: store.rename_term(term, f"{term} (old)"),
    }

    def diff(revision: int) -> float:
        return seconds(partial(store.diff, revision - 1, revision))

    made = {}
    for name, edit in edits.items():
        revisions, edit_times, diff_times = [], [], []
        while len(revisions) < _EDITS:
            before, spent = store.state().revision, seconds(partial(_tried, edit, terms.pop()))
            if (revision := store.state().revision) > before:
                revisions.append(revision)
                edit_times.append(spent)
                diff_times.append(diff(revision))
        made[name] = revisions, median(edit_times)
        measure = f"{language}: `diff` of the latest `{name}`"
        yield within(measure, median(diff_times), "the edit", median(edit_times), 2)

    for _ in range(_LATER_EDITS):
        _tried(edits["add_synonym"], terms.pop())
    lines = (f"later {number}, later {number} too" for number in range(_LATER_LINES))
    store.import_file(BytesIO("\n".join(lines).encode()), "solr", source="later")
    store.drop_source("later")
    for name, (revisions, spent) in made.items():
        measure = f"{language}: the same `{name}`, {_LATER_EDITS:,} edits and an import later"
        yield within(measure, median(map(diff, revisions)), "the edit", spent, 2)

    last = store.state().revision - 2
    few, many = (seconds(partial(store.diff, last - count, last)) for count in (100, 800))
    yield within(f"{language}: `diff` of 800 edits", many, "of 100", few, 10)


def _tried(edit: Callable[[str], Change], term: str) -> None:
    with suppress(ConflictError):  # Two random terms may be antonyms.
        edit(term)

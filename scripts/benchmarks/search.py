"""The speed of `expand`, `lint`, `propose` and `check`, and the pairs that `propose` finds."""

import random
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from pathlib import Path

from benchmarks.measure import Result, english, median, seconds, shown, within
from nearword import Store, lint
from nearword.models.terms import term_key

SIZES = 3_000, 300_000  # rules
QUERIES = 500
TOP = 10  # Proposals looked at for each term.
_SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou", ["", "n", "l"])]
_PLAIN_WORDS = "red cheap large for with new used best near size kids set pack blue shoes running"


def run(args: Namespace) -> Iterator[Result]:
    yield from _rules(args)
    with english(args) as store:
        yield from _whole(store, "built-in")
        for path in sorted(args.data.glob("formats/*.txt")) if args.data else ():
            yield from _hidden_pairs(path, store, args)


def rules_file(path: Path, count: int, seed: int) -> list[list[str]]:
    """Made-up rules: groups of two to five, a fifth of the terms phrases, a tenth one-way."""
    chance = random.Random(seed)

    def term() -> str:
        words = 2 if chance.random() < 0.2 else 1
        return " ".join("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(words))

    groups = [[term() for _ in range(chance.randint(2, 5))] for _ in range(count)]
    lines = (f"{g[0]} => " * (chance.random() < 0.1) + ", ".join(g) + "\n" for g in groups)
    path.write_text("".join(lines))
    return groups


def queries(groups: list[list[str]], seed: int) -> list[tuple[str, str]]:
    """Five words each, with two terms of the rules among them. One of those comes with it."""
    chance, found = random.Random(seed), []
    for _ in range(QUERIES):
        parts = [chance.choice(chance.choice(groups)) for _ in range(2)]
        term = parts[0]
        parts += chance.sample(_PLAIN_WORDS.split(), 5 - len(" ".join(parts).split()))
        found.append((" ".join(chance.sample(parts, len(parts))), term))
    return found


def _rules(args: Namespace) -> Iterator[Result]:
    spent = []
    for size in SIZES:
        path, db = args.scratch / f"rules-{size}.txt", args.scratch / f"rules-{size}.db"
        asked = queries(rules_file(path, size, args.seed), args.seed)
        db.unlink(missing_ok=True)
        with Store.create(db, dimensions=256, nonzeros=16) as store:
            importing = median(store.import_file, [path])
            yield within(f"`lint`, {size:,} rules", median(lint, [path]), "import", importing, 1)
            neighbors = median(store.neighbors, [term for _, term in asked])
            spent.append(median(store.expand, [query for query, _ in asked]))
        yield within(
            f"`expand`, five words, {size:,} rules", spent[-1], "`neighbors`", neighbors, 3
        )
    yield within(f"`expand`, {SIZES[1]:,} rules", spent[1], f"{SIZES[0]:,} rules", spent[0], 1.5)


def _whole(store: Store, name: str) -> Iterator[Result]:
    for call in (store.propose, store.check):
        yield Result(
            f"`{call.__name__}`, whole {name} store", shown(min(seconds(call) for _ in range(3)))
        )


def _hidden_pairs(path: Path, other: Store, args: Namespace) -> Iterator[Result]:
    """Hide each tenth of a file's pairs in turn, and count those proposed for either term."""
    groups = [[term_key(t) for t in line.split(",")] for line in path.read_text().splitlines()]
    pairs = sorted({tuple(sorted(pair)) for group in groups for pair in combinations(group, 2)})
    random.Random(args.seed).shuffle(pairs)
    rest, db = args.scratch / "rest.txt", args.scratch / "rest.db"
    found: dict[str, int] = {"`propose`": 0, "`propose --from`": 0}
    for tenth in range(10):
        hidden = set(pairs[tenth::10])
        terms = sorted({term for pair in hidden for term in pair})
        kept = [", ".join(pair) for pair in pairs if pair not in hidden]
        rest.write_text("\n".join(kept + terms))
        db.unlink(missing_ok=True)
        with Store.create(db, dimensions=256, nonzeros=16) as store:
            store.import_file(rest, "solr")
            for name, way in zip(
                found, (store.propose, partial(store.propose_from, other)), strict=True
            ):
                offered = ((t, term_key(each.synonym)) for t in terms for each in way(t, TOP))
                found[name] += len(hidden.intersection(tuple(sorted(pair)) for pair in offered))
    keys = {key for (key,) in other.sql("SELECT key FROM terms")}
    known = sum(map(keys.issuperset, pairs))
    for name, count in found.items():
        beside = f"both terms are built in: {known}" if "--from" in name else ""
        yield Result(f"{name}, hidden pairs of {path.name}", f"{count} of {len(pairs)}", beside)

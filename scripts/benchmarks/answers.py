"""The built-in store's answers beside people's, and what they cost."""

import random
import shutil
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.measure import Result, english, faster, median, seconds, within
from benchmarks.substitutes import is_held_out, read_substitutes
from nearword import ConflictError, Store

LIBREOFFICE = Path("/usr/share/mythes/th_en_US_v2.dat")  # Debian's mythes-en-us.
EDITS = 100

Gold = dict[str, set[str]]


def run(args: Namespace) -> Iterator[Result]:
    if not args.data:
        yield Result("Answers beside people's", "skipped: give --data")
        return
    with english(args) as store:
        size = store.path.stat().st_size / 1e6
        yield Result("The store's size", f"{size:.0f} MB", target="under 350 MB", met=size < 350)
        gold = everyday_words(store, args.data)
        yield simlex(store, args.data / "similarity" / "SimLex-999.txt")
        yield from precision(store, gold)
        yield from _queries(store, list(gold))
    yield _edits(shutil.copy(store.path, args.scratch / "edited.db"), list(gold), args.seed)


def everyday_words(store: Store, data: Path) -> Gold:
    """CoInCo's terms with three sentences or more, and all the substitutes given for each."""
    return {
        word: set(gold.votes)
        for (word, pos), gold in read_substitutes(data).items()
        if pos is None and gold.sentences >= 3 and word in store
    }


def simlex(store: Store, path: Path) -> Result:
    rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    ours = [store.similarity(a, b) if a in store and b in store else 0.0 for a, b, *_ in rows]
    score = spearmanr(ours, [float(row[3]) for row in rows]).statistic
    measure, record = f"SimLex-999, Spearman, {len(rows)} pairs", "the record: 0.76"
    return Result(measure, f"{score:.3f}", record, target="0.71", met=bool(score >= 0.71))


def precision(store: Store, gold: Gold) -> Iterator[Result]:
    def at_five(answers: Callable[[str], list[str]], words: list[str]) -> float:
        hits = [sum(each.lower() in gold[word] for each in answers(word)[:5]) for word in words]
        return float(np.mean(hits)) / 5

    held_out = list(filter(is_held_out, gold))
    for words, which in ((list(gold), "words"), (held_out, "words left out of the fit")):
        near = at_five(lambda word: [each.term for each in store.neighbors(word, 5)], words)
        measure = f"`neighbors`, P@5, {len(words)} {which}"
        yield Result(measure, f"{near:.3f}", target="0.35", met=near >= 0.35)
    ours = at_five(lambda word: [each.term for each in store.synonyms(word, 5)], held_out)
    theirs = at_five(lambda word: _libreoffice().get(word, []), held_out)
    measure, peer = f"`synonyms`, P@5, {len(held_out)} words left out of the fit", "LibreOffice"
    yield Result(measure, f"{ours:.3f}", f"{peer}: {theirs:.3f}", target="0.49", met=ours >= 0.49)


@cache
def _libreoffice() -> dict[str, list[str]]:
    """Each headword's items in the order of its menu, less antonyms, repeats and itself."""
    menus: dict[str, list[str]] = {}
    lines = iter(LIBREOFFICE.read_text("utf-8").splitlines()[1:])
    for line in lines:
        word, count = line.split("|")
        items = (item for _ in range(int(count)) for item in next(lines).split("|")[1:])
        terms = (item.partition(" (")[0] for item in items if not item.endswith("(antonym)"))
        menus[word] = [term for term in dict.fromkeys(terms) if term.lower() != word]
    return menus


def _queries(store: Store, words: list[str]) -> Iterator[Result]:
    from gensim.models import KeyedVectors

    terms = store.terms(offensive=True)
    gensim = KeyedVectors(store.info().dimensions)
    gensim.add_vectors(terms, np.array([store.vector(term) for term in terms]))
    spelled = [store.lookup(word).term for word in words]
    theirs = median(lambda word: gensim.most_similar(word, topn=20), spelled[:200])
    near = median(store.neighbors, words)
    yield faster("`neighbors` of those words, top 20", near, "gensim", theirs, 12)
    yield within("`synonyms`, top 20", median(store.synonyms, words), "`neighbors`", near, 3)
    yield within("`opposites`", median(store.opposites, words), "`neighbors`", near, None)


def _edits(path: Path, words: list[str], seed: int) -> Result:
    rng = random.Random(seed)
    with Store.open(path) as store:
        spent = []
        for _ in range(EDITS):
            with suppress(ConflictError):  # The two may be antonyms.
                spent.append(seconds(partial(store.add_synonym, *rng.sample(words, 2))))
        added = float(np.median(spent))
        rebuilt = seconds(store.rebuild)
    return faster("`add_synonym` between two such words", added, "`rebuild`", rebuilt, 300)

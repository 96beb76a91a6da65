"""Prove each export in the program that it is meant for.

    python scripts/check_consumers.py /usr/share/mythes/thes_fr.dat

The dictionary is imported and edited, with some awkward terms added. Then libmythes, Lucene, wn
and gensim each read its export, and what they find is compared with what the store holds.
Needs g++, Java, Debian's libmythes-dev and liblucene8-java, and the `bench` extra.
"""

import argparse
import os
import random
import re
import subprocess
import tempfile
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

from nearword import Store
from nearword.models.terms import term_key

SOURCES = Path(__file__).resolve().parent / "consumers"
AWKWARD = ["1,000", "a=>b", "#1", "back\\slash", "R&D <lab>", "🚲", "ice cream", "ice_cream"]
_OTHER_RELATION = re.compile(r"\((?:\w+ term|see also|antonym)\)$")

Pairs = set[tuple[str, str]]


def paired(pairs: Iterable[Iterable[str]]) -> Pairs:
    keys = (sorted(map(term_key, pair)) for pair in pairs)
    return {(a, b) for a, b in keys if a != b}


def output(*command: str | Path, input: str = "") -> list[str]:
    done = subprocess.run(
        command, input=input, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    return done.stdout.split("\n")[:-1]


def in_libmythes(store: Store, folder: Path) -> Pairs:
    store.export_file(folder / "th.dat")
    output("g++", "-o", folder / "lookup", SOURCES / "lookup.cpp", "-lmythes-1.2")
    words = list(map(term_key, store.terms()))
    found = output(folder / "lookup", folder / "th.idx", folder / "th.dat", input="\n".join(words))
    return paired(
        (word, item.partition(" (")[0])
        for word, items in zip(words, found, strict=True)
        for item in items.split("|")
        if item and not _OTHER_RELATION.search(item)
    )


def in_lucene(store: Store, folder: Path, jars: Path) -> Pairs:
    store.export_file(folder / "synonyms.txt")
    found = [next(jars.glob(f"lucene-{name}-8*.jar")) for name in ("core", "analyzers-common")]
    classes = os.pathsep.join(map(str, found))
    lines = output("java", "-cp", classes, SOURCES / "Mappings.java", folder / "synonyms.txt")
    return paired(line.split("\t") for line in lines)


def in_wn(store: Store, folder: Path) -> Pairs:
    import wn

    store.export_file(folder / "wordnet.xml")
    wn.config.data_directory = folder
    wn.add(folder / "wordnet.xml", progress_handler=None)
    members: dict[str, list[str]] = {}
    for word in wn.words():
        for synset in word.synsets():
            members.setdefault(synset.id, []).append(word.lemma())
    return paired(pair for lemmas in members.values() for pair in combinations(lemmas, 2))


def gensim_error(store: Store, path: Path) -> float:
    """The most by which gensim's cosines differ from the store's, over 100 terms' neighbours."""
    from gensim.models import KeyedVectors

    store.export_file(path)
    vectors = KeyedVectors.load_word2vec_format(str(path), binary=path.suffix == ".bin")
    terms = store.terms()
    if len(set(vectors.index_to_key)) != len(terms):
        return float("inf")
    words = [term for term in terms if " " not in term]
    return max(
        abs(float(vectors.similarity(word, neighbor.term)) - neighbor.similarity)
        for word in random.Random(0).sample(words, min(100, len(words)))
        for neighbor in store.neighbors(word, 10, "vectors")
        if " " not in neighbor.term
    )


def edited(store: Store) -> Pairs:
    """Make a few edits, and return the synonym pairs that stand after them."""
    store.add_clique(AWKWARD)
    store.remove_synonym(*AWKWARD[:2])
    store.add_related(AWKWARD[0], "thousands")
    store.add_antonym(AWKWARD[2], "last place")
    return paired(store.sql("SELECT term, other FROM links WHERE relation = 'synonym'"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dictionary", type=Path, help="any file that Nearword imports")
    parser.add_argument(
        "--jars", type=Path, default=Path("/usr/share/java"), help="Lucene's folder"
    )
    args = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with Store.create(folder / "store.db", dimensions=256) as store:
            store.import_file(args.dictionary)
            expected = edited(store)
            for name, found in (
                ("libmythes", in_libmythes(store, folder)),
                ("Lucene", in_lucene(store, folder, args.jars)),
                ("wn", in_wn(store, folder)),
            ):
                missing, extra = sorted(expected - found), sorted(found - expected)
                print(f"{name}: {len(found):,} pairs; {len(missing)} missing, {len(extra)} extra")
                for pair in missing[:5] + extra[:5]:
                    print(f"  {pair}")
                failed |= found != expected
            for name in ("vectors.vec", "vectors.bin"):
                error = gensim_error(store, folder / name)
                print(f"gensim, {name}: cosines differ by at most {error:.1e}")
                failed |= error > 1e-4
    raise SystemExit(failed)


if __name__ == "__main__":
    main()

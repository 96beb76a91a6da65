"""The live store beside gensim and usearch, which hold its vectors, and SciPy with its profiles."""

import random
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from scipy.sparse import csr_array
from usearch.index import Index

from benchmarks.measure import Result, faster, median, seconds, times, within
from nearword import Store

QUERIES, EDITS = 1000, 500
_IMPORT = """
import sys, time
from nearword import Store
start = time.perf_counter()
with Store.create(sys.argv[1]) as store:
    store.import_file(sys.argv[2])
print(time.perf_counter() - start, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def run(args: Namespace) -> Iterator[Result]:
    path = args.scratch / "live.db"
    path.unlink(missing_ok=True)
    printed = subprocess.check_output([sys.executable, "-c", _IMPORT, path, args.french])
    imported, kilobytes = map(float, printed.split())
    size = path.stat().st_size
    with Store.open(path) as store:
        terms = store.terms(offensive=True)
        vectors = store.vectors(terms)
    hnsw = Index(ndim=vectors.shape[1], metric="cos", dtype="i8")
    built = seconds(lambda: hnsw.add(np.arange(len(terms)), vectors))
    yield faster("Import, file to committed store", imported, "usearch's build", built, 4)
    peak = kilobytes / 1000
    yield Result("Import, peak memory", f"{peak:.0f} MB", target="under 600 MB", met=peak < 600)
    each = size / len(terms)
    yield Result("File size", f"{each:,.0f} bytes a term", target="4 KB", met=each <= 4000)

    rng = random.Random(args.seed)
    with Store.open(path) as store:
        yield from _queries(store, terms, vectors, hnsw, rng)
        yield from _edits(store, terms, hnsw, rng)
    yield _process(path, rng.sample(terms, 15))


def _queries(
    store: Store, terms: list[str], vectors: np.ndarray, hnsw: Index, rng: random.Random
) -> Iterator[Result]:
    gensim = KeyedVectors(vectors.shape[1])
    gensim.add_vectors(terms, vectors)
    rows = rng.sample(range(len(terms)), QUERIES)
    sample = [terms[row] for row in rows]
    ours = median(store.neighbors, sample)
    scanned = median(lambda term: gensim.most_similar(term, topn=20), sample[:300])
    exact, dense = "`neighbors`, top 20: exact, sparse, from the file", "gensim's dense scan"
    yield faster(exact, ours, dense, scanned, 30)
    searched = median(lambda row: hnsw.search(vectors[row], 21), rows)
    yield faster(exact, ours, "usearch's approximate search, ids only", searched, 2)
    in_memory = median(_sparse_search(store), [store.lookup(term).id for term in sample])
    yield faster(exact, ours, "scipy.sparse on our profiles in memory, ids only", in_memory, None)
    best_linked = "SELECT term FROM links GROUP BY term_id ORDER BY count(*) DESC LIMIT 100"
    hubs = [term for (term,) in store.sql(best_linked)]
    theirs = median(lambda term: gensim.most_similar(term, topn=20), hubs)
    yield faster("The 100 best-linked terms", median(store.neighbors, hubs), dense, theirs, 5)

    def by_vectors(term: str) -> object:
        return store.neighbors(term, method="vectors")

    first = seconds(lambda: by_vectors(sample[0]))
    projected = median(by_vectors, sample[:300])
    yield faster('`neighbors`, `method="vectors"`: a scan in int8', projected, dense, scanned, 2)
    yield within("The first of those, which loads the vectors", first, "the next", projected, None)


def _sparse_search(store: Store) -> Callable[[int], object]:
    """The same exact cosines, from unit profiles by row and by column that never see an edit."""
    with store._database.reading() as lexicon:
        ids = lexicon.all_ids()
        profiles = lexicon.profiles(ids)
    values = profiles.values() / profiles.norms().repeat(profiles.sizes)
    rows = csr_array((values, (profiles.owners(), profiles.cells["term"])))
    columns = csr_array(rows.T)

    def search(id: int) -> object:
        # Quicker than `rows[[id]] @ columns`, which sets up a workspace as long as the dictionary.
        cells = slice(rows.indptr[id], rows.indptr[id + 1])
        part = columns[rows.indices[cells]]
        found, places = np.unique(part.indices, return_inverse=True)
        scores = np.bincount(places, part.data * rows.data[cells].repeat(np.diff(part.indptr)))
        return found[np.argsort(-scores)[:21]]

    return search


def _edits(store: Store, terms: list[str], hnsw: Index, rng: random.Random) -> Iterator[Result]:
    rows = {term: row for row, term in enumerate(terms)}
    linked = store.sql("SELECT term, synonym FROM synonyms WHERE term_id < synonym_id")
    rebuilt = seconds(store.rebuild)
    others = median(store.neighbors, rng.sample(terms, QUERIES))
    after = []
    for name, edit, pairs in (
        ("add_synonym", store.add_synonym, [rng.sample(terms, 2) for _ in range(EDITS)]),
        ("remove_synonym", store.remove_synonym, rng.sample(linked, EDITS)),
    ):
        changes, spent = [], []
        for a, b in pairs:
            spent += times(lambda pair: changes.append(edit(*pair)), [(a, b)])  # noqa: B023
            after += times(store.neighbors, [rng.choice(terms)])
        replaced = []
        for change in changes[:100]:
            keys = np.array([rows[term] for term in change.recomputed])
            new = store.vectors(change.recomputed)
            replaced += times(lambda job: (hnsw.remove(job[0]), hnsw.add(*job)), [(keys, new)])
        middle, slow = np.percentile(spent, [50, 99])
        yield faster(f"`{name}`, committed", middle, "usearch", float(np.median(replaced)), 2)
        yield within(f"`{name}`, 99th percentile", slow, "its median", middle, 15)
        yield faster(f"`{name}`, committed", middle, "`rebuild`", rebuilt, None)
    yield within("A query right after an edit", float(np.median(after)), "any other", others, 2)
    rested = []
    for term in rng.sample(terms, EDITS):  # Any pause leaves the processor's caches cold.
        time.sleep(0.002)
        rested += times(store.neighbors, [term])
    yield within("A query after 2 ms of sleep", float(np.median(rested)), "any other", others, None)


def _process(path: Path, terms: list[str]) -> Result:
    command = [Path(sys.executable).with_name("nearword"), "--db", path, "neighbors", "--"]
    ours, bare = [], []
    for term in terms:
        ours += times(subprocess.check_output, [[*command, term]])
        bare += times(subprocess.check_output, [[sys.executable, "-c", "import numpy, sqlalchemy"]])
    yardstick = "importing NumPy and SQLAlchemy"
    middle = float(np.median(ours))
    return within("`nearword neighbors`, a process", middle, yardstick, float(np.median(bare)), 1.5)

"""`learn` beside Word2Vec, its memory on ten times the text, and the queries on what it learned."""

import string
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from gensim.models import Word2Vec
from gensim.utils import simple_preprocess

from benchmarks.measure import Result, faster, median, seconds, shown
from nearword import Store

# The peak comes from /proc, since `getrusage` would count the memory of the parent too.
_LEARN = """
import pathlib, sys
from nearword import Store
with Store.open(sys.argv[1]) as store:
    store.learn(sys.argv[2:])
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def run(args: Namespace) -> Iterator[Result]:
    if not args.data:
        yield Result("Learned text", "skipped: give --data")
        return
    files = sorted((args.data / "corpus").glob("*.txt"))
    text = "\n\n".join(file.read_text("utf-8") for file in files)
    paragraphs = [simple_preprocess(paragraph) for paragraph in text.split("\n\n")]
    theirs = seconds(lambda: Word2Vec(paragraphs))
    words = paragraphs[len(paragraphs) // 2 :]
    cues = [" ".join(each[:12]) for each in words if len(each) >= 12][:5]

    with Store.open(_blank(args)) as store:
        ours = seconds(lambda: store.learn(files))
        yield faster("`learn`, with tokenising", ours, "Word2Vec, without", theirs, 3)
        ours += seconds(lambda: store.corpus_neighbors("house"))
        yield faster("`learn` and a first `corpus_neighbors`", ours, "Word2Vec", theirs, None)
        nouns = [found.term for found in store.corpus_neighbors("house")]
        queries: dict[str, tuple[Callable[[str], object], Sequence[str]]] = {
            "corpus_neighbors": (store.corpus_neighbors, nouns),
            "contexonyms": (store.contexonyms, nouns),
            "collocations": (store.collocations, nouns),
            "blended_neighbors": (lambda w: store.blended_neighbors(w, meaning="corpus"), nouns),
            "similar_sentences": (store.similar_sentences, cues),
        }
        for name, (query, inputs) in queries.items():
            yield Result(f"`{name}`, median", shown(median(query, inputs)))
    size = store.path.stat().st_size
    yield Result(
        "File size", f"{size / 1e6:.1f} MB", f"the text: {len(text.encode()) / 1e6:.1f} MB"
    )

    larger = args.scratch / "tenfold.txt"
    with larger.open("w", encoding="utf-8") as file:
        letters = string.ascii_lowercase
        for shift in range(10):  # Each copy in another cipher, so that the vocabulary grows too.
            file.write(text.translate(str.maketrans(letters, letters[shift:] + letters[:shift])))
    once, tenfold = _peak(args, files), _peak(args, [larger])
    larger.unlink()
    yield Result(
        "Peak memory of `learn` on ten times the text",
        f"{tenfold:.0f} MB",
        f"on the text: {once:.0f} MB",
        f"{tenfold / once:.2f}×",
        "at most 2×",
        tenfold <= 2 * once,
    )


def _blank(args: Namespace) -> Path:
    path: Path = args.scratch / "corpus.db"
    path.unlink(missing_ok=True)
    Store.create(path).close()
    return path


def _peak(args: Namespace, files: Sequence[Path]) -> float:
    """In megabytes, for a process that does nothing else."""
    return int(subprocess.check_output([sys.executable, "-c", _LEARN, _blank(args), *files])) / 1000

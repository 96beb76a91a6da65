"""Imports, re-imports and exports, each beside the import or the peer that it must not trail."""

import random
import shutil
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, english, seconds, within
from nearword import Store

EXPORTS = {
    "MyThes": "out.dat",
    "Solr": "out.txt",
    "CSV": "out.csv",
    "WN-LMF": "out.xml",
    "JSON Lines": "out.jsonl",
    "word2vec text": "out.vec",
    "word2vec binary": "out.bin",
}


def run(args: Namespace) -> Iterator[Result]:
    with TemporaryDirectory(dir=args.scratch) as scratch:
        yield from _french(args, Path(scratch))
        yield _wordnet(args, Path(scratch))


def _french(args: Namespace, folder: Path) -> Iterator[Result]:
    file = Path(shutil.copy(args.french, folder))
    first = _import_time(folder / "french.db", file, 2500)
    _change_ten_lines(file, args.seed)
    again = _import_time(folder / "french.db", file, 2500)
    yield within("Re-import of mythes-fr, ten lines changed", again, "first import", first, 1 / 3)
    with Store.open(folder / "french.db") as store:
        for format, name in EXPORTS.items():
            spent = seconds(partial(store.export_file, folder / name))
            size = (folder / name).stat().st_size / 1e6
            (folder / name).unlink()
            yield within(
                f"Export of mythes-fr as {format} ({size:.0f} MB)", spent, "import", first, 1
            )


def _wordnet(args: Namespace, folder: Path) -> Result:
    import wn

    file = folder / "wordnet.xml"
    with english(args) as store:
        store.export_file(file)
    ours = _import_time(folder / "wordnet.db", file, 512)
    wn.config.data_directory = folder
    theirs = seconds(partial(wn.add, file, progress_handler=None))
    return within("Import of WordNet as WN-LMF, 512 dimensions", ours, "`wn.add`", theirs, 1)


def _import_time(path: Path, file: Path, dimensions: int) -> float:
    """Timed in a new process, where no term is remembered from an earlier import."""
    if not path.exists():
        Store.create(path, dimensions).close()
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_timed_import, path, file).result()


def _timed_import(path: Path, file: Path) -> float:
    with Store.open(path) as store:
        return seconds(partial(store.import_file, file))


def _change_ten_lines(file: Path, seed: int) -> None:
    """Replace the last item of ten random lines by that of ten others."""
    lines = file.read_bytes().split(b"\n")
    lists = [at for at, line in enumerate(lines) if line.count(b"|") > 1]
    chosen = random.Random(seed).sample(lists, 20)
    for at, other in zip(chosen[:10], chosen[10:], strict=True):
        lines[at] = lines[at].rpartition(b"|")[0] + b"|" + lines[other].rpartition(b"|")[2]
    file.write_bytes(b"\n".join(lines))

"""Imports, re-imports and exports, each beside the import or the peer that it must not trail."""

import csv
import json
import random
import shutil
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, seconds, within
from nearword import Store, formats

EXPORTS = {
    "MyThes": "out.dat",
    "Solr": "out.txt",
    "CSV": "out.csv",
    "Excel": "out.xlsx",
    "WN-LMF": "out.xml",
    "JSON Lines": "out.jsonl",
    "word2vec text": "out.vec",
    "word2vec binary": "out.bin",
}


def run(args: Namespace) -> Iterator[Result]:
    with TemporaryDirectory(dir=args.scratch) as scratch:
        yield from _french(args, Path(scratch))
        yield from _sheets(args, Path(scratch))
        if args.data:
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


def _sheets(args: Namespace, folder: Path) -> Iterator[Result]:
    """The French thesaurus's lists as CSV, as a JSON map and as a workbook."""
    import xlsxwriter
    from python_calamine import CalamineWorkbook

    lists = {entry.terms[0]: entry.targets for entry in formats.read(args.french).entries}
    rows = [("word", "synonyms"), *((word, "; ".join(terms)) for word, terms in lists.items())]
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    (folder / "a.json").write_text(json.dumps(lists, ensure_ascii=False, indent=1), "utf-8")
    with xlsxwriter.Workbook(folder / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    parsers = {
        "json": lambda path: json.loads(path.read_bytes()),
        "xlsx": lambda path: CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python(),
    }
    plain = _import_time(folder / "csv.db", folder / "a.csv", 2500)
    for name, parse in parsers.items():
        file = folder / f"a.{name}"
        own = _import_time(folder / f"{name}.db", file, 2500) - seconds(partial(parse, file))
        yield within(f"Import of .{name}, less its library's parsing", own, "as CSV", plain, 1.5)


def _wordnet(args: Namespace, folder: Path) -> Result:
    file = args.data / "english" / "english-wordnet-2024.xml.gz"
    ours = _import_time(folder / "wordnet.db", file, 512)
    theirs = _in_new_process(_timed_add, folder, file)
    return within("Import of Open English WordNet, 512 dimensions", ours, "`wn.add`", theirs, 1)


def _import_time(path: Path, file: Path, dimensions: int) -> float:
    if not path.exists():
        Store.create(path, dimensions).close()
    return _in_new_process(_timed_import, path, file)


def _in_new_process(timed: Callable[[Path, Path], float], place: Path, file: Path) -> float:
    """There nothing is remembered from an earlier import."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(timed, place, file).result()


def _timed_add(folder: Path, file: Path) -> float:
    import wn

    wn.config.data_directory = folder
    return seconds(partial(wn.add, file, progress_handler=None))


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

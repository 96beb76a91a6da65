"""Import, edit and query dictionaries of one shape at 1×, 10× and a million terms."""

import argparse
import json
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import generate

from benchmarks.measure import median, shown
from nearword import Store, formats

_ROWS = {  # The measure, and how much it may grow from 1× to 10×.
    "import": 11,
    "neighbors": 1.5,
    "add_synonym": 1.5,
    "remove_synonym": 1.5,
    "command": 1.5,
}


def _peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1000


def _sample(store: Store, count: int, seed: int) -> list[str]:
    """Random terms, without holding them all in memory."""
    ((last,),) = store.sql("SELECT max(id) FROM terms")
    ids = random.Random(seed).sample(range(1, last + 1), min(count, last))
    sql = "SELECT term FROM json_each(?) JOIN terms ON terms.id = value"
    return [term for (term,) in store.sql(sql, [json.dumps(ids)])]


def stage(name: str, file: Path, path: Path, count: int) -> dict[str, float]:
    """One step's figures. Each runs in a process of its own, for its memory."""
    if name == "import":
        start = time.perf_counter()
        terms = Store.create_from(path, file).terms_added
        spent = time.perf_counter() - start
        return {"terms": terms, "import": spent, "import, MB": _peak_megabytes()}
    with path.open("rb") as whole:  # Into the system's cache, so that no size waits for the disk.
        while whole.read(1 << 20):
            pass
    with Store.open(path) as store:
        if name == "query":
            middle = median(store.neighbors, _sample(store, 10 * count, 1))
            return {"neighbors": middle, "querying, MB": _peak_megabytes()}
        terms = _sample(store, 3 * count, 2)
        third = len(terms) // 3
        new = zip(terms[:third], terms[third : 2 * third], strict=True)
        old = [(term, store.neighborhood(term)[0]) for term in terms[2 * third :]]
        command = [Path(sys.executable).with_name("nearword"), "--db", path, "neighbors"]
        return {
            "add_synonym": median(lambda pair: store.add_synonym(*pair), new),
            "remove_synonym": median(
                lambda pair: store.remove_synonym(*pair), (p for p in old if p[0] != p[1])
            ),
            "command": median(
                lambda term: subprocess.check_output([*command, term]), terms[: 1 + count // 50]
            ),
        }


def trial(model: Path, terms: int, folder: Path, count: int = 500) -> dict[str, float]:
    file, path = folder / f"{terms}.dat", folder / f"{terms}.db"
    generate(model, terms, file)
    figures: dict[str, float] = {}
    for name in ("import", "query", "edit"):
        call = f"stage({name!r}, Path({str(file)!r}), Path({str(path)!r}), {count})"
        code = f"from trial_scale import *; print(json.dumps({call}))"
        printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parent)
        figures |= json.loads(printed)
    figures["file, MB"] = path.stat().st_size / 1e6
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a MyThes file, such as thes_fr.dat")
    parser.add_argument("--largest", type=int, default=1_000_000, help="0 to leave it out")
    parser.add_argument("--scratch", type=Path, help="keep the stores in this folder")
    args = parser.parse_args()
    one = len({key for entry in formats.read(args.model).entries for key in entry.keys})
    with TemporaryDirectory() as scratch:
        folder = (args.scratch or Path(scratch)).resolve()
        runs = [trial(args.model, size, folder) for size in (one, 10 * one, args.largest) if size]
    for name in runs[0]:
        cells = [shown(run[name]) if name in _ROWS else f"{run[name]:,.0f}" for run in runs]
        growth = (
            f"{runs[1][name] / runs[0][name]:.2f}× (at most {_ROWS[name]})" if name in _ROWS else ""
        )
        print(f"| {name} | {' | '.join(cells)} | {growth} |")


if __name__ == "__main__":
    main()

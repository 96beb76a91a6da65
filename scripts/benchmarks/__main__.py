"""Run the benchmarks and print each figure beside its target."""

import argparse
import pkgutil
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import benchmarks
from benchmarks.measure import Result

_HEADER = ("Measure", "Nearword", "Against", "Outcome", "Target")


def main() -> None:
    modules = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    folder = Path(benchmarks.__path__[0])
    subjects = [name for name in modules if "\ndef run(" in (folder / f"{name}.py").read_text()]
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("subjects", nargs="*", help=f"any of {', '.join(subjects)}; default: all")
    parser.add_argument(
        "--french",
        type=Path,
        default=Path("/usr/share/mythes/thes_fr.dat"),
        help="the thesaurus of Debian's mythes-fr",
    )
    parser.add_argument("--data", type=Path, help="the public data: see docs/performance.md")
    parser.add_argument(
        "--released", type=Path, help="a folder where `pip install --target` put an earlier version"
    )
    parser.add_argument("--seed", type=int, default=0, help="for the choice of terms")
    parser.add_argument("--scratch", type=Path, help="keep the stores in this folder")
    args = parser.parse_args()
    if unknown := set(args.subjects) - set(subjects):
        parser.error(f"no subject {', '.join(unknown)}")
    if not args.french.exists():
        parser.error(f"{args.french} is missing: install mythes-fr, or give --french")
    with TemporaryDirectory() as scratch:
        args.scratch = args.scratch or Path(scratch)
        args.scratch.mkdir(parents=True, exist_ok=True)
        for subject in args.subjects or subjects:
            print(f"\n### {subject}\n", flush=True)
            _print_table(import_module(f"benchmarks.{subject}").run(args))


def _print_table(rows: Iterable[Result | tuple[str, ...]]) -> None:
    """In Markdown. A subject with columns of its own yields tuples, its header first."""
    for at, row in enumerate(rows):
        lines = [row] if isinstance(row, tuple) else [_cells(row)]
        if not at:
            header = lines.pop() if isinstance(row, tuple) else _HEADER
            lines[:0] = header, ("---",) * len(header)
        print(*(f"| {' | '.join(cells)} |" for cells in lines), sep="\n", flush=True)


def _cells(row: Result) -> tuple[str, ...]:
    verdict = {True: ": met", False: ": **missed**", None: ""}[row.met]
    return row.measure, row.ours, row.against, row.outcome, row.target + verdict


if __name__ == "__main__":
    main()

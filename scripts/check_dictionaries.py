"""Import real dictionaries with default options, verify each store, and look for misread terms.

    python scripts/check_dictionaries.py /usr/share/mythes/*.dat /usr/share/wordnet

Each file gets a store of its own. Links to one file are tried once.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from nearword import Store
from nearword.models.errors import NearwordError

# A label left inside a term, a replacement character, or UTF-8 that was read as Latin-1.
_MISREAD = re.compile(r"[(\[][^\W\d]|[^\W\d][)\]]|\ufffd|ï¿½|Ã[\xa0-\xbf]")


def check(path: Path, dimensions: int, language: str | None) -> bool:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Store.create(Path(scratch) / "store.db", dimensions, language=language) as store,
    ):
        start = time.perf_counter()
        report = store.import_file(path)
        spent, terms, differences = time.perf_counter() - start, store.terms(), store.verify()
    misread = list(filter(_MISREAD.search, terms))
    print(f"{path.name}: {report.format}, {len(terms):,} terms in {spent:.1f} s", flush=True)
    for reason, count in report.left_out.items():
        print(f"  left out: {count:,} {reason}")
    for fault in [*differences[:5], *(f"misread: {term!r}" for term in misread[:5])]:
        print(f"  {fault}")
    return not differences and not misread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--dimensions", type=int, default=256)
    parser.add_argument("--language", help="the stores' language, for multilingual files")
    args = parser.parse_args()
    paths, failures = dict.fromkeys(path.resolve() for path in args.paths), 0
    for path in paths:
        try:
            failures += not check(path, args.dimensions, args.language)
        except NearwordError as error:
            print(error)
            failures += 1
    print(f"{len(paths) - failures} of {len(paths)} dictionaries are sound")
    raise SystemExit(failures > 0)


if __name__ == "__main__":
    main()

"""Derive the built-in dictionary from WordNet 3.0, as Debian's wordnet-base installs it.

    python scripts/derive_english.py /usr/share/wordnet

The result is a WordNet folder in a zip file, without the glosses and without the pointers and
index lines that Nearword doesn't read. The same input always gives the same bytes.
"""

import argparse
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nearword import formats
from nearword.formats.wordnet import FILES, LINKS, USAGE

DATA = Path(__file__).resolve().parent.parent / "formats" / "data"
CREDIT = """\
wordnet.zip is derived from WordNet 3.0 (https://wordnet.princeton.edu), made at Princeton
University under the direction of George A. Miller and Christiane Fellbaum. It leaves out the
glosses and some kinds of pointer. WordNet's licence follows.

"""


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("  ")]


def synsets(path: Path) -> Iterator[str]:
    for line in lines(path):
        fields = line.split()
        end = 4 + 2 * int(fields[3], 16)
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        kept = [" ".join(fields[at : at + 4]) for at in starts if fields[at] in (*LINKS, USAGE)]
        yield " ".join(
            [*fields[:end], f"{len(kept):03}", *kept, *fields[starts.stop : fields.index("|")]]
        )


def sense_orders(path: Path) -> Iterator[str]:
    """The index lines of words with several senses, without their lists of pointer symbols."""
    for line in lines(path):
        lemma, pos, count, *rest = line.split()
        if int(count) > 1:
            yield " ".join([lemma, pos, count, "0", count, "0", *rest[-int(count) :]])


def licence(path: Path) -> str:
    header = (line for line in path.read_text("utf-8").splitlines() if line.startswith("  "))
    return "".join(line.strip().lstrip("0123456789").strip() + "\n" for line in header)


def derive(folder: Path) -> None:
    members = {"cntlist.rev": lines(folder / "cntlist.rev")}
    for suffix in FILES:
        members[f"data.{suffix}"] = list(synsets(folder / f"data.{suffix}"))
        members[f"index.{suffix}"] = list(sense_orders(folder / f"index.{suffix}"))
        members[f"{suffix}.exc"] = lines(folder / f"{suffix}.exc")
    with zipfile.ZipFile(DATA / "wordnet.zip", "w") as archive:
        for name, content in sorted(members.items()):
            member = zipfile.ZipInfo(name)  # Dated 1980, whenever this runs.
            member.create_system = 3
            archive.writestr(member, "\n".join(content) + "\n", zipfile.ZIP_DEFLATED, 9)
    (DATA / "LICENSE.wordnet").write_text(CREDIT + licence(folder / "data.noun"), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="the folder that holds data.noun")
    folder = parser.parse_args().folder
    derive(folder)
    expected = [replace(entry, note=None) for entry in formats.read(folder).entries]
    if formats.english().entries != expected:
        raise SystemExit("The derived file reads differently from the folder.")
    print(f"{len(expected):,} entries in {(DATA / 'wordnet.zip').stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

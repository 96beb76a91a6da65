"""The built-in dictionary's file, which scripts/derive_english.py makes. data/README.md credits it.

It is a zip file. `entries.json` has the wordnet's entries as records. The two million associations
are arrays of places in `words.txt`, which take a third of the space.
"""

import io
import zipfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
import orjson

from nearword.models.entries import FULL_STRENGTH, Entry
from nearword.models.files import Dictionary
from nearword.models.records import from_record, to_record

# With this for the headword, a word's number is the pair's strength in 256ths, and fits a byte.
HEAD_STRENGTH = 4 * FULL_STRENGTH
_ARRAYS = ("heads", "sizes", "steps", "strengths")


def read() -> Dictionary:
    data = (files("nearword.formats") / "data" / "english.zip").read_bytes()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = list(map(from_record, orjson.loads(archive.read("entries.json"))))
        words = np.array(archive.read("words.txt").decode().split("\n"), object)
        heads, sizes, steps, strengths = (
            np.load(io.BytesIO(archive.read(f"{name}.npy"))) for name in _ARRAYS
        )
        cuts = sizes.cumsum()[:-1]
        lists = zip(words[heads], np.split(steps, cuts), np.split(strengths, cuts), strict=True)
        entries += [
            Entry(
                "association",
                (head,),
                tuple(words[gaps.cumsum()].tolist()),
                "association",
                strengths=(HEAD_STRENGTH, *numbers.tolist()),
                cased=True,
            )
            for head, gaps, numbers in lists
        ]
    return Dictionary(entries, language="en", format="wordnet")


def write(entries: Sequence[Entry], path: Path) -> None:
    """Associations come last, each with its words in order. Equal entries give equal bytes."""
    lists = [entry for entry in entries if entry.kind == "association"]
    words = sorted({word for entry in lists for word in entry.terms + entry.targets})
    place = {word: at for at, word in enumerate(words)}
    steps = [np.diff([0, *map(place.__getitem__, entry.targets)]) for entry in lists]
    arrays = (
        np.array([place[entry.terms[0]] for entry in lists], "<u4"),
        np.array([len(entry.targets) for entry in lists], "<u4"),
        np.concatenate(steps).astype("<u2" if len(words) <= 1 << 16 else "<u4"),
        np.array([number for entry in lists for number in entry.strengths[1:]], "u1"),
    )
    records = [to_record(entry) for entry in entries if entry.kind != "association"]
    members = {"entries.json": orjson.dumps(records), "words.txt": "\n".join(words).encode()}
    for name, array in zip(_ARRAYS, arrays, strict=True):
        np.save(buffer := io.BytesIO(), array)
        members[f"{name}.npy"] = buffer.getvalue()
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)  # Dated 1980, whenever this runs.
            member.create_system = 3
            archive.writestr(member, content, zipfile.ZIP_LZMA)

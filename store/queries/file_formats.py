"""The formats that a store imports and exports, for interfaces that offer a choice."""

from dataclasses import dataclass

from nearword.formats.table import FORMATS, READABLE, WRITABLE


@dataclass(frozen=True, slots=True)
class FileFormat:
    name: str
    description: str
    suffix: str  # The usual one.


IMPORTED, EXPORTED = (
    {n: FileFormat(n, FORMATS[n].description, FORMATS[n].suffixes.partition(" ")[0]) for n in names}
    for names in (READABLE, WRITABLE)
)

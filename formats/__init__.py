"""Files to entries and entries to files. Each format's module is imported when it is needed."""

from nearword.formats.reader import read
from nearword.formats.table import READABLE, SUFFIX_OF, WRITABLE
from nearword.formats.writer import export_format, write, write_vectors
from nearword.models.files import Dictionary

__all__ = [
    "READABLE",
    "SUFFIX_OF",
    "WRITABLE",
    "english",
    "export_format",
    "read",
    "write",
    "write_vectors",
]


def english() -> Dictionary:
    """The built-in dictionary, which data/README.md credits."""
    from nearword.formats import builtin

    return builtin.read()

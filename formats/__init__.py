"""Files to entries and entries to files. Each format's module is imported when it is needed."""

from nearword.formats.input import InputFile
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
    """The built-in dictionary: WordNet 3.0 without its glosses."""
    import zipfile
    from importlib.resources import files

    from nearword.formats.wordnet import read_folder

    file = InputFile("WordNet 3.0", dictionary=Dictionary(language="en", format="wordnet"))
    with (files(__name__) / "data" / "wordnet.zip").open("rb") as data:
        read_folder(file, zipfile.Path(data))
    return file.dictionary

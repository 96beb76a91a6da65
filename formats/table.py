"""Every format in one table: its name, how a file of it is recognised, and who handles it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Any


@dataclass(frozen=True, slots=True)
class Format:
    """A row of the table. `reader` and `writer` name a module, or `module:function`.

    A reader is `read(file: InputFile) -> None`, and a writer is
    `write(dictionary: Dictionary, output: Output) -> ExportReport`.
    """

    name: str
    suffixes: str  # Separated by spaces. An export takes the first row that has its suffix.
    reader: str = ""
    writer: str = ""
    mark: str = ""  # A pattern for the start of a file, which no other format has.
    line: str = ""  # Where formats share a suffix: a pattern for most of this one's lines.


_COMMENTS = r"(?:[ \t]*(?:#.*)?\n)*+"
_XML = r"\s*<(?s:.*?)"

FORMATS = {
    format.name: format
    for format in (
        Format("mythes", ".dat", "mythes", "mythes_writer"),
        Format("solr", ".txt .solr .syn", "solr", "solr", r"#.*\bSolr\b", r".*(?:,|=>)"),
        Format("csv", ".csv .tsv", "csv", "csv"),
        Format("openthesaurus", ".txt", "openthesaurus", mark=r"#.*\bOpenThesaurus\b"),
        Format("wordnet", "", "wordnet:read_folder"),
        Format("lmf", ".xml .lmf", "lmf", "lmf_writer", _XML + r"(?<=[<\s])LexicalResource\b"),
        Format("skos", ".ttl .nt .rdf .skos", "skos"),
        Format("jsonl", ".jsonl .ndjson", "jsonl", "jsonl"),
        Format("word2vec", ".vec .w2v .bin", writer="word2vec"),
    )
}
READABLE = tuple(name for name, format in FORMATS.items() if format.reader)
WRITABLE = tuple(name for name, format in FORMATS.items() if format.writer)
SUFFIX_OF = {name: FORMATS[name].suffixes.split()[0] for name in WRITABLE}


def reader(name: str) -> Callable[..., None]:
    return _function(FORMATS[name].reader, "read")


def writer(name: str) -> Callable[..., Any]:
    return _function(FORMATS[name].writer, "write")


def _function(place: str, usual: str) -> Callable[..., Any]:
    module, _, name = place.partition(":")
    found: Callable[..., Any] = getattr(import_module(f"nearword.formats.{module}"), name or usual)
    return found


def suffix(name: str) -> str:
    """A file name's last suffix, in lower case, `.gz` aside."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


def with_suffix(ending: str) -> list[Format]:
    return [format for format in FORMATS.values() if ending in format.suffixes.split()]


def marked(head: str) -> str | None:
    """The format whose mark is at the start of this text."""
    return next((f.name for f in FORMATS.values() if f.mark and re.match(f.mark, head)), None)

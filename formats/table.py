"""Every format in one table: its name, how a file of it is recognised, and who handles it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Any

# Entries one by one, each as its id, its source and its record. Reading a large dictionary so
# takes a third of the time of making each an `Entry`.
Records = Iterable[tuple[int, str | None, dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Format:
    """A row of the table. `reader` and `writer` name a module, or `module:function`.

    A reader is `read(file: InputFile) -> None`, and a writer is
    `write(dictionary: Dictionary, output: Output) -> ExportReport`. The writers of
    `FROM_RECORDS` take the entries as a first argument, `records: Records`.
    """

    name: str
    description: str
    suffixes: (
        str  # Separated by spaces. An export takes the first row with its suffix and a writer.
    )
    reader: str = ""
    writer: str = ""


_XML = r"\s*<(?s:.*?)(?<=[<\s])"
_MARKS = {  # In the order in which they are tried.
    "mythes": r"\s*(?=[A-Za-z][\w-]*\d|(?i:ascii|iscii))[\w-]+ *\n\s*+[^|\n]*\|\s*\d+\s*\n",
    "openthesaurus": r"#.*\bOpenThesaurus\b",
    "moby": r"a cappella,abbandono,",
    "lmf": _XML + r"LexicalResource\b",
    "tbx": _XML + r"(?:martif|tbx)[\s>]",
    "skos": r"\s*<(?s:.*?)(?:22-rdf-syntax-ns|/skos/core)#"
    r"|(?:[ \t]*(?:#.*)?\n)*+\s*(?i:@?prefix\s+[\w.-]*:|@?base)\s*<",
    "jsonl": r'\s*\{.*?"(?:nearword"\s*:\s*\d|suppress"\s*:\s*"|kind"\s*:\s*")',
    "wiktionary": r'(?:\s*\{"title".*\n)*+'
    r'\s*\{.*?"(?:(?:senses|head_templates)": ?\[\{|lang_code": ?")',
    "json": r'\s*(?:```\w*\s*)?(?:\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*[\[{"])',
    "obo": r"(?:\s*!.*\n)*+\s*(?:format-version:|(?:[\w-]+:.*\s*)*+\[Term\])",
    "omw": r"(?:[ \t]*(?:#.*)?\n)*+\d{8}-[a-z]\t(?:[\w-]+:)?(?:lemma|def)\t",
    "prolog": r"(?:[ \t]*(?:(?:%|:-).*)?\n)*+[a-z]{1,3}\(\d{9},",
    "rasa": r"(?s:.*?\n)??nlu: *(?:#.*)?\n",
}
_TERM = r"(?:[^\t,;:：|]|(?<=\d):(?=\d))+"  # Up to a line's first separator.
LINES = {  # Where formats share a suffix, what most lines of each look like.
    "postgres-syn": r"[^\s,]+\s+[^\s,]+\s*$",
    "solr": _TERM + ",|.*(?:[=-]>|[=，、])",
    "csv": _TERM + r"\t(?!\s*[=-]>)",
    "lists": _TERM + "[:：](?!//)",
    "openthesaurus": _TERM + ";",
}

_ROWS = (
    Format("mythes", "LibreOffice thesaurus (MyThes)", ".dat", "mythes", "mythes_writer"),
    Format("oxt", "LibreOffice extension", ".oxt", "oxt", "oxt"),
    Format("postgres-syn", "PostgreSQL synonym dictionary", ".syn",
           "postgres:read_synonyms", "postgres_writer:write_synonyms"),
    Format("postgres-ths", "PostgreSQL thesaurus dictionary", ".ths",
           "postgres:read_thesaurus", "postgres_writer:write_thesaurus"),
    Format("solr", "Solr or Elasticsearch synonyms", ".txt .solr .syn", "solr", "solr_writer"),
    Format("csv", "Spreadsheet as text", ".csv .tsv .tab .txt", "csv", "csv"),
    Format("xlsx", "Excel workbook", ".xlsx .xlsm .xls", "workbook", "workbook"),
    Format("ods", "OpenDocument spreadsheet", ".ods", "workbook"),
    Format("lists", "Lines of word: a, b", ".txt", "lists"),
    Format("openthesaurus", "OpenThesaurus text", ".txt", "openthesaurus", "openthesaurus"),
    Format("json", "JSON map or records", ".json", "json"),
    Format("elasticsearch", "Elasticsearch synonyms API", ".json", "json", "elasticsearch_writer"),
    Format("meilisearch", "Meilisearch synonyms", "", "json"),
    Format("rasa", "Rasa training data, or other YAML", ".yml .yaml", "rasa"),
    Format("wordnet", "WordNet database folder", "", "wordnet:read_folder"),
    Format("prolog", "WordNet as Prolog", ".pl", "prolog"),
    Format("omw", "Open Multilingual Wordnet table", "", "omw"),
    Format("lmf", "Wordnet as WN-LMF", ".xml .lmf", "lmf", "lmf_writer"),
    Format("skos", "SKOS thesaurus", ".ttl .nt .rdf .skos", "skos"),
    Format("obo", "OBO ontology", ".obo", "obo"),
    Format("tbx", "TBX termbase", ".tbx", "tbx"),
    Format("wiktionary", "Wiktionary from kaikki.org", "", "wiktionary"),
    Format("moby", "Moby Thesaurus", ".aur", "moby"),
    Format("hunspell", "Hunspell word forms", ".dic", "hunspell"),
    Format("jsonl", "Nearword's own JSON Lines", ".jsonl .ndjson", "jsonl", "jsonl"),
    Format("word2vec", "Term vectors (word2vec)", ".vec .w2v .bin", writer="word2vec"),
)  # fmt: skip
FORMATS = {format.name: format for format in _ROWS}
ARCHIVES = ("oxt", "xlsx", "ods")
FROM_RECORDS = ("mythes", "oxt")
SHEETS = ("csv", "xlsx", "ods")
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
    return next((name for name, mark in _MARKS.items() if re.match(mark, head)), None)


def is_solr(head: str) -> bool:
    """Whether text has what only Solr has of the formats that share its suffixes."""
    return "=>" in head or re.match(r"#.*\bSolr\b", head) is not None

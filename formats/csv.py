"""Spreadsheets and plain lists, separated by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice
from typing import Any

from nearword.formats.columns import FACTS, Layout, Row, is_header, layout, odd_column
from nearword.formats.input import FENCE, InputFile
from nearword.formats.labels import RELATION_OF, kind_of, part_of_speech
from nearword.formats.losses import as_groups, losses
from nearword.formats.output import Output
from nearword.formats.table import suffix
from nearword.models import limits
from nearword.models.entries import RELATIONS, Entry, make_entry
from nearword.models.errors import InputError, LimitError, listed
from nearword.models.files import Dictionary, ExportReport
from nearword.models.spreadsheets import FORMULA, inert

_DELIMITERS = "\t;,"
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)  # Excel's.
_SAMPLE = 200  # rows
COLUMNS = 25_000
_LIST = re.compile(r"[;|\n]|(?<!\d),|,(?!\d)")  # `1,000` is one term.
_SINGULAR = re.compile(r"(?i)(?:nym|term|\d)$")
_RULE = "one-way"


def read(file: InputFile) -> None:
    rows = _rows(file, _delimiter(file))
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        return
    found = layout(sample, file)
    file.leave_out("title rows", found.start - (found.header is not None))
    sample = sample[found.start :]
    lists = _list_columns(found, sample)
    for number, cells in chain(sample, rows):
        try:
            if cells != found.header:  # Files that were joined repeat it.
                file.dictionary.entries += _entries(cells, found.roles, lists)
        except InputError as error:
            file.bad(number, error)


def has_header(head: str) -> bool:
    return any(is_header(row) for mark in _DELIMITERS for row in _sample(head, mark)[:11])


def is_table(head: str) -> bool:
    """Whether text shows signs of a spreadsheet that a Solr or OpenThesaurus file would lack."""
    if _DECLARED.match(head) or re.search(r'(?m)(?:^|[,;])"[^"\n]+"(?:[,;]|$)', head):
        return True
    marks = "\t;" if re.search(r"(?m)^#|\d, |, \d", head) else _DELIMITERS  # Solr's `2, two`.
    return has_header(head) or any(odd_column(_sample(head, mark)) for mark in marks)


def _sample(head: str, delimiter: str) -> list[list[str]]:
    """The first rows that hold anything. A head is too short for any cell to be too long."""
    rows = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
    return [cells for row in islice(rows, _SAMPLE) if any(cells := list(map(str.strip, row)))]


def _delimiter(file: InputFile) -> str:
    head = file.head()
    if declared := _DECLARED.match(head):
        return declared[1]
    samples = {mark: _sample(head, mark) for mark in _DELIMITERS}
    for at in range(11):
        for mark, rows in samples.items():
            if rows[at:] and is_header(rows[at]) and file.header is not False:
                return mark
    split = {mark: sum(sum(map(bool, row)) > 1 for row in rows) for mark, rows in samples.items()}
    if split["\t"] and suffix(file.name) == ".tsv":
        return "\t"
    if split[","] == split[";"] > split["\t"]:
        raise file.error(
            1,
            "Commas and semicolons split as many rows, so either may be the separator. "
            'Put "sep=," or "sep=;" on a line of its own at the top.',
        )
    return max(_DELIMITERS, key=lambda mark: (split[mark], head.count(mark)))


def _rows(file: InputFile, delimiter: str) -> Iterator[Row]:
    numbers: list[int] = []  # The lines of the row being parsed, and a 0 for the end of the file.
    size = 0

    def lines() -> Iterator[str]:
        nonlocal size
        for number, line in file.lines():
            if number > 1 or not _DECLARED.match(line):
                size = len(line) + (size if numbers else 0)
                numbers.append(number)
                if size > limits.LINE_BYTES:
                    cause = f"The limit on row length is {limits.LINE_BYTES:,}."
                    raise file.error(numbers[0], LimitError(cause))
                yield line + "\n"
        numbers.append(0)

    parser = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    while True:
        numbers.clear()
        try:
            cells = list(map(str.strip, next(parser)))
        except StopIteration:
            return
        except csv.Error as error:
            file.bad(numbers[0], f"A quotation mark may be left open: {error}.")
            continue
        while cells and not cells[-1]:
            cells.pop()
        if not numbers[-1]:
            file.bad(numbers[0], "A quotation mark opens here and is never closed.")
        elif len(cells) > COLUMNS:
            file.bad(numbers[0], LimitError(f"The limit on columns is {COLUMNS:,}."))
        elif cells and (cells[1:] or not FENCE.fullmatch(cells[0])):
            yield numbers[0], cells


def _list_columns(found: Layout, sample: list[Row]) -> set[int]:
    """The columns whose cells hold several terms: those that are alone in a plural role."""
    roles, width = found.roles, max((len(cells) for _, cells in sample), default=0)
    plural = {at for at, role in enumerate(roles) if role in RELATIONS and roles.count(role) == 1}
    plural -= {at for at, name in enumerate(found.header or ()) if _SINGULAR.search(name)}
    return plural - {len(roles) - 1} if width > len(roles) else plural


def _entries(cells: list[str], roles: list[str], lists: set[int]) -> list[Entry]:
    found: dict[str, list[str]] = {}
    for at, cell in enumerate(cells):
        role = roles[min(at, len(roles) - 1)]
        if not cell or role == "skip":
            continue
        if not role or (at >= len(roles) and role in FACTS):
            raise InputError(
                f"{cell[:40]!r} is in column {at + 1}, which has no heading. "
                "Give it one, or use --columns."
            )
        if cell[0] == "'" and FORMULA.match(cell):
            cell = cell[1:]
        if at not in lists and role not in FACTS and "\n" in cell:
            raise InputError(f"The term {cell[:40]!r} spans lines. Check its quotation marks.")
        found.setdefault(role, []).extend(
            filter(str.strip, _LIST.split(cell)) if at in lists else [cell]
        )
    labels = (label.strip() for cell in found.get("labels", ()) for label in re.split("[,;]", cell))
    facts: dict[str, Any] = {
        "pos": part_of_speech(",".join(found["pos"])) if "pos" in found else None,
        "note": "; ".join(found.get("note", ())) or None,
        "labels": tuple(filter(None, labels)),
    }
    terms = found.get("term", [])
    synonyms = found.get("synonym", [])
    if "term" not in roles:
        terms, synonyms = synonyms, []
    if not terms:
        if not found.keys() - set(FACTS):
            return []
        raise InputError("This row has no word for its other terms to go with.")
    stated = " ".join(found.get("relation", ["synonym"])).lower()
    if stated != _RULE and stated not in RELATION_OF:
        choices = listed([*RELATIONS, _RULE], "or")
        raise InputError(f"No relation {stated[:40]!r}: choose {choices}.")
    relation = RELATION_OF.get(stated, "synonym")
    entries = [
        make_entry(kind_of(role), terms, found[role], role, **facts)
        for role in RELATIONS
        if role != "synonym" and found.get(role)
    ]
    if stated == _RULE or relation != "synonym":
        kind = "rule" if stated == _RULE else kind_of(relation)
        return [make_entry(kind, terms[:1], terms[1:] + synonyms, relation, **facts), *entries]
    if synonyms:
        return [make_entry("list", terms, synonyms, **facts), *entries]
    if entries and len(terms) == 1:
        return entries
    return [make_entry("group", terms, **facts), *entries]


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    entries = dictionary.entries
    rows = list(_export_rows(entries))
    facts = {
        "relation": any(entry.kind not in ("group", "list") for entry in entries),
        "pos": any(entry.pos for entry in entries),
        "labels": any(entry.labels for entry in entries),
        "note": any(entry.note for entry in entries),
    }
    width = max(2, max((len(terms) for _, terms in rows), default=0))
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if suffix(output.path.name) == ".tsv" else ",")
    writer.writerow([*filter(facts.get, facts), *(f"term {n}" for n in range(1, width + 1))])
    writer.writerows(_cells(rows, list(facts.values())))
    with output.open() as file:  # Without the mark, Excel garbles accents.
        file.write(text.getvalue().encode("utf-8-sig", "replace"))
    lost = losses(
        entries, "labels of single terms", "hidden spellings", "irregular forms", "frequencies"
    )
    return output.report(len(rows), lost)


def _export_rows(entries: list[Entry]) -> Iterator[tuple[Entry, tuple[str, ...]]]:
    yield from as_groups(entries, rules=False)
    for entry in entries:
        if entry.kind not in ("group", "list"):
            yield from ((entry, (term, *entry.targets)) for term in entry.terms)


def _cells(
    rows: Iterable[tuple[Entry, tuple[str, ...]]], wanted: list[bool]
) -> Iterator[list[str]]:
    last, start = None, []
    for entry, terms in rows:
        if entry is not last:
            relation = _RULE if entry.kind == "rule" else entry.relation
            facts = (relation, entry.pos or "", "; ".join(entry.labels), entry.note or "")
            last, start = entry, [inert(fact.strip()) for fact in compress(facts, wanted)]
        yield [*start, *map(inert, terms)]

"""The text export of OpenThesaurus: one group a line, joined by semicolons."""

import re
from collections import Counter

from nearword.formats.brackets import labelled, parse_item
from nearword.formats.input import FENCE, InputFile
from nearword.formats.labels import kind_of
from nearword.formats.losses import as_groups, losses
from nearword.formats.output import Output
from nearword.formats.separators import check_lines
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.files import Dictionary, ExportReport

_ITEM = re.compile(r"(?:\((?:[^()]++|\([^()]*+\))*+\)|[^;])++")  # `;` in brackets doesn't split.


def read(file: InputFile) -> None:
    if re.match(r"#.*\bGerman\b", file.head()):
        file.dictionary.language = "de"
    check_lines(file, ";")
    for number, line in file.lines():
        try:
            if not line.startswith("#") and not FENCE.fullmatch(line):
                file.dictionary.entries += _entries(line, file)
        except InputError as error:
            file.bad(number, error)


def _entries(line: str, file: InputFile) -> list[Entry]:
    """The line's group, and an entry for any items that are labelled as something else."""
    terms: dict[Relation, list[str]] = {}
    details: dict[str, Detail] = {}
    for text in filter(str.strip, _ITEM.findall(line)):
        term, relation, detail = parse_item(text)
        if not term:
            file.leave_out("items with nothing outside their brackets")
            continue
        terms.setdefault(relation or "synonym", []).append(term)
        if detail:
            details.setdefault(term, detail)
    group, known = terms.pop("synonym", []), tuple(details.values())
    if not group and not terms:
        return []
    return [make_entry("group", group, details=known, cased=True)] + [
        make_entry(kind_of(relation), group, targets, relation, details=known, cased=True)
        for relation, targets in terms.items()
    ]


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    entries = dictionary.entries
    lines: dict[str, None] = {}
    lost: Counter[str] = Counter()
    for entry, terms in as_groups(entries, rules=True):
        details = {detail.term: detail for detail in entry.details}
        items = [_written(details.get(term) or Detail(term), entry.labels) for term in terms]
        lost["mentions of terms with a semicolon or brackets"] += items.count("")
        kept = sorted(filter(None, items), key=lambda item: item[0] == "#")  # Or it is a comment.
        if kept[1:] and kept[0][0] != "#":
            lines[";".join(kept)] = None
        else:
            lost["groups of one term"] += 1
    german = " in German" * (dictionary.language == "de")
    output.write_lines([f"# OpenThesaurus text{german}, written by Nearword", *lines])
    lost += losses(entries, "related entries", "antonym entries", "directions of rules", "notes")
    lost += losses(entries, "parts of speech", "irregular forms", "frequencies")
    return output.report(len(lines), lost)


def _written(detail: Detail, labels: tuple[str, ...]) -> str:
    """The item of a term, with its labels and optional words. Empty if it can't be written."""
    term = detail.term
    if ";" in term or not (item := labelled(term, labels + detail.labels, "")) or _is_open(item):
        return ""
    for whole in detail.hidden[:1]:  # `sich sputen` is written `(sich) sputen`.
        start = whole.removesuffix(f" {term}")
        if start != whole and start.replace(" ", "").isalpha():
            longer = f"({start}) {item}"
            return longer if parse_item(longer)[:2] == (term, None) else item
    return item


def _is_open(item: str) -> bool:
    """Whether a symbol such as `:-(` would pair its bracket with another item's."""
    return re.fullmatch(r"(?:[^()]|\([^()]*\))*+", item) is None

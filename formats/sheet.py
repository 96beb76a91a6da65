"""The rows of a sheet as entries, and entries as rows, whatever kind of file holds them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice, zip_longest
from typing import Any

from nearword.formats.cells import terms_in
from nearword.formats.columns import Layout, Row, layout
from nearword.formats.headings import FACTS
from nearword.formats.input import InputFile
from nearword.formats.labels import RELATION_OF, kind_of, part_of_speech
from nearword.formats.losses import as_groups, losses
from nearword.formats.separators import check_rows, stray_separator
from nearword.models.entries import RELATIONS, Entry, make_entry, remake
from nearword.models.errors import InputError, LimitError, listed

COLUMNS = 25_000
SAMPLE = 200  # The rows that tell the layout.
RULE = "one-way"
_OTHERS = tuple(relation for relation in RELATIONS if relation not in ("synonym", "association"))
_SUSPECT = re.compile(r"[>→=，、；\n]")
_WIDTH = 20  # A longer list of targets takes several rows, since all rows are as wide.

Fields = dict[str, list[str]]  # What a row holds in each role.


def read_rows(file: InputFile, rows: Iterable[Row]) -> None:
    """Add the entries of a sheet's non-empty rows."""
    remaining = _transposed(rows) if file.transpose else iter(rows)
    sample = list(islice(remaining, SAMPLE))
    if not sample:
        return
    found = layout(sample, file)
    file.leave_out("title rows", found.start - (found.header is not None))
    body = sample[found.start :]
    if not found.literal and not any(found.lists) and set(found.roles) == {"term"}:
        check_rows(file, {number: cells for number, cells in body if cells[0][:2] != "# "})
    skipped = (at for at, role in enumerate(found.roles) if role == "skip")
    for at in skipped if found.header and file.columns is None else ():
        file.leave_out(f"the column {(found.header or [])[at][:40]!r}")
    entries = file.dictionary.entries
    groups: dict[str, list[int]] = {}  # The places in `entries` of each id's rows.
    for number, cells in chain(body, remaining):
        try:
            if len(cells) > COLUMNS:
                raise LimitError(f"The limit on columns is {COLUMNS:,}.")
            if cells[0].startswith("# ") and not found.literal:
                file.leave_out("comments")
            elif cells != found.header:  # Files that were joined repeat it.
                fields = _fields(cells, found)
                made = entries_of(fields, "term" in found.roles)
                if "id" in fields and made and made[0].kind in ("group", "list"):
                    groups.setdefault(fields["id"][0], []).append(len(entries))
                entries += made
        except InputError as error:
            file.bad(number, error)
    _join(file, groups)


def _transposed(rows: Iterable[Row]) -> Iterator[Row]:
    table = [cells for _, cells in islice(rows, COLUMNS + 1)]
    for number, column in enumerate(zip_longest(*table, fillvalue=""), 1):
        if cells := trimmed(column):
            yield number, cells


def trimmed(cells: Iterable[str]) -> list[str]:
    """Cells without the spaces around them, and without the empty ones at the end."""
    kept = list(map(str.strip, cells))
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _fields(cells: list[str], found: Layout) -> Fields:
    roles, last = found.roles, len(found.roles) - 1
    suspect = not found.literal and _SUSPECT.search("".join(cells))
    fields: Fields = {}
    for at, cell in enumerate(cells):
        role = roles[min(at, last)]
        if not cell or role == "skip":
            continue
        if not role or (at > last and role in FACTS):
            raise InputError(
                f"{cell[:40]!r} is in column {at + 1}, which has no heading. "
                "Give it one, or use --columns."
            )
        texts = terms_in(cell) if found.lists[min(at, last)] else [cell]
        for text in texts if suspect and role not in FACTS else ():
            if "\n" in text:
                raise InputError(f"The term {text[:40]!r} spans lines. Check its quotation marks.")
            if mark := "=>" if "=>" in text else stray_separator(text):
                cure = "Use --format solr." if mark == "=>" else "Give each term its own cell."
                raise InputError(f"The term {text[:40]!r} holds {mark!r}. {cure}")
        fields.setdefault(role, []).extend(texts)
    return fields


def entries_of(fields: Fields, headed: bool) -> list[Entry]:
    """The entries of a row or record. Unless a word heads it, its synonyms are a group."""
    facts: dict[str, Any] = {}
    if "pos" in fields:
        facts["pos"] = part_of_speech(",".join(fields["pos"]))
    if "note" in fields:
        facts["note"] = "; ".join(fields["note"]) or None
    if "labels" in fields:
        labels = (label.strip() for cell in fields["labels"] for label in re.split("[,;]", cell))
        facts["labels"] = tuple(filter(None, labels))
    terms, synonyms = fields.get("term", []), fields.get("synonym", [])
    if not headed:
        terms, synonyms = synonyms, []
    if not terms:
        if not any(fields[role] for role in fields.keys() - FACTS):
            return []
        raise InputError("This row has no word for its other terms to go with.")
    stated = " ".join(fields["relation"]).lower() if "relation" in fields else "synonym"
    if stated != RULE and stated not in RELATION_OF:
        raise InputError(
            f"No relation {stated[:40]!r}: choose {listed(['synonym', *_OTHERS, RULE], 'or')}."
        )
    relation = RELATION_OF.get(stated, "synonym")
    entries = [
        make_entry(kind_of(role), terms, fields[role], role, **facts)
        for role in _OTHERS
        if fields.get(role)
    ]
    if fields.get(RULE):
        entries.append(make_entry("rule", terms, fields[RULE], **facts))
    if stated == RULE or relation != "synonym":
        kind = "rule" if stated == RULE else kind_of(relation)
        return [make_entry(kind, terms[:1], terms[1:] + synonyms, relation, **facts), *entries]
    if synonyms:
        return [make_entry("list", terms, synonyms, **facts), *entries]
    if entries and len(terms) == 1:
        return entries
    return [make_entry("group", terms, **facts), *entries]


def _join(file: InputFile, groups: dict[str, list[int]]) -> None:
    """Make one group of the rows that share an id."""
    entries, joined = file.dictionary.entries, set()
    for id, (first, *others) in groups.items():
        if others:
            terms = [t for at in (first, *others) for t in entries[at].terms + entries[at].targets]
            try:
                entries[first] = remake(entries[first], kind="group", terms=terms, targets=())
            except InputError as error:
                cause = f"The rows with the id {id[:40]!r} make one group. {error}"
                raise file.error(None, type(error)(cause)) from None
            joined.update(others)
    if joined:
        entries[:] = [entry for at, entry in enumerate(entries) if at not in joined]


def export_rows(entries: list[Entry]) -> tuple[list[tuple[str, ...]], Counter[str]]:
    """A header and then the rows, which lack their last empty cells; and what they leave out."""
    directed = [entry for entry in entries if entry.kind not in ("group", "list")]
    longest = min(_WIDTH, max((len(entry.targets) + 1 for entry in directed), default=2))
    width = max(longest, 2, *(len(entry.terms) for entry in entries if entry.kind == "group"))
    directed_rows = (
        (entry, (term, *entry.targets[start : start + width - 1]))
        for entry in directed
        for term in entry.terms
        for start in range(0, len(entry.targets), width - 1)
    )
    wanted = {
        "relation": bool(directed),
        "pos": any(entry.pos for entry in entries),
        "labels": any(entry.labels for entry in entries),
        "note": any(entry.note for entry in entries),
    }
    table = [(*filter(wanted.get, wanted), *(f"term {n}" for n in range(1, width + 1)))]
    last = None
    for entry, terms in chain(as_groups(entries, rules=False), directed_rows):
        if entry is not last:
            relation = RULE if entry.kind == "rule" else entry.relation
            facts = (relation, entry.pos or "", "; ".join(entry.labels), entry.note or "")
            last, start = entry, tuple(map(str.strip, compress(facts, wanted.values())))
        table.append(start + terms)
    names = ("labels of single terms", "hidden spellings", "irregular forms", "frequencies")
    return table, losses(entries, *names)

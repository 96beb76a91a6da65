"""MyThes, the thesaurus format of LibreOffice: reading the `.dat` file."""

import codecs
import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from nearword.formats.brackets import Item, has_brackets, parse_item
from nearword.formats.input import InputFile, codec
from nearword.formats.labels import RELATION_OF, inverse, is_part_of_speech, kind_of, part_of_speech
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import identify, term_key

_HEADWORD = re.compile(r"([^|]*)\|\s*([0-9]{1,9})\s*")
_FIELD = re.compile(r"[(\[]?(.*?)(?:[)\]]([^)\]]*))?", re.DOTALL)
_GLOSS = re.compile(r"(\S+\.) +(?!\S+\.$)(.+)")
_LABELS_LEAD = {"hu", "is", "ro", "uk"}  # These write `(rar) torcătură`, not `torcătură (rar)`.
_NOTHING = Item("")
_NO_POS = {"uk"}  # Its first field holds usage and context instead.


class _Field(NamedTuple):
    """What the first field of a line says about all its items."""

    pos: str | None = None
    relation: Relation | None = None
    labels: tuple[str, ...] = ()
    note: str | None = None


def read(file: InputFile) -> None:
    entries, language = file.dictionary.entries, file.language
    lines = file.lines(_encoding(file))
    head, count, sense, start, previous = _NOTHING, 0, 0, 0, 0
    for number, line in lines:
        if number > previous + 1:  # Skipped lines count towards their block.
            sense = min(count, sense + number - previous - 1)
        previous = number
        if not line or line.isspace():
            continue
        if not start:
            start = number  # The line that names the encoding.
            continue
        line = mended(line)
        try:
            found = _HEADWORD.fullmatch(line)
            if found and (sense == count or _is_word(found[1])):
                if sense < count:
                    file.leave_out("lines that a headword announces and lacks", count - sense)
                head, count, sense, start = _NOTHING, int(found[2]), 0, number
                head = _headword(found[1], file)
                if head.term and not count:
                    entries.append(make_entry("group", (head.term,)))
            elif sense == count:
                raise InputError(
                    f'Expected "headword|number of lines", found {line[:60]!r}. '
                    "Check the number after the headword above."
                )
            else:
                sense += 1
                if head.term:
                    entries += _entries(head, sense if count > 1 else None, line, language, file)
        except InputError as error:
            file.bad(number, error)
    if sense < count:
        file.bad(start, f"The file ends after {sense} of this headword's {count} lines.")


def mended(text: str) -> str:
    """`text` without the marks that Windows editors left in real files."""
    return text.replace("\ufeff", "").replace("\x92", "’")


def _encoding(file: InputFile) -> str:
    first = file.head().lstrip().partition("\n")[0].strip()
    declared = codec(first)
    if declared is None and (not file.encoding or "|" in first):
        cause = f"A MyThes file starts with its encoding, such as UTF-8, not {first[:60]!r}."
        raise file.error(1, cause)
    if not file.encoding and declared != "utf-8" and _is_utf8(file):
        cause = f"The file says {first} and holds UTF-8. Mend this line, or use --encoding utf-8."
        raise file.error(1, cause)
    return first if declared == "utf-8" else declared or first


def _is_utf8(file: InputFile) -> bool:
    """Whether an editor saved the file as UTF-8, which a one-byte encoding would read unawares."""
    try:
        return False in set(map(str.isascii, codecs.iterdecode(file.blocks(), "utf-8")))
    except UnicodeDecodeError:
        return False


def _is_word(field: str) -> bool:
    """Whether a first field is a headword, which ends the block before even if lines are due."""
    return field.strip()[:1].isalpha() and not is_part_of_speech(field)


def _headword(text: str, file: InputFile) -> Item:
    head = parse_item(text, file.language in _LABELS_LEAD) if has_brackets(text) else Item(text)
    if not head.term.strip():
        file.leave_out("blocks without a headword")
        return _NOTHING
    identify(head.term)  # A bad headword is reported once, on its own line.
    return head


@lru_cache(1 << 12)
def _field(text: str, language: str | None) -> _Field:
    text = text.strip()
    found = _FIELD.fullmatch(text)
    assert found  # Every part of the pattern is optional.
    inside, note = found[1].strip(), (found[2] or "").strip() or None
    if relation := RELATION_OF.get(inside.lower()):
        return _Field(relation=relation, note=note)
    if language not in _NO_POS:
        if (gloss := _GLOSS.fullmatch(inside)) and len(gloss[1]) < 12:
            inside, note = gloss[1], gloss[2]
        inside = inside.partition("(")[0].strip()
        if not inside.strip("-?"):
            return _Field(note=note)
        bracketed = found[2] is not None and not re.search(r"[\d+]", inside)
        if (bracketed or is_part_of_speech(inside)) and (pos := part_of_speech(inside)):
            return _Field(pos, labels=("fig.",) if "fig." in inside else (), note=note)
    return _Field(labels=(inside,) if inside.strip("-") else (), note=note)


def _entries(
    head: Item, sense: int | None, line: str, language: str | None, file: InputFile
) -> list[Entry]:
    """The entries of one line: the headword's list, and one entry for each other relation."""
    first, _, rest = line.partition("|")
    pos, relation, labels, note = _field(first, language)
    relation = relation or (inverse(head.relation) if head.relation else "synonym")
    texts = list(filter(str.strip, rest.split("|")))
    if note and note in texts:
        note = None  # The Brazilian file names each sense by one of its items.
    if head.term in rest.lower():  # Headwords are in lower case: `paris` lists `Paris`.
        spellings = (text.partition(" (")[0] for text in texts)
        head = head._replace(term=next((s for s in spellings if s.lower() == head.term), head.term))
    own = head.detail
    if sense:
        own = replace(own, sense=sense) if own else Detail(identify(head.term)[1], sense=sense)
    targets: dict[Relation, list[str]] = {}
    details: dict[Relation, dict[str, Detail]] = {}
    if has_brackets(rest):
        labels_lead = language in _LABELS_LEAD
        for text in texts:
            term, stated, detail = parse_item(text, labels_lead)
            if not term:
                file.leave_out("items with nothing outside their brackets")
                continue
            targets.setdefault(stated or relation, []).append(term)
            if detail:
                details.setdefault(stated or relation, {}).setdefault(term_key(term), detail)
    elif texts:
        targets[relation] = texts
    if not targets:
        file.leave_out("lines without an item")
        targets["synonym"] = []
    made = []
    for relation, terms in targets.items():
        kept = details.get(relation, {})
        if own:
            kept[term_key(head.term)] = own
        made.append(
            make_entry(
                kind_of(relation),
                (head.term,),
                terms,
                relation,
                pos=pos,
                labels=labels,
                note=note,
                details=tuple(kept.values()),
            )
        )
    return made

"""MyThes, the thesaurus format of LibreOffice: reading the `.dat` file."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from nearword.formats.brackets import Item, has_brackets, parse_item
from nearword.formats.input import InputFile, codec
from nearword.formats.labels import RELATION_OF, inverse, is_part_of_speech, kind_of, part_of_speech
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import tidied

_HEADWORD = re.compile(r"([^|]*)\|\s*([0-9]{1,9})\s*")
_FIELD = re.compile(r"[(\[]?(.*?)(?:[)\]]([^)\]]*))?", re.DOTALL)
_GLOSS = re.compile(r"(\S+\.) +(?!\S+\.$)(.+)")
_LABELS_LEAD = {"hu", "is", "ro", "uk"}  # These write `(rar) torcătură`, not `torcătură (rar)`.
# The Danish file marks a pair at its broader end only, and lists it bare at the other.
_DANISH_NARROWER = "(underbegreb)"
# The Romanian file has phrases inside its lines: `alcool etilic|= etanol; a) spirt`.
EQUALS = re.compile(r"(?<![^|]) *= | = *(?![^|])")
_ROMANIAN = re.compile(r"(?:[;=]|(?<![^|;=]) *[a-h]\) )(?: *[a-h]\) )?+(?![^(|;]{0,200}\))")
_NOTHING = Item("")
_NO_POS = {"uk"}  # Its first field holds usage and context instead.


class _Field(NamedTuple):
    """What the first field of a line says about all its items."""

    pos: str | None = None
    relation: Relation | None = None
    labels: tuple[str, ...] = ()
    note: str | None = None


# A headword as the file writes it, and the text and entries of each of its lines.
Block = tuple[str, list[tuple[str, list[Entry]]]]


class _Unread(NamedTuple):
    headword: str
    head: Item
    announced: int  # How many lines.
    lines: list[tuple[int, int, str]]  # Each one's number in the file, its sense and its text.


def read(file: InputFile) -> None:
    entries, kept = file.dictionary.entries, [file.language or "", "UTF-8"]
    for headword, lines in _parse(file):
        kept.append(f"{headword}|{len(lines) if lines and lines[0][0] else 0}")
        for text, found in lines:
            kept.append(text)
            entries += found
    file.dictionary.layout = "\n".join(kept)


def in_layout(layout: str) -> Iterator[Block]:
    """The blocks of the file that `read` made this layout of, with the entries that it found."""
    language, _, text = layout.partition("\n")
    stream = io.BytesIO(text.encode(errors="replace"))
    return _parse(InputFile("", stream, language=language or None, skip_bad=True))


def _parse(file: InputFile) -> Iterator[Block]:
    blocks = list(_blocks(file))
    parser = _Parser(file, blocks)
    for block in blocks:
        head, lines = parser.spelled(block), []
        for number, sense, text in block.lines:
            try:
                rank = sense if block.announced > 1 else None
                lines.append((text, parser.entries(head, rank, text)))
            except InputError as error:
                file.bad(number, error)
        if not block.announced:
            lines.append(("", [make_entry("group", (head.term,), cased=True)]))
        yield block.headword, lines


def _blocks(file: InputFile) -> Iterator[_Unread]:
    block, sense, start, previous = _Unread("", _NOTHING, 0, []), 0, 0, 0
    for number, line in file.lines(_encoding(file)):
        if number > previous + 1:  # Skipped lines count towards their block.
            sense = min(block.announced, sense + number - previous - 1)
        previous = number
        if not line or line.isspace():
            continue
        if not start:
            start = number  # The line that names the encoding.
            continue
        line = mended(line)
        found = _HEADWORD.fullmatch(line)
        if found and (sense == block.announced or _is_word(found[1])):
            file.leave_out("lines that a headword announces and lacks", block.announced - sense)
            block = _Unread(found[1], _headword(found[1], number, file), int(found[2]), [])
            sense, start = 0, number
            if block.head.term:
                yield block  # Its lines follow.
        elif sense == block.announced:
            cause = f'Expected "headword|number of lines", found {line[:60]!r}.'
            file.bad(number, f"{cause} Check the number after the headword above.")
        else:
            sense += 1
            block.lines.append((number, sense, line))
    if sense < block.announced:
        file.bad(start, f"The file ends after {sense} of this headword's {block.announced} lines.")


def mended(text: str) -> str:
    """`text` without the marks that Windows editors left in real files."""
    return text.replace("\ufeff", "").replace("\x92", "’")


def is_plain_field(text: str) -> bool:
    """Whether a line's first field gives a part of speech at most."""
    return _field(text, None)._replace(pos=None) == _Field()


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


def _headword(text: str, number: int, file: InputFile) -> Item:
    try:
        bare = Item(text.strip())
        head = parse_item(text, file.language in _LABELS_LEAD) if has_brackets(text) else bare
        if head.term:
            tidied(head.term)  # A bad headword is reported once, on its own line.
            return head
        file.leave_out("blocks without a headword")
    except InputError as error:
        file.bad(number, error)
    return _NOTHING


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


def _texts(block: _Unread) -> Iterator[str]:
    return (text for _, _, line in block.lines for text in line.split("|")[1:])


class _Parser:
    """Turns lines into entries, knowing what only the whole file tells."""

    def __init__(self, file: InputFile, blocks: list[_Unread]) -> None:
        self.file, self.labels_lead = file, file.language in _LABELS_LEAD
        whole = "|".join([line for block in blocks for _, _, line in block.lines])
        self.narrower: set[tuple[str, str]] = set()
        for block in blocks if _DANISH_NARROWER in whole else ():
            marked = (text for text in _texts(block) if _DANISH_NARROWER in text)
            self.narrower.update((block.head.term.lower(), self._term(t).lower()) for t in marked)
        terms = set(whole.split("|"))
        others = {self._term(text) for text in terms if not (text.isalpha() and text.islower())}
        terms |= others
        # Each headword that the items spell only with capitals.
        self.capitals = {t.lower(): t for t in sorted(others) if t.lower() not in terms}
        # The German file lists a headword among its own items. The English one does so only to
        # give it capitals, and there a line that doesn't is about the word in lower case.
        some = blocks[:: len(blocks) // 100 + 1]
        self.self_naming = 10 * sum(block.head.term in _texts(block) for block in some) > len(some)

    def _term(self, text: str) -> str:
        try:
            return parse_item(text, self.labels_lead).term
        except InputError:
            return ""  # Reported with its line.

    def spelled(self, block: _Unread) -> Item:
        """Headwords are in lower case. This is the spelling for a line that doesn't give one."""
        head = block.head
        term = self.capitals.get(head.term)
        if term and (self.self_naming or term not in map(self._term, _texts(block))):
            return head._replace(term=term)
        return head

    def entries(self, head: Item, sense: int | None, line: str) -> list[Entry]:
        """The entries of one line: the headword's list, and one entry for each other relation."""
        first, _, rest = line.partition("|")
        pos, relation, labels, note = _field(first, self.file.language)
        relation = relation or (inverse(head.relation) if head.relation else "synonym")
        if "=" in rest or ";" in rest:
            rest = (_ROMANIAN if self.file.language == "ro" else EQUALS).sub("|", rest)
        texts = list(filter(str.strip, rest.split("|")))
        if note and note in texts:
            note = None  # The Brazilian file names each sense by one of its items.
        targets, details = self._items(head, texts, relation, has_brackets(rest))
        word, own = head.term, head.detail
        if details or not rest.islower():  # `paris` lists `Paris`, `die sau` lists `(die) Sau`.
            whole = (text for each in details.get("synonym", {}).values() for text in each.hidden)
            spellings, lower = (
                chain(map(str.strip, targets.get("synonym", ())), whole),
                word.lower(),
            )
            word = next((text for text in spellings if text.lower() == lower), word)
        if sense or own:
            word = tidied(word)
            own = replace(own, term=word, sense=sense) if own else Detail(word, sense=sense)
        if not targets:
            self.file.leave_out("lines without an item")
            targets["synonym"] = []
        made = []
        for relation, terms in targets.items():
            kept = details.get(relation, {})
            if own:  # The headword's own item may label it.
                kept[word] = replace(kept[word], sense=sense) if word in kept else own
            made.append(
                make_entry(
                    kind_of(relation),
                    (word,),
                    terms,
                    relation,
                    pos=pos,
                    labels=labels,
                    note=note,
                    details=tuple(kept.values()),
                    cased=True,
                )
            )
        return made

    def _items(
        self, head: Item, texts: list[str], usual: Relation, bracketed: bool
    ) -> tuple[dict[Relation, list[str]], dict[Relation, dict[str, Detail]]]:
        """A line's terms and their details, by relation."""
        if not bracketed and not self.narrower:
            return {usual: texts} if texts else {}, {}
        targets: dict[Relation, list[str]] = {}
        details: dict[Relation, dict[str, Detail]] = {}
        for text in texts:
            term, stated, detail = parse_item(text, self.labels_lead)
            if not term:
                self.file.leave_out("items with nothing outside their brackets")
                continue
            if self.narrower and not stated and term.lower() != (word := head.term.lower()):
                stated = "broader" if (term.lower(), word) in self.narrower else None
            targets.setdefault(stated or usual, []).append(term)
            if detail:
                details.setdefault(stated or usual, {}).setdefault(term, detail)
        return targets, details

"""MyThes, the thesaurus format of LibreOffice: reading the `.dat` file."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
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


class Line(NamedTuple):
    text: str
    entries: list[Entry]


class Block(NamedTuple):
    """A headword as the file writes it, and its lines."""

    headword: str
    lines: list[Line]


class _Unread(NamedTuple):
    headword: str
    head: Item
    announced: int  # How many lines.
    lines: list[tuple[int, int, str]]  # Each one's number in the file, its sense and its text.


def read(file: InputFile) -> None:
    blocks, dictionary = parse(file), file.dictionary
    dictionary.entries += (e for block in blocks for line in block.lines for e in line.entries)
    kept = [file.language or "", "UTF-8"]
    for headword, lines in blocks:
        texts = [line.text for line in lines if line.text]
        kept += (f"{headword}|{len(texts)}", *texts)
    dictionary.layout = "\n".join(kept)


def in_layout(layout: str) -> list[Block]:
    """The blocks of the file that `read` made this layout of, with the entries that it found."""
    language, _, text = layout.partition("\n")
    stream = io.BytesIO(text.encode(errors="replace"))
    return parse(InputFile("", stream, language=language or None, skip_bad=True))


def parse(file: InputFile) -> list[Block]:
    unread = list(_blocks(file))
    parser, blocks = _Parser(file, unread), []
    for block in unread:
        head, lines = parser.spelled(block), []
        for number, sense, text in block.lines:
            try:
                rank = sense if block.announced > 1 else None
                lines.append(Line(text, parser.entries(head, rank, text)))
            except InputError as error:
                file.bad(number, error)
        if not block.announced:
            lines.append(Line("", [make_entry("group", (head.term,), cased=True)]))
        blocks.append(Block(block.headword, lines))
    return blocks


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
        head = parse_item(text, file.language in _LABELS_LEAD)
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


class _Parser:
    """Turns lines into entries, knowing what only the whole file tells."""

    def __init__(self, file: InputFile, blocks: list[_Unread]) -> None:
        self.file, self.labels_lead = file, file.language in _LABELS_LEAD
        texts: dict[str, None] = {}
        self.narrower: set[tuple[str, str]] = set()
        for block in blocks:
            for _, _, line in block.lines:
                texts.update(dict.fromkeys(items := line.split("|")[1:]))
                if _DANISH_NARROWER in line:
                    found = (self._term(text) for text in items if _DANISH_NARROWER in text)
                    self.narrower.update((block.head.term.lower(), term.lower()) for term in found)
        terms = dict.fromkeys(map(self._term, texts))
        # Each headword that the items spell only with capitals.
        self.capitals = {t.lower(): t for t in reversed(terms) if t.lower() not in terms}

    def _term(self, text: str) -> str:
        try:
            return parse_item(text, self.labels_lead).term
        except InputError:
            return ""  # Reported with its line.

    def spelled(self, block: _Unread) -> Item:
        """Headwords are in lower case. Unless its own lines say which spelling, the others do."""
        head = block.head
        if term := self.capitals.get(head.term):
            texts = (text for _, _, line in block.lines for text in line.split("|")[1:])
            if term not in map(self._term, texts):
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
        if word in rest.lower():  # `paris` lists `Paris`.
            synonyms = map(str.strip, targets.get("synonym", ()))
            word = next((term for term in synonyms if term.lower() == word), word)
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

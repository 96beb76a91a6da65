"""Telling a term from the brackets around it, as MyThes and OpenThesaurus write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from nearword.formats.labels import RELATION_OF
from nearword.models.checks import checked_text
from nearword.models.entries import Detail, Relation
from nearword.models.errors import InputError
from nearword.models.terms import spelling

_BRACKET = re.compile(r"[()\[\]]")
_SYMBOL = re.compile(r"(?:[^\w\s]|[\d_])+")  # `:-)` and `(` are terms.
_LETTER = re.compile(r"[^\W\d_]")


class Item(NamedTuple):
    term: str  # Empty when there was nothing but brackets.
    relation: Relation | None = None
    detail: Detail | None = None


def has_brackets(text: str) -> bool:
    return "(" in text or ")" in text or "[" in text or "]" in text


@lru_cache(1 << 17)
def parse_item(text: str, labels_lead: bool = False) -> Item:
    """Split `(sich) sputen (ugs.)` into the term `sputen`, a hidden spelling and a label.

    A bracket that follows the term, or holds an abbreviation, is a relation or a label. Any other
    holds optional words or letters, except where a file's `labels_lead` its terms.
    """
    if not has_brackets(text) or _SYMBOL.fullmatch(text.strip()):
        return Item(text.strip())
    pieces = _pieces(checked_text(text, "A term with its labels"))
    last = max(
        (at for at, (piece, inside) in enumerate(pieces) if not inside and piece.strip()),
        default=-1,
    )
    short, full, relation = "", "", None
    labels: list[str] = []
    for at, (piece, inside) in enumerate(pieces):
        if not inside:
            short, full = short + piece, full + piece
            continue
        joined = bool(at and pieces[at - 1][0][-1:].isalpha()) and piece.isalpha()
        marks = "." in piece or piece.lower() in RELATION_OF or has_brackets(piece)
        if not marks and (joined or (at < last and not labels_lead)):
            full += piece
            continue
        for label in _labels(piece):
            if label.lower() in RELATION_OF:
                relation = RELATION_OF[label.lower()]
            else:
                labels.append(label)
    if not short.strip(" ,"):
        return Item("")
    term, whole = spelling(short.strip(" ,")), spelling(full.strip(" ,"))
    hidden = () if whole == term else (whole,)
    detail = Detail(term, tuple(dict.fromkeys(labels)), hidden=hidden) if labels or hidden else None
    return Item(term, relation, detail)


def _pieces(text: str) -> list[tuple[str, bool]]:
    """The text outside and inside the outermost brackets, in turn.

    Half a bracket reaches the end of the text: some files cut a bracket in two with a `|`.
    """
    pieces: list[tuple[str, bool]] = []
    depth = start = 0
    for found in _BRACKET.finditer(text):
        opens = found[0] in "(["
        if (opens and depth == 0) or (not opens and depth <= 1):
            pieces.append((text[start : found.start()], not opens and (depth == 1 or not pieces)))
            start = found.end()
        depth = depth + 1 if opens else max(depth - 1, 0)
    return [*pieces, (text[start:], depth > 0)]


def _labels(text: str) -> list[str]:
    """The labels stacked in one bracket. A longer remark stays whole."""
    parts = [" ".join(part.split()) for part in text.split(",")]
    if any(part.count(" ") > 1 for part in parts):
        parts = [" ".join(text.split())]
    return [part for part in parts if _LETTER.search(part)]


def labelled(term: str, labels: tuple[str, ...], mark: str) -> str:
    """`term` with its labels and the mark of its relation. Empty if it would be read as another."""
    brackets = (", ".join(filter(is_inert, dict.fromkeys(labels[:20]))), mark)
    text = term + "".join([f" ({inside})" for inside in brackets if inside])
    if not has_brackets(term) and "," not in term:
        return text
    try:
        return text if parse_item(text)[:2] == (term, RELATION_OF.get(mark.lower())) else ""
    except InputError:
        return ""


@lru_cache(1 << 12)
def is_inert(label: str) -> bool:
    """Whether a label can stand in brackets without breaking the line or naming a relation."""
    parts = {" ".join(part.split()) for part in label.lower().split(",")}
    plain = label.isprintable() and len(label) < 100 and not has_brackets(label)
    return plain and "|" not in label and parts.isdisjoint(RELATION_OF)

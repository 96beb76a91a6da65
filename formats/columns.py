"""What the rows at the top of a spreadsheet are, and what each of its columns holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nearword.formats.input import InputFile
from nearword.formats.labels import RELATION_OF
from nearword.models.errors import listed

Row = tuple[int, list[str]]  # A line number, and cells without spaces or empty cells at the end.

# Each role with its headings. Those after the bar are everyday words as well, which make a
# header only in the company of others.
_HEADINGS = {
    "term": "word, term, headword, head word, lemma, preferred term | words, terms, entry, "
    "keyword, phrase, canonical, mot, terme, wort, begriff, palabra, término",
    "synonym": "synonym, synonyms, synonyme, synonymes, sinónimo, sinónimos | alternative, "
    "alternatives, alias, aliases, variant, variants",
    "antonym": "antonym, antonyms, antonyme, antonymes | opposite, opposites",
    "related": "related terms, related words | related, related term",
    "broader": "broader term, broader terms | broader, hypernym, hypernyms",
    "narrower": "narrower term, narrower terms | narrower, hyponym, hyponyms",
    "similar": "similar terms | similar",
    "see_also": "see also | ",
    "pos": "pos, part of speech, word class | ",
    "note": "note, notes | gloss, definition, comment, comments, description, remark, remarks",
    "labels": " | label, labels, tags",
    "id": "id | ref, #, no.",
    "relation": "relation | relationship",
    "skip": " | skip, ignore",
}
_ROLE_OF = {
    name: role for role, names in _HEADINGS.items() for name in re.split(r", | \| ", names) if name
}
_TELLING = {name for names in _HEADINGS.values() for name in names.split(" | ")[0].split(", ")} - {
    ""
}
FACTS = ("pos", "note", "labels", "id", "relation", "skip")  # The roles that hold no terms.
_TITLE_ROWS = 10
_TITLE = re.compile(
    r"(?i:#.*|.*:|.*(?:synonym|thesaurus|dictionary|export).*)|[^a-z]\S*(?: \S+){2,}"
)
_NOT_TERMS = (  # What a column may hold instead, and how many such cells it takes to be sure.
    ("parts of speech", 1, r"(?i)(?:noun|verb|adjective|adverb)"),
    ("parts of speech", 3, r"(?i)(?:noun|verb|adj|adjective|adv|adverb|n|v|a|r)\.?"),
    ("relations", 2, f"(?i){'|'.join(map(re.escape, RELATION_OF))}"),
    ("numbers or dates", 3, r"[-+]?\d[\d.,:/ T-]*%?"),
)
_HOW = "--columns, such as --columns word,synonyms,pos,skip"


class Layout(NamedTuple):
    roles: list[str]  # One for each column. The last also serves the cells beyond it.
    start: int  # How many rows come before the data.
    header: list[str] | None = None


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is surely a header, though perhaps with headings that we don't know."""
    names = [_name(cell) for cell in cells if cell.strip()]
    roles = [_ROLE_OF[name] for name in names if name in _ROLE_OF]
    if len(roles) < 2 or _TELLING.isdisjoint(names):
        return False
    return len(set(roles)) > 1 or len(set(names)) == 1  # `word, term` may be two synonyms.


def odd_column(rows: Sequence[Sequence[str]]) -> tuple[int, str] | None:
    """The number of a column that holds something other than terms, and what it holds."""
    for place in (*range(min(20, max(map(len, rows), default=0))), -1):
        cells = [row[place] for row in rows if len(row) > max(place, 1) and row[place]]
        for what, least, pattern in _NOT_TERMS:
            hits = sum(1 for cell in cells if re.fullmatch(pattern, cell))
            if hits >= least and hits >= 0.8 * len(cells) and 2 * len(cells) >= len(rows):
                return place + 1 or len(rows[0]), what
    return None


def layout(rows: list[Row], file: InputFile) -> Layout:
    """The layout of a sheet that starts with these non-empty `rows`."""
    if file.columns is not None and (named := _by_heading(rows, file)):
        return named
    start = 0 if file.header is False else _titles(rows, file)
    number, cells = rows[start]
    # With --header, a title may be the row that was meant.
    told = file.header and (not start or file.columns or _may_be_header(rows[start:]))
    headed = file.header is not False and (told or _is_heading_row(cells))
    if not headed and file.header is None and _may_be_header(rows[start:]):
        more = f" and say what the columns hold with {_HOW}" if cells[1:] else ""
        raise file.error(
            number,
            f"The row {_shown(cells)} may be a header, a title or terms. If it holds terms, use "
            f"--no-header. If not, use --header{more}.",
        )
    if file.columns is not None:
        roles = _by_position(file.columns, file)
    elif headed:
        roles = _by_header(number, cells, file)
    elif odd := odd_column([cells for _, cells in rows[start:]]):
        raise file.error(
            number,
            f"Column {odd[0]} holds {odd[1]}. Say what each column holds with {_HOW}, or "
            "--columns term if they are all terms.",
        )
    else:
        roles = ["term"]
    return Layout(roles, start + bool(headed), cells if headed else None)


def _name(heading: str) -> str:
    """A heading without its case, punctuation and number: `Synonym_2` is `synonym`."""
    text = " ".join(re.sub(r"[_-]|\(s\)|[:*]$", " ", heading.strip().lower()).split())
    return re.sub(r"(?<=[^\W\d]) ?#?\d{1,4}$|(?<=^word|^term) [a-z]$", "", text)


def _shown(cells: Sequence[str]) -> str:
    return repr(", ".join(cells)[:80])


def _is_heading_row(cells: list[str]) -> bool:
    return is_header(cells) or (
        len(cells) == 1 and _name(cells[0]) in ("synonyms", "headword", "words", "terms")
    )


def _may_be_header(rows: list[Row]) -> bool:
    first, rest = (
        [cell for cell in rows[0][1] if cell],
        [c for _, row in rows[1:] for c in row if c],
    )
    if not _TELLING.isdisjoint(map(_name, first)):
        return True
    if all(re.fullmatch(r"(?i)(?:col|column|field)[ _]?\w\d*", cell) for cell in first):
        return True
    capitals = sum(cell[0].isupper() for cell in rest)
    return (
        len(rows) > 2
        and all(cell[0].isupper() for cell in first)
        and capitals * 10 < len(rest)
        and any(cell[0].islower() for cell in rest)
    )


def _titles(rows: list[Row], file: InputFile) -> int:
    """How many rows at the top are titles: all those above a header, or those that read as one."""
    filled = [[cell for cell in cells if cell] for _, cells in rows[: _TITLE_ROWS + 1]]
    for at, cells in enumerate(filled):
        if at and is_header(cells):
            above = [row for row in filled[:at] if len(row) > 1 and not _TITLE.fullmatch(row[0])]
            if not above or file.header:
                return at
            raise file.error(
                rows[at][0],
                f"The row {_shown(cells)} looks like a header, but {_shown(above[0])} comes before "
                "it. Use --header to start here, or --no-header if both hold terms.",
            )
        if is_header(cells):
            return 0
    if all(len(cells) == 1 for cells in filled):
        return 0  # A plain list.
    start = 0
    while start + 1 < len(filled) and (
        filled[start][0].startswith("# ")
        or (len(filled[start]) == 1 and _TITLE.fullmatch(filled[start][0]))
    ):
        start += 1
    return start


def _by_header(number: int, cells: list[str], file: InputFile) -> list[str]:
    if len(cells) == 1 and file.header:
        return ["term"]
    if unknown := [repr(cell[:40]) for cell in cells if cell and _name(cell) not in _ROLE_OF]:
        raise file.error(
            number,
            f"No telling what is under {listed(unknown)}. Name the columns to read, or say what "
            f"each one holds, with {_HOW}. If this row holds terms, use --no-header.",
        )
    roles: list[str] = []
    for cell in cells:  # A column without a heading goes on with the terms before it.
        last = roles[-1] if roles and roles[-1] not in FACTS else ""
        roles.append(_ROLE_OF[_name(cell)] if cell else last)
    return _with_terms(roles, number, file)


def _by_heading(rows: list[Row], file: InputFile) -> Layout | None:
    """The layout if `--columns` picks headings of the file. Its pos, note and the like stay."""
    wanted = {name.strip().lower() for name in file.columns or ()}
    for at, (number, cells) in enumerate(
        rows[: _TITLE_ROWS + 1] if file.header is not False else ()
    ):
        if wanted and wanted <= {cell.lower() for cell in cells}:
            roles = []
            for cell in cells:
                role = _ROLE_OF.get(_name(cell))
                roles.append(
                    (role or "term")
                    if cell.lower() in wanted
                    else role
                    if role and role in FACTS
                    else "skip"
                )
            return Layout(_with_terms(roles, number, file), at + 1, cells)
    return None


def _by_position(columns: Sequence[str], file: InputFile) -> list[str]:
    names = [_name(column) or "skip" for column in columns]
    if unknown := [
        repr(c[:40]) for c, name in zip(columns, names, strict=True) if name not in _ROLE_OF
    ]:
        raise file.error(
            None,
            f"--columns takes headings of the file, or one of {listed(_HEADINGS, 'or', most=20)} "
            f"for each column in turn, not {listed(unknown)}.",
        )
    return _with_terms([_ROLE_OF[name] for name in names], None, file)


def _with_terms(roles: list[str], number: int | None, file: InputFile) -> list[str]:
    if "term" not in roles and "synonym" not in roles:
        raise file.error(number, f"No column holds words or synonyms. Name one with {_HOW}.")
    return roles

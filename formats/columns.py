"""What the rows at the top of a sheet are, and what each of its columns holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nearword.formats.cells import terms_in
from nearword.formats.headings import FACTS, ROLES, is_header, may_be_header, plain, role_of
from nearword.formats.input import InputFile
from nearword.formats.labels import RELATION_OF
from nearword.formats.table import suffix
from nearword.models.errors import listed

Row = tuple[int, list[str]]  # A line number, and cells without spaces or empty cells at the end.

_TITLE_ROWS = 10
_TITLE = re.compile(
    r"(?i:#.*|.*:|.*(?:synonym|thesaurus|dictionary|export).*)|[^a-z]\S*(?: \S+){2,}"
)
_NOT_TERMS = (  # What a column may hold instead, its role, and how many such cells make it sure.
    ("parts of speech", "pos", 1, r"(?i)noun|verb|adjective|adverb"),
    ("parts of speech", "pos", 3, r"(?i)(?:noun|verb|adj|adjective|adv|adverb|n|v|a|r)\.?"),
    ("relations", "relation", 2, f"(?i){'|'.join(map(re.escape, RELATION_OF))}"),
    ("numbers or dates", "id", 2, r"[-+]?\d[\d.,:/ T-]*%?"),
    ("ids", "id", 2, r"[A-Za-z]*[:_-]?\d{3,}(?:-[a-z])?|https?://\S+|[\da-f-]{32,}"),
    ("sentences", "note", 2, r"(?:\S+ ){3,}\S*[^\W\d]{2}[.!?]|(?:[^\s,;|]+ ){8}.*"),
)
_ASK = "Say what each column holds with --columns"


class Layout(NamedTuple):
    roles: list[str]  # One for each column. The last also serves the cells beyond it.
    lists: list[bool]  # Whether each column's cells may hold several terms.
    start: int  # How many rows come before the data.
    header: list[str] | None = None
    literal: bool = False  # Whether each cell is known to be one term, whatever it holds.


class _Oddity(NamedTuple):
    what: str
    role: str


def layout(rows: list[Row], file: InputFile) -> Layout:
    """The layout of a sheet that starts with these non-empty `rows`."""
    if file.columns is not None and (named := _by_heading(rows, file)):
        return named
    start = _titles(rows, file)
    number, first = rows[start]
    table = [cells for _, cells in rows[start:]]
    if file.header is None:
        headed = is_header(first) or (len(first) == 1 and plain(first[0]).endswith("synonyms"))
        if not headed and (may_be_header(table) or _is_unlike_its_columns(table)):
            raise file.error(number, _header_question(table, file))
    else:  # With --header, a title may be the row that was meant.
        headed = file.header and (not start or bool(file.columns) or may_be_header(table))
    header, body = (first, table[1:]) if headed else (None, table)
    if file.columns is not None:
        roles = _by_position(file.columns, file)
        lists = [role not in (*FACTS, "term") for role in roles]
        return Layout(roles, lists, start + headed, header, set(roles) == {"term"})
    if header is None:
        _refuse_oddities(body, ["term"], [False], number, file)
        return Layout(["term"], [False], start)
    roles = _by_header(number, header, body, file)
    found = _under(header, roles, start + 1)
    if not found.literal:
        _refuse_oddities(body, roles, found.lists, number, file)
    return found


def odd_columns(rows: Sequence[Sequence[str]]) -> dict[int, _Oddity]:
    """The columns, from 0, that hold something other than single terms. -1 is each row's last."""
    width, found = max(map(len, rows), default=0), {}
    narrow = sum(len(row) < 3 for row in rows)
    for place in (*range(min(20, width)), -1):
        cells = [row[place] for row in rows if len(row) > max(place, 0) and row[place]]
        if 2 * len(cells) < len(rows) or (place < 0 and width - 1 in found):
            continue
        for what, role, least, pattern in _NOT_TERMS if width > 1 else ():
            if sum(1 for cell in cells if re.fullmatch(pattern, cell)) >= max(
                least, 0.8 * len(cells)
            ):
                found[place] = _Oddity(what, role)
                break
        else:
            several = [cell for cell in cells if terms_in(cell) != [cell]]
            repeats = len(cells) - len(set(cells))
            if 5 * len(several) > len(cells) and place >= 0:
                found[place] = _Oddity(f"lists, such as {several[0][:40]!r}", "synonyms")
            elif 5 * narrow < len(rows) and repeats >= max(1 + (not place), len(cells) / 3):
                found[place] = _Oddity(
                    f"categories, such as {max(cells, key=cells.count)!r}", "skip"
                )
    return found


def _is_unlike_its_columns(table: list[list[str]]) -> bool:
    """Whether the first row has a word where the others have numbers, a category or the like."""
    first, body = table[0], table[1:]
    for place, (what, role) in odd_columns(body).items() if len(body) > 2 else ():
        if not 0 <= place < len(first):
            continue
        cells = [row[place] for row in body if row[place:]]
        if role == "skip":
            unlike = first[place] not in cells and 4 * len(set(cells)) <= len(cells)
        elif role == "synonyms":
            alone = sum(terms_in(cell) == [cell] for cell in (first[place], *cells))
            unlike = alone == 1 and len(cells) > 5 and terms_in(first[place]) == [first[place]]
        else:
            patterns = (pattern for name, _, _, pattern in _NOT_TERMS if name == what)
            unlike = not any(re.fullmatch(pattern, first[place]) for pattern in patterns)
        if unlike:
            return True
    return False


def _refuse_oddities(
    body: list[list[str]], roles: list[str], lists: list[bool], number: int, file: InputFile
) -> None:
    """Stop where columns that would be read as terms don't hold terms."""
    known = len(set(roles)) > 1  # Then headings have said what is a term, and only lists are odd.
    odd = {
        place: oddity
        for place, oddity in odd_columns(body).items()
        if roles[at := min(place, len(roles) - 1)] == "term"
        and (not lists[at] if oddity.role == "synonyms" else not known)
    }
    if not odd:
        return
    if odd.keys() == {-1}:
        cause = f"The last cells hold {odd[-1].what}. Move them to a column of their own"
        raise file.error(number, f"{cause}, or use --columns term if every cell is one term.")
    split = any(role == "synonyms" for _, role in odd.values())
    held = listed(f"column {at + 1} holds {what}" for at, (what, _) in odd.items() if at >= 0)
    cause = (
        f"With {file.separator!r} as the separator, {held}" if file.separator and split else held
    )
    if known:
        advice = ["synonyms" if at in odd else role for at, role in enumerate(roles)]
        other = f"--columns {','.join(roles)} keeps each of those cells whole"
    else:
        advice, other = _advice(body), "--columns term takes every cell as one term"
    flag = "--header " if file.header else "--no-header " if file.header is False else ""
    such = f", such as {flag}--columns {','.join(advice)}" if _holds_terms(advice) else ""
    raise file.error(number, f"{cause[0].upper()}{cause[1:]}. {_ASK}{such}; {other}.")


def _advice(body: list[list[str]], header: Sequence[str] = ()) -> list[str]:
    """A role for each column, by its heading or else by its cells."""
    odd, roles = odd_columns(body), list(map(role_of, header))
    roles += [None] * (min(20, max(map(len, body), default=0)) - len(roles))
    has_list = "synonym" in roles
    for at, role in enumerate(roles):
        if role is None:
            taken = has_list and "term" in roles
            roles[at] = "skip" if taken else odd[at].role if at in odd else "term"
    advice = [role or "term" for role in roles]
    if sum(role not in FACTS for role in advice) > 1:  # Then numbers are unlikely to join rows.
        advice = ["skip" if role == "id" else role for role in advice]
    while advice[1:] and advice[-1] == advice[-2] == "term":
        advice.pop()
    return advice


def _holds_terms(roles: Sequence[str]) -> bool:
    return any(role in ("term", "synonym", "synonyms") for role in roles)


def _shown(cells: Sequence[str]) -> str:
    return repr(", ".join(cells)[:80])


def _header_question(table: list[list[str]], file: InputFile) -> str:
    roles = list(map(role_of, table[0]))
    advice = _advice(table[1:], table[0])
    plain_table = set(advice) == {"term"} or not table[0][1:]
    needless = file.columns is not None or all(roles) or plain_table or not _holds_terms(advice)
    columns = "" if needless else f" --columns {','.join(advice)}"
    solr = ", or --format solr for Solr's" * (file.guessed and suffix(file.name) in ("", ".txt"))
    return (
        f"The row {_shown(table[0])} may be a header or terms. If it holds terms, use "
        f"--no-header{solr}. If not, use --header{columns}."
    )


def _titles(rows: list[Row], file: InputFile) -> int:
    """How many rows at the top are titles: all those above a header, or those that read as one."""
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    for at, cells in enumerate(filled[: _TITLE_ROWS + 1] if file.header is not False else ()):
        if is_header(cells):
            above = [row for row in filled[:at] if len(row) > 1 and not _TITLE.fullmatch(row[0])]
            if not above or file.header:
                return at
            raise file.error(
                rows[at][0],
                f"The row {_shown(cells)} looks like a header, but {_shown(above[0])} comes before "
                "it. Use --header to start here, or --no-header if both hold terms.",
            )
    wide = next((at for at, cells in enumerate(filled) if len(cells) > 1), None)
    if wide is None:
        return 0  # A plain list.
    alone = all(len(cells) > 1 for cells in filled[wide:])  # No later row is as short as a title.

    def is_title(cells: list[str]) -> bool:
        if len(cells) > 1:
            return cells[0].startswith("# ")
        return bool(_TITLE.fullmatch(cells[0])) or (alone and not cells[0].islower())

    top = filled[: min(_TITLE_ROWS, len(filled) - 1)]
    return next((at for at, cells in enumerate(top) if not is_title(cells)), len(top))


def _by_header(number: int, header: list[str], body: list[list[str]], file: InputFile) -> list[str]:
    known = list(map(role_of, header))
    if len(header) == 2 and plain(header[0]) == "group":
        known[0] = "id"
    if "term" not in known and "label" in (names := list(map(plain, header))):
        known[names.index("label")] = "term"  # As ontologies call a concept's name.
    if set(known) <= {"term", None} and file.header:
        return ["term"] * len(header)
    if unknown := [repr(c[:40]) for c, role in zip(header, known, strict=True) if c and not role]:
        raise file.error(
            number,
            f"No telling what is under {listed(unknown)}. {_ASK}, such as --header --columns "
            f"{','.join(_advice(body, header))}. If this row holds terms, use --no-header.",
        )
    roles: list[str] = []
    for role in known:  # A column without a heading goes on with the terms before it.
        last = roles[-1] if roles and roles[-1] not in FACTS else ""
        roles.append(role or (last if roles else "skip"))  # pandas puts its index first.
    return _with_terms(roles, number, file)


def _under(header: list[str], roles: list[str], start: int) -> Layout:
    """Any cell under a heading may be a list, but for a headword's and those of `term 1`."""
    cells = [cell for cell, role in zip(header, roles, strict=True) if role not in FACTS]
    literal = all(re.fullmatch(r"(?i)term \d+", cell) for cell in cells)
    whole = (*FACTS, "term") if literal or {*roles} - {*FACTS, "term"} else FACTS
    return Layout(roles, [role not in whole for role in roles], start, header, literal)


def _by_heading(rows: list[Row], file: InputFile) -> Layout | None:
    """The layout if `--columns` picks headings of the file. Its pos, note and the like stay."""
    names = [name.strip().lower() for name in file.columns or ()]
    wanted = set(names)
    if file.header is False or len(wanted) < max(1, len(names)) or names == ["term"]:
        return None
    for at, (number, cells) in enumerate(rows[: _TITLE_ROWS + 1]):
        if wanted <= {cell.lower() for cell in cells}:
            roles = []
            for cell in cells:
                role = role_of(cell)
                if cell.lower() in wanted:
                    roles.append(role if role and role != "skip" else "term")
                else:
                    roles.append(role if role and role in FACTS else "skip")
            return _under(cells, _with_terms(roles, number, file), at + 1)
    return None


def _by_position(columns: Sequence[str], file: InputFile) -> list[str]:
    roles = [role_of(column or "skip") for column in columns]
    if unknown := [repr(c[:40]) for c, role in zip(columns, roles, strict=True) if not role]:
        raise file.error(
            None,
            f"--columns takes headings of the file, or one of {listed(ROLES, 'or', most=20)} "
            f"for each column in turn, not {listed(unknown)}.",
        )
    return _with_terms(list(filter(None, roles)), None, file)


def _with_terms(roles: list[str], number: int | None, file: InputFile) -> list[str]:
    if not _holds_terms(roles):
        cause = f"No column holds words or synonyms. {_ASK}, such as --columns word,synonyms."
        raise file.error(number, cause)
    return roles

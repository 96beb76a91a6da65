"""Keeping text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

# A cell starts at the start of the text, but also after a separator inside it, if the spreadsheet
# is set to that one. It is shown as text after one more `'`.
_FORMULA = r"""'*(?:"*[=+\-@]|[\t\r])"""
_START = r"(?:^|(?<=[;,\t\r\n]))"
_UNSAFE = re.compile(f"{_START}(?={_FORMULA})")
_MARKED = re.compile(f"{_START}'(?={_FORMULA})")


def inert(cell: str) -> str:
    return cell if cell.isalnum() else _UNSAFE.sub("'", cell)


def restored(cell: str) -> str:
    """The inverse of `inert`."""
    return _MARKED.sub("", cell) if "'" in cell else cell

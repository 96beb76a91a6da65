"""Keeping text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

FORMULA = re.compile(
    r"'*[=+\-@\t\r]"
)  # A spreadsheet shows such a cell as text after one more `'`.


def inert(cell: str) -> str:
    return f"'{cell}" if not cell[:1].isalnum() and FORMULA.match(cell) else cell

"""Text for people. Whatever a dictionary holds is printed as text, never as markup or escapes."""

import re
import sys
from collections.abc import Iterable, Sequence

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNWRAPPED = 100_000  # Columns, when the output goes to a file or a pipe.


def printable(text: str) -> str:
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    empty: str = "Nothing found.",
    numbers: str = ".3f",
) -> None:
    """Numbers align to the right, floats in the format `numbers`. A tuple is a list of words."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    if not rows:
        say(empty)
        return
    grid = Table(box=None, header_style="bold", pad_edge=False, show_header=any(headers))
    for at, header in enumerate(headers):
        numeric = any(isinstance(row[at], int | float) for row in rows)
        justify = "right" if numeric else "left"
        grid.add_column(Text(printable(header)), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        grid.add_row(*(Text(printable(cell(value, numbers))) for value in row))
    console = Console(width=None if sys.stdout.isatty() else _UNWRAPPED)
    with console.capture() as drawn:
        console.print(grid)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def cell(value: object, numbers: str = ".3f") -> str:
    match value:
        case None:
            return ""
        case float():
            return format(value, numbers)
        case bytes():
            return f"({len(value):,} bytes)"
        case tuple() | list():
            return ", ".join(map(cell, value))
    return str(value)


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"

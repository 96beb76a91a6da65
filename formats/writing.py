"""Moved to `formats/output.py` and `formats/losses.py`."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from nearword.formats.losses import as_groups, losses
from nearword.models.files import ExportReport

__all__ = ["as_groups", "losses", "report", "write_lines"]


def write_lines(output: Any, lines: Iterable[str]) -> None:
    output.write_lines(lines)


def report(format: str, outputs: Any, written: int, lost: Counter[str]) -> ExportReport:
    found: ExportReport = outputs[0].report(written, lost)
    return found

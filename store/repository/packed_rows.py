"""Rows of small whole numbers, bound as one array: SQLite reads that far faster than many rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.store.repository.statements import Parameter, as_numbers, each_number


class PackedRows:
    """A way to pack each row into one number, and to unpack it in a statement."""

    def __init__(self, *bits: int) -> None:
        """Each column holds numbers from 0 below 2 ** its bits. Together they have 63 at most."""
        self._fields = [(sum(bits[at + 1 :]), (1 << size) - 1) for at, size in enumerate(bits)]

    def bind(self, *columns: NDArray[Any]) -> Any:
        """The rows as a parameter, sorted, so that a table fills in order."""
        packed = np.zeros(len(columns[0]), np.int64)
        for values, (shift, _) in zip(columns, self._fields, strict=True):
            packed |= values.astype(np.int64, copy=False) << shift
        packed.sort()
        return as_numbers(packed)

    def columns(self, rows: Parameter) -> list[Parameter]:
        packed = each_number(rows).c.value
        return [packed.op(">>")(shift).op("&")(mask) for shift, mask in self._fields]

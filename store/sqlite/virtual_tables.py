"""Table-valued functions: a Python function that returns rows, as a virtual table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import apsw

from nearword.models.errors import SqlError


@dataclass(frozen=True)
class TableFunction:
    """`rows` takes the lexicon, then the parameters that were given, by name. The first few are
    required; the others can be given in order or as conditions: `WHERE pos = 'noun'`."""

    name: str
    columns: tuple[str, ...]
    parameters: tuple[str, ...]  # None shares its name with a column.
    rows: Callable[..., Sequence[Sequence[Any]]]
    required: int = 1


class VirtualTable:
    """APSW's module and table protocols in one, since there is one table and it has no state."""

    def __init__(self, function: TableFunction, call: Callable[..., Any]) -> None:
        self.function, self.call = function, call

    def Connect(self, *_: object) -> tuple[str, "VirtualTable"]:
        shown = [f'"{name}"' for name in self.function.columns]
        hidden = [f'"{name}" HIDDEN' for name in self.function.parameters]
        return f"CREATE TABLE x({', '.join(shown + hidden)})", self

    def BestIndexObject(self, plan: apsw.IndexInfo) -> bool:
        function = self.function
        given: dict[int, int] = {}
        later = set()
        for which in range(plan.nConstraint):
            parameter = plan.get_aConstraint_iColumn(which) - len(function.columns)
            if parameter < 0 or plan.get_aConstraint_op(which) != apsw.SQLITE_INDEX_CONSTRAINT_EQ:
                continue
            if plan.get_aConstraint_usable(which):
                given.setdefault(parameter, which)
            else:
                later.add(parameter)
        if later - given.keys():
            return False  # The argument comes from a table that has to be joined first.
        if missing := [
            p for at, p in enumerate(function.parameters[: function.required]) if at not in given
        ]:
            raise SqlError(f"{function.name}() needs its argument {missing[0]}.")
        for position, which in enumerate(given.values(), 1):
            plan.set_aConstraintUsage_argvIndex(which, position)
            plan.set_aConstraintUsage_omit(which, True)
        plan.idxStr = ",".join(function.parameters[parameter] for parameter in given)
        plan.estimatedCost, plan.estimatedRows = 1000.0, 20
        return True

    def Open(self) -> "Cursor":
        return Cursor(self)

    def Disconnect(self) -> None:
        pass


class Cursor:
    __slots__ = ("_at", "_given", "_rows", "_table")

    def __init__(self, table: VirtualTable) -> None:
        self._table = table

    def Filter(self, _: int, names: str | None, values: tuple[Any, ...]) -> None:
        self._given = dict(zip((names or "").split(","), values, strict=False))
        self._rows, self._at = self._table.call(**self._given) or (), 0

    def Eof(self) -> bool:
        return self._at >= len(self._rows)

    def Next(self) -> None:
        self._at += 1

    def Column(self, number: int) -> Any:
        try:
            return self._rows[self._at][number]
        except IndexError:
            function = self._table.function
            return self._given.get(function.parameters[number - len(function.columns)])

    def Rowid(self) -> int:
        return self._at + 1

    def Close(self) -> None:
        pass

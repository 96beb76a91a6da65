"""Python functions as SQL functions: scalars, and tables by way of virtual tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import apsw

from nearword.models.errors import SqlError
from nearword.store.sqlite.connection import Connection


@dataclass(frozen=True)
class Function:
    """A table function if it has `columns`, and else a scalar.

    A table's parameters are given in order, or by name as conditions: `WHERE pos = 'noun'`.
    """

    name: str
    parameters: tuple[str, ...]
    required: int  # How many of the first parameters.
    columns: tuple[str, ...] = ()
    shown: int | None = None  # How many of them `*` selects, if not all.


# Takes the arguments that were given, by their position. Returns rows, a value or None.
Call = Callable[[dict[int, Any]], Any]


def register(db: Connection, functions: Iterable[tuple[Function, Call]]) -> None:
    db.has_functions = True
    for function, call in functions:
        if function.columns:
            module: Any = _Table(function, call)
            db.create_module(
                function.name,
                module,
                use_bestindex_object=True,
                eponymous_only=True,
                read_only=True,
            )
        else:
            for count in range(function.required, len(function.parameters) + 1):
                db.create_scalar_function(function.name, partial(_in_order, call), count)


def _in_order(call: Call, *values: Any) -> Any:
    return call(dict(enumerate(values)))


class _Table:
    """APSW's module and table protocols in one, since there is one table and it has no state."""

    def __init__(self, function: Function, call: Call) -> None:
        self.function, self.call = function, call

    def Connect(self, *_: object) -> tuple[str, "_Table"]:
        function, parameters = self.function, self.function.parameters
        shown = function.columns[: function.shown]
        others = function.columns[len(shown) :]
        given = [f"{name} given" if name in function.columns else name for name in parameters]
        # Arguments in parentheses go to the first hidden columns.
        declared = [*shown, *given, *others]
        # For each declared column, its place in a row that is followed by the arguments...
        self.places = [[*function.columns, *given].index(name) for name in declared]
        # ...and the parameter that a condition on it sets.
        numbers = {name: at for names in (parameters, given) for at, name in enumerate(names)}
        self._parameter_of = list(map(numbers.get, declared))
        listed = ", ".join(f'"{name}"' + " HIDDEN" * (name not in shown) for name in declared)
        return f"CREATE TABLE x({listed})", self

    def BestIndexObject(self, plan: apsw.IndexInfo) -> bool:
        function = self.function
        given: dict[int, int] = {}
        later = set()
        # An argument in parentheses wins over a condition on the result's column of its name.
        columns = list(map(plan.get_aConstraint_iColumn, range(plan.nConstraint)))
        for which, column in sorted(enumerate(columns), key=lambda each: -self.places[each[1]]):
            if column < 0 or plan.get_aConstraint_op(which) != apsw.SQLITE_INDEX_CONSTRAINT_EQ:
                continue
            if (parameter := self._parameter_of[column]) is None:
                continue
            if plan.get_aConstraint_usable(which):
                given.setdefault(parameter, which)
            else:
                later.add(parameter)
        if later - given.keys():
            return False  # The argument comes from a table that has to be joined first.
        for parameter in range(function.required):
            if parameter not in given:
                name = function.parameters[parameter]
                raise SqlError(f"{function.name}() needs its argument {name}.")
        for position, which in enumerate(given.values(), 1):
            plan.set_aConstraintUsage_argvIndex(which, position)
            plan.set_aConstraintUsage_omit(which, True)
        plan.idxStr = " ".join(map(str, given))
        plan.estimatedCost, plan.estimatedRows = 1000.0, 20
        return True

    def Open(self) -> "_Cursor":
        return _Cursor(self)

    def Disconnect(self) -> None:
        pass


class _Cursor:
    __slots__ = ("_at", "_given", "_rows", "_table")

    def __init__(self, table: _Table) -> None:
        self._table = table

    def Filter(self, _: int, positions: str | None, values: tuple[Any, ...]) -> None:
        self._given = dict(zip(map(int, (positions or "").split()), values, strict=True))
        self._rows: Sequence[Sequence[Any]] = self._table.call(self._given) or ()
        self._at = 0

    def Eof(self) -> bool:
        return self._at >= len(self._rows)

    def Next(self) -> None:
        self._at += 1

    def Column(self, number: int) -> Any:
        place = self._table.places[number]
        try:
            return self._rows[self._at][place]
        except IndexError:
            return self._given.get(place - len(self._table.function.columns))

    def Rowid(self) -> int:
        return self._at + 1

    def Close(self) -> None:
        pass

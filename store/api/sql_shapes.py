"""How a method's result looks in SQL: as rows, or as one value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from datetime import datetime
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np
import orjson

from nearword.models.history import Diff, Pair
from nearword.models.results import Drift, Explanation, Sense, Separation, SimilarityMatrix
from nearword.store.editing.transaction import timestamp

Row = tuple[Any, ...]
_PLAIN = {str, int, float, bool, bytes, NoneType}


class Shape(NamedTuple):
    """With `columns`, `convert` gives rows; without, one value."""

    convert: Callable[[Any], Any]
    columns: tuple[str, ...] = ()


def shapes_of(result: Any) -> list[Shape]:
    """A shape for each type that a method can return, None aside."""
    return [_shape(kind) for kind in alternatives(result) if kind is not NoneType]


def alternatives(annotation: Any) -> tuple[Any, ...]:
    if get_origin(annotation) in (Union, UnionType):
        return get_args(annotation)
    return (annotation,)


def _shape(result: Any) -> Shape:
    if special := _special(result):
        return special
    if get_origin(result) is list:
        (item,) = get_args(result)
        if not _is_record(item):
            column = "term" if item is str else "value"
            return Shape(lambda items: [(_value(each),) for each in items], (column,))
        columns, row = _record(get_type_hints(item))
        return Shape(lambda items: list(map(row, items)), columns)
    if not _is_record(result):
        return Shape(_value)
    fields = get_type_hints(result)
    if all(get_origin(kind) is np.ndarray or kind is np.ndarray for kind in fields.values()):
        return Shape(lambda arrays: _rows_of_arrays(arrays, fields), tuple(fields))
    columns, row = _record(fields)
    return Shape(lambda found: [row(found)] if found else [], columns)


def _special(result: Any) -> Shape | None:
    """The results whose useful rows lie a level down."""
    if result == list[Sense]:
        return _senses()
    if result == list[tuple[str, ...]]:
        return Shape(_cliques, ("clique", "term"))
    if result is Diff:
        columns, row = _record(get_type_hints(Pair))
        return Shape(lambda diff: _differences(diff, row), ("change", *columns))
    if result is Separation:
        return Shape(attrgetter("degree"))
    if result is SimilarityMatrix:
        return Shape(_cells, ("a", "b", "similarity"))
    if field := {Explanation: "shared", Drift: "shifts"}.get(result):
        item, _ = get_args(get_type_hints(result)[field])
        columns, row = _record(get_type_hints(item))
        return Shape(lambda found: list(map(row, getattr(found, field))), columns)
    return None


def _is_record(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


def _record(fields: Mapping[str, Any]) -> tuple[tuple[str, ...], Callable[[Any], Row]]:
    """A column for each field, and the function that makes a record's row."""
    names = tuple(fields)
    kinds = {kind for field in fields.values() for kind in alternatives(field)}
    if len(names) > 1 and all(kind in _PLAIN or get_origin(kind) is Literal for kind in kinds):
        return names, attrgetter(*names)
    return names, lambda record: tuple([_value(getattr(record, name)) for name in names])


def _value(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    match value:
        case np.generic():
            return value.item()
        case np.ndarray():
            return value.tobytes()
        case datetime():
            return timestamp(value)
    return orjson.dumps(value, list, orjson.OPT_SERIALIZE_NUMPY).decode()


def _rows_of_arrays(arrays: Any, names: Mapping[str, Any]) -> list[Row]:
    return list(zip(*(map(_value, getattr(arrays, name)) for name in names), strict=True))


def _senses() -> Shape:
    """A row for each term of each sense, followed by what the sense says of itself."""
    in_rows = ("terms", "cohort", "similarities", "number")
    others, about = _record({n: t for n, t in get_type_hints(Sense).items() if n not in in_rows})

    def rows(senses: Sequence[Sense]) -> Iterator[Row]:
        for sense in senses:
            near, rest = dict(zip(sense.cohort, sense.similarities, strict=True)), about(sense)
            yield from [
                (sense.number, term, near.pop(term, None), 1, *rest) for term in sense.terms
            ]
            yield from [(sense.number, term, value, 0, *rest) for term, value in near.items()]

    columns = ("sense", "term", "similarity", "member", *(f"sense_{name}" for name in others))
    return Shape(lambda senses: list(rows(senses)), columns)


def _cliques(cliques: Sequence[Sequence[str]]) -> list[Row]:
    return [(number, term) for number, clique in enumerate(cliques, 1) for term in clique]


def _differences(diff: Diff, row: Callable[[Pair], Row]) -> list[Row]:
    sides = {"added": diff.added, "removed": diff.removed}
    return [(change, *row(pair)) for change, pairs in sides.items() for pair in pairs]


def _cells(matrix: SimilarityMatrix) -> list[Row]:
    return [
        (a, b, float(similarity))
        for a, row in zip(matrix.terms, matrix.similarities, strict=True)
        for b, similarity in zip(matrix.terms, row, strict=True)
    ]

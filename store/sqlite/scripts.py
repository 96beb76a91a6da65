"""The little that we read of the user's SQL. SQLite parses the rest."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nearword.store.sqlite.guard import SCHEMA_PRAGMAS

Parameters = Sequence[Any] | Mapping[str, Any]

_GAP = r"(?:[\s;]++|--[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_NOTHING = re.compile(_GAP, re.DOTALL)
_WORD = re.compile(_GAP + r"""(\w+|"[^"]*"|'[^']*'|`[^`]*`|\[[^]]*])\.?""", re.DOTALL)


def first_words(statement: str) -> list[str]:
    """Enough to tell a savepoint's name, in lower case and without quotes or comments."""
    words: list[str] = []
    at = 0
    while len(words) < 5 and (found := _WORD.match(statement, at)):
        words.append(found[1].strip("\"'`[]").lower())
        at = found.end()
    return words or [""]


def ends_at(script: str, at: int) -> bool:
    return at == len(script) or bool(_NOTHING.fullmatch(script, at))


def is_setting(script: str) -> bool:
    """Whether it is one PRAGMA about the connection, as an application runs on connecting."""
    verb, *rest = first_words(script)
    is_one = verb == "pragma" and ";" not in script.rstrip("; \n")
    return is_one and not any(word.startswith(SCHEMA_PRAGMAS) for word in rest)


def bindable(parameters: Parameters) -> Any:
    """SQLite would take a NumPy scalar for a BLOB, without a word."""
    if not isinstance(parameters, list | tuple) and isinstance(parameters, Mapping):
        return dict(zip(parameters, bindable(list(parameters.values())), strict=True))
    return tuple([value.item() if isinstance(value, np.generic) else value for value in parameters])

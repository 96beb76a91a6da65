"""Checks on arguments. Each returns the value, or raises an error that names it."""

from collections.abc import Collection
from numbers import Real
from operator import index
from typing import SupportsIndex

from nearword.models import limits
from nearword.models.errors import InputError, LimitError, listed
from nearword.models.terms import spelling


def checked_text(text: str, what: str) -> str:
    """Free text, such as a note or a name, that a store can hold."""
    if not isinstance(text, str):
        raise InputError(f"{what} is a string, not {text!r}.")
    if len(text) > limits.NOTE_LENGTH:
        raise LimitError(
            f"{what} has {len(text):,} characters; "
            f"the limit on note length is {limits.NOTE_LENGTH:,}."
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{what} is not valid Unicode: {text!r}.") from None
    return text


def checked_term(text: str) -> str:
    """A text that could be a term, as an entry would keep it."""
    if not isinstance(text, str):
        raise InputError(f"A term is a string, not {text!r}.")
    return spelling(text)


def checked_choice(value: str, choices: Collection[str], name: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} is {listed(choices, 'or', most=20)}, not {value!r}.")
    return value


def checked_whole(value: SupportsIndex, name: str) -> int:
    """NumPy's integers pass too, as pandas hands them out."""
    try:
        return index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}.") from None


def checked_k(k: int, most: int = limits.K, name: str = "k") -> int:
    if (k := checked_whole(k, name)) < 1:
        raise InputError(f"{name} must be a whole number from 1 up, not {k!r}.")
    if k > most:
        raise LimitError(f"{name} is {k:,}; its limit is {most:,}.")
    return k


def checked_between(value: float, least: float, most: float, name: str) -> float:
    if not (isinstance(value, Real) and least <= value <= most):
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {value!r}.")
    return value

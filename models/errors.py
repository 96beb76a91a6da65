"""Every error that Nearword raises on purpose."""

from collections.abc import Iterable, Sequence
from itertools import islice


class NearwordError(Exception):
    """The base of all our errors. The message names the cause and, where there is one, the cure."""


class InputError(NearwordError, ValueError):
    """An argument that can't be right, whatever the store holds."""


class LimitError(InputError):
    """Input past one of the limits in `nearword.models.limits`."""


class NotFoundError(NearwordError, LookupError):
    """No such entry, revision or source."""


class UnknownTermError(NotFoundError):
    """No such term. `suggestions` holds the terms that are spelled most like it."""

    def __init__(self, term: str, store: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(term, store, suggestions)
        self.term, self.store, self.suggestions = term, store, tuple(suggestions)

    def __str__(self) -> str:
        hint = f" Did you mean {listed(self.suggestions, 'or')}?" if self.suggestions else ""
        return f'No term "{self.term}" in {self.store}.{hint}'


class ConflictError(NearwordError):
    """An edit or an undo that contradicts what the store holds."""


class FormatError(NearwordError):
    """A file that can't be read or written as asked."""


class SqlError(NearwordError):
    """A statement given to `Store.sql` that failed or was refused."""


class StoreError(NearwordError):
    """A store file that is missing, foreign, too new, damaged, read-only, busy or out of space."""


def listed(words: Iterable[str], conjunction: str = "and", most: int = 8) -> str:
    """Join words for a message: `a, b and c`. Past `most` words, the list ends in `others`."""
    shown = list(islice(words, most + 1))
    if len(shown) > most:
        shown[-1] = "others"
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}" if shown[1:] else "".join(shown)

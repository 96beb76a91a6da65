"""A bound on the memory that rebuilding the past takes, estimated from what it reads."""

from collections.abc import Iterable

from nearword.models.checks import checked_k
from nearword.models.entries import Entry
from nearword.models.errors import LimitError
from nearword.models.stopping import check_stop

# Bytes at the peak, as measured on the French and English dictionaries, for each row of the
# journal, character of an entry in it, cell of a profile, entry, and term in an entry.
_ROW, CHARACTER, CELL, _ENTRY, _MENTION = 250, 20, 110, 700, 330


class Allowance:
    def __init__(self, megabytes: int | None) -> None:
        self.spent = 0
        self._megabytes = None if megabytes is None else checked_k(megabytes, 1 << 40, "megabytes")

    def spend(self, size: int) -> None:
        check_stop()
        self.spent += size
        if self._megabytes and self.spent > self._megabytes * 1_000_000:
            raise LimitError(
                f"So much changed that this would take over {self._megabytes:,} MB of memory. "
                "Compare closer revisions, or raise --megabytes on the command line."
            )

    def spend_on_rows(self, count: int, *, at_once: bool) -> None:
        """If their entries are to be read `at_once`, the refusal needn't wait for that."""
        least = count * (_ENTRY + _MENTION) * at_once
        self.spend(count * _ROW + least)
        self.spent -= least

    def spend_on(self, entries: Iterable[Entry]) -> None:
        self.spend(sum(_ENTRY + _MENTION * (len(e.terms) + len(e.targets)) for e in entries))

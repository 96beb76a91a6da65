"""What each group of `Store` methods stands on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nearword.models.results import Change
from nearword.store.database import Database
from nearword.store.editing.transaction import Transaction

PathLike = str | os.PathLike[str]


@dataclass
class Batch:
    """`change` is filled when the `with` block ends."""

    change: Change = Change()  # noqa: RUF009  (frozen)


class Methods:
    _database: Database

    @contextmanager
    def _changing(
        self, dry_run: bool = False, author: str | None = None, reason: str | None = None
    ) -> Iterator[tuple[Transaction, Batch]]:
        batch = Batch()
        with self._database.writing(dry_run=dry_run) as transaction:
            transaction.sign(author, reason)
            transaction.wants_change = True
            yield transaction, batch
        batch.change = transaction.change

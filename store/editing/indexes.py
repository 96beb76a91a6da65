"""The indexes that follow the list of terms, such as the one for spelling."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from nearword.store.queries.lexicon import Lexicon


class Index(Protocol):
    """A module that keeps derived data of its own."""

    def terms_changed(
        self, lexicon: Lexicon, added: Sequence[tuple[int, str]], removed: Sequence[tuple[int, str]]
    ) -> None:
        """Told the ids and keys, inside the transaction, once all other derived data is written."""

    def verify(self, lexicon: Lexicon) -> Iterable[str]:
        """A sentence for each difference from a fresh build."""

    def rebuild(self, lexicon: Lexicon) -> None:
        """Build afresh from the terms, trusting nothing that the index held."""


def indexes() -> list[Index]:
    """Imported on first use: a plain query needs none of them."""
    from nearword.store.queries import corpus_index, orthography_index, spelling_index

    return [spelling_index, orthography_index, corpus_index]

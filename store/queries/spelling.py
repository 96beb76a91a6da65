"""Likely spellings of a word among the store's terms."""

from contextlib import suppress

import apsw
import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.spelling.correction import corrections
from nearword.models.checks import checked_k
from nearword.models.errors import NearwordError
from nearword.models.text_results import Spelling
from nearword.store.queries import spelling_index
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of, spelled
from nearword.store.repository import terms
from nearword.store.sqlite.errors import damaged

MOST_SPELLINGS = 1_000


def spell(lexicon: Lexicon, word: str, k: int = 5) -> list[Spelling]:
    db, key, k = lexicon.db, key_of(word), checked_k(k, MOST_SPELLINGS)

    def describe(ids: Ints) -> list[tuple[str, str, int, int]]:
        rows = terms.usage(db, ids)
        if len(rows) != len(ids):
            raise damaged(db.path, "the spelling index holds a removed term")
        return rows

    index = spelling_index.current(lexicon)
    found = corrections(index, describe, key, k, capitals=word != word.lower())
    if itself := lexicon.id_of(spelled(word)):
        found.insert(0, (lexicon.spellings(np.array([itself]))[0], 1.0))
    return [Spelling(term, score) for term, score in found[:k]]


def hints(lexicon: Lexicon, word: str) -> tuple[str, ...]:
    """A few spellings for an error to offer. No fault of the index may hide that error."""
    with suppress(NearwordError, apsw.Error):
        pin = lexicon.pin()
        try:
            return tuple(found.term for found in spell(lexicon, word, 3))
        finally:
            pin.close(True)
    return ()

"""Likely spellings of a word among the store's terms."""

from contextlib import suppress

import numpy as np

from nearword.engine.ragged import Ints
from nearword.engine.spelling.correction import Described, corrections
from nearword.models.checks import checked_k, checked_term
from nearword.models.errors import NearwordError
from nearword.models.parts import ALL_SENSES_OFFEND
from nearword.models.terms import term_key
from nearword.models.text_results import Spelling
from nearword.store.queries import spelling_index
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import terms
from nearword.store.sqlite.errors import DriverError, damaged

MOST_SPELLINGS = 1_000


def spell(lexicon: Lexicon, word: str, k: int = 5, offensive: bool = False) -> list[Spelling]:
    db, text, k = lexicon.db, checked_term(word), checked_k(k, MOST_SPELLINGS)
    norms, unfit = lexicon.norms(), set[str]()
    parts = norms.parts.data

    def describe(ids: Ints) -> list[Described | None]:
        rows = terms.usage(db, ids)
        if len(rows) != len(ids):
            raise damaged(db.path, "the spelling index holds a removed term")
        unfit.update(
            row[1]
            for id, row in zip(ids.tolist(), rows, strict=True)
            if parts[id] & ALL_SENSES_OFFEND
        )
        return [row if offensive or row[1] not in unfit else None for row in rows]

    index, capitals = spelling_index.current(lexicon), word != word.lower()
    found = corrections(
        index, describe, term_key(text), k, capitals=capitals, frequencies=norms.frequencies
    )
    if itself := lexicon.id_of(text):
        found.insert(0, (lexicon.spellings(np.array([itself]))[0], 1.0))
        unfit.update([found[0][0]] if parts[itself] & ALL_SENSES_OFFEND else ())
    return [Spelling(term, score, term in unfit) for term, score in found[:k]]


def hints(lexicon: Lexicon, word: str) -> tuple[str, ...]:
    """A few spellings for an error to offer. No fault of the index may hide that error."""
    with suppress(NearwordError, DriverError):
        pin = lexicon.pin()
        try:
            return tuple(found.term for found in spell(lexicon, word, 3))
        finally:
            pin.close(True)
    return ()

"""Each learned passage's words and tokens, and the corpus that a reader makes of them all.

A passage is tokenised alone, so learning and dropping text touch nothing else. Counts are taken on
reading, when the frequency limits are known.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.engine.corpus.contexts import Contexts
from nearword.engine.corpus.passages import tokenize
from nearword.engine.corpus.tokens import Corpus
from nearword.engine.ragged import Mask
from nearword.engine.spelling.encoding import Spellings
from nearword.engine.spelling.signatures import Signatures, records
from nearword.engine.update.graph import taboo_among
from nearword.models.errors import NotFoundError, StoreError
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import texts
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.errors import damaged

_SPELLED_WORDS = 100_000


@dataclass
class Learned:
    passages: list[tuple[int, str]]  # The id and source of each of the corpus's passages.
    corpus: Corpus
    salt: str
    _contexts: Contexts | None = None
    _taboo: dict[str | None, Mask] = field(default_factory=dict)

    @cached_property
    def signatures(self) -> Signatures:
        """Those of the commonest words, by their numbers, to correct an unknown one with."""
        words, index = self.corpus.words, Signatures()
        usual = np.argsort(-self.corpus.frequencies, kind="stable")[:_SPELLED_WORDS].tolist()
        index.update(len(words), [((), records([(at, words[at]) for at in usual if at]))])
        return index

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.corpus.words)

    def taboo(self, language: str | None) -> Mask:
        """Which words are offensive in a language."""
        if language not in self._taboo:
            self._taboo[language] = np.zeros(len(self.corpus.words), bool)
            self._taboo[language][taboo_among(self.corpus.words, language)] = True
        return self._taboo[language]

    def contexts(self, kept: Mask) -> Contexts:
        if self._contexts is None or not np.array_equal(self._contexts.kept, kept):
            self._contexts = Contexts(self.corpus, kept, self.salt)
        return self._contexts


def current(lexicon: Lexicon) -> Learned:
    db = lexicon.db
    if not (passages := texts.learned_passages(db)):
        raise NotFoundError(f"{db.path.name} has learned no text. Give it some with `learn`.")
    learned: Learned | None = lexicon.kept.get(__name__)
    if learned is None or learned.passages != passages:
        corpus = Corpus(_read(db, id) for id, _ in passages)
        learned = lexicon.kept[__name__] = Learned(passages, corpus, lexicon.settings.salt)
    return learned


def passage_text(db: Connection, id: int) -> str:
    try:
        return zlib.decompress(texts.passage(db, id)).decode()
    except (zlib.error, TypeError, UnicodeError) as error:
        raise StoreError(
            f"A learned text in {db.path} is damaged. Restore a backup, or `drop` the text."
        ) from error


def add(db: Connection, passage_id: int, passage: str) -> int:
    """Tokenise a passage. Returns how many words it has."""
    words, tokens = tokenize(passage)
    texts.set_tokens(db, passage_id, *_row(words, tokens))
    return int(np.count_nonzero(tokens))


def follow(db: Connection, text_id: int) -> None:
    """Give a text tokens if it is learned, and take them away if it isn't."""
    if texts.name_of(db, text_id) is None:
        texts.remove_tokens(db, text_id)
        return
    for id in texts.passages_without_tokens(db, text_id):
        add(db, id, passage_text(db, id))


def terms_changed(
    lexicon: Lexicon, added: Sequence[tuple[int, str]], removed: Sequence[tuple[int, str]]
) -> None:
    """Learned text has words of its own, whatever the dictionary holds."""


def verify(lexicon: Lexicon) -> Iterator[str]:
    db = lexicon.db
    sources = dict(texts.learned_passages(db))
    for id in sorted(texts.passages_with_tokens(db) - sources.keys()):
        yield f"Passage {id} has tokens, and belongs to no learned text."
    for id, source in sources.items():
        try:
            if texts.tokens_of(db, id) != _row(*tokenize(passage_text(db, id))):
                yield f"The tokens of passage {id}, of {source}, are missing or wrong."
        except StoreError:
            yield f"Passage {id}, of {source}, is unreadable: `drop` that text."


def rebuild(lexicon: Lexicon) -> None:
    db = lexicon.db
    texts.remove_tokens(db)
    for id, _ in texts.learned_passages(db):
        add(db, id, passage_text(db, id))


def _row(words: Sequence[str], tokens: NDArray[Any]) -> tuple[str, bytes]:
    return " ".join(words), tokens.astype(_token_type(words)).tobytes()


def _read(db: Connection, id: int) -> tuple[list[str], NDArray[Any]]:
    joined, blob = texts.tokens_of(db, id)
    try:
        words = joined.split()
        tokens = np.frombuffer(blob, _token_type(words))
        if tokens.max() <= len(words) and not tokens[-1]:
            return words, tokens
    except (TypeError, ValueError):
        pass
    raise damaged(db.path, "the tokens of a learned text are unreadable")


def _token_type(words: Sequence[str]) -> str:
    return "<u2" if len(words) < 1 << 16 else "<u4"

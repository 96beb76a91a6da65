"""From what a user typed to a term."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np

from nearword.engine.ragged import Ints
from nearword.models import limits
from nearword.models.checks import checked_k, checked_text
from nearword.models.errors import InputError, LimitError, UnknownTermError
from nearword.models.results import Match
from nearword.models.terms import loose_key, spelling, term_key
from nearword.store.queries.lexicon import Lexicon

log = logging.getLogger("nearword")

_ALIAS = (
    "SELECT DISTINCT term, id FROM nw_aliases a JOIN nw_terms ON id = term_id"
    " WHERE a.key = ? AND kind = ?"
)


def key_of(text: str) -> str:
    """The identity of a text that could be a term."""
    if not isinstance(text, str):
        raise InputError(f"A term is a string, not {text!r}.")
    return term_key(spelling(text))


def find(lexicon: Lexicon, text: str) -> Match:
    """The term itself; else the one that has it as a hidden label, in capitals or as a form."""
    key, db = key_of(text), lexicon.db
    if exact := db.value("SELECT term, id FROM nw_terms WHERE key = ?", key):
        return Match(exact[0], exact[1], "identity")
    for by in ("hidden", "case", "form"):
        rows = in_capitals(lexicon, key) if by == "case" else db.rows(_ALIAS, key, by)
        if len(rows) == 1:
            return Match(rows[0][0], rows[0][1], by)
        if rows:
            raise UnknownTermError(text, db.path.name, sorted(term for term, _ in rows))
    raise UnknownTermError(text, db.path.name)


def in_capitals(lexicon: Lexicon, key: str) -> list[tuple[str, int]]:
    """The terms, with their ids, that look like this one in capitals: `groß` for `gross`."""
    sql = "SELECT term, id FROM nw_terms WHERE key = ?1 OR loose = ?1"
    return lexicon.db.rows(sql, loose_key(key))


def term_id(lexicon: Lexicon, text: str) -> int:
    """As `find`, and the log says when the match was a loose one."""
    if id := lexicon.id_of(key_of(text)):
        return id
    match = find(lexicon, text)
    if match.by != "hidden":
        log.warning('No term "%s"; using "%s".', text, match.term)
    return match.id


def term_ids(lexicon: Lexicon, texts: str | Iterable[str]) -> Ints:
    return np.array([term_id(lexicon, text) for text in several(texts)], np.int64)


def several(texts: str | Iterable[str]) -> Sequence[str]:
    """One term, or a list of them within the limit."""
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        return (texts,)
    listed = tuple(texts)
    if len(listed) > limits.QUERY_TERMS:
        raise LimitError(
            f"{len(listed):,} terms were given; the limit on a query is {limits.QUERY_TERMS:,}."
        )
    return listed


def terms(lexicon: Lexicon, prefix: str, limit: int | None) -> list[str]:
    start = prefix_key(prefix)
    return lexicon.db.column(
        "SELECT term FROM nw_terms WHERE key >= ? AND key < ? ORDER BY key LIMIT ?",
        start,
        start + "\U0010ffff",
        -1 if limit is None else checked_k(limit, name="limit"),
    )


def prefix_key(prefix: str) -> str:
    """As `key_of`, but it may be empty, and a space at its end counts."""
    checked_text(prefix, "A prefix")
    return key_of(prefix) + " " * prefix[-1].isspace() if prefix.strip() else ""


def with_suggestions(lexicon: Lexicon, error: UnknownTermError) -> None:
    """Add likely spellings to an error on its way to the user."""
    if not error.suggestions and error.store == lexicon.db.path.name:
        from nearword.store.queries.spelling import hints

        error.suggestions = hints(lexicon, error.term)
        error.args = (error.term, error.store, error.suggestions)

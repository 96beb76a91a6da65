"""From what a user typed to a term: the one look-up behind every query and suggestion."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple

import numpy as np

from nearword.engine.english.inflection import Form
from nearword.engine.lookup import variants
from nearword.engine.lookup.forms import (
    Base,
    bases,
    compares_as,
    is_compared,
    is_english,
    listed_bases,
)
from nearword.engine.lookup.languages import language_code
from nearword.engine.ragged import Ints
from nearword.models import limits
from nearword.models.checks import checked_term, checked_text
from nearword.models.errors import InputError, LimitError, UnknownTermError, listed
from nearword.models.parts import pos_bits
from nearword.models.results import FoundBy, Match
from nearword.models.terms import capitals_key, keys_of, loose_key, spelling, term_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import lookup as repository
from nearword.store.repository.lookup import Term

log = logging.getLogger("nearword")

_quiet = ContextVar("quiet", default=False)
_MISSING = ("None", "nan", "<NA>")  # An empty cell, as Python, NumPy and pandas print it.
_LONGEST_ENDING = 5  # Letters that an inflection adds to an accented stem.
_LAYERS = 3  # Taken off around a word: punctuation, an article, a possessive.
_STEMS = 50  # Terms looked at for that stem.


class Candidate(NamedTuple):
    """A term that a text is, or is a form of. `pos` and `forms` are as in `Base`."""

    id: int
    key: str
    term: str
    by: FoundBy
    pos: str | None = None
    forms: tuple[Form, ...] = ("base",)


def key_of(text: str) -> str:
    """The identity of a text that could be a term."""
    return term_key(checked_term(text))


def candidates(
    lexicon: Lexicon, texts: Sequence[str], language: str | None = None, loose: bool = False
) -> list[list[Candidate]]:
    """For each text, the terms that it may stand for, likeliest first.

    The texts have their white space folded. `language` stands in for the store's. With `loose`, a
    text that finds nothing is tried in capitals, with accents, and with other punctuation.
    """
    code = language_code(language or lexicon.language())
    found = _as_written(lexicon, texts, code)
    if loose:
        return [each or _loosely(lexicon, t, code) for t, each in zip(texts, found, strict=True)]
    return found


def find(lexicon: Lexicon, text: str) -> Match:
    """The likeliest term for a text, with the others that it could be."""
    (found,) = candidates(lexicon, [checked_term(text)], loose=True)
    if not found:
        raise UnknownTermError(text, lexicon.db.path.name)
    if rivals := _rivals(found):
        raise UnknownTermError(text, lexicon.db.path.name, rivals)
    best = found[0]
    first_of_key = {each.key: each for each in reversed(found) if each.forms != ("base",)}
    also = {each.term: None for each in found if first_of_key.get(each.key) is each}
    others = {each.term: None for each in found if each.key == best.key}
    return Match(
        best.term,
        best.id,
        best.by,
        tuple(term for term in also if term not in others),
        tuple(term for term in others if term != best.term),
    )


def term_id(lexicon: Lexicon, text: str) -> int:
    """As `find`, and the log says when the match was a loose one."""
    if id := lexicon.id_of(checked_term(text)):
        return id
    match = find(lexicon, text)
    if match.by != "hidden" and not _quiet.get():
        also = f" It is also a form of {listed(match.bases)}." if match.bases else ""
        log.warning('No term "%s"; using "%s".%s', text, match.term, also)
    return match.id


@contextmanager
def quietly() -> Iterator[None]:
    """Log no loose match in this block, as when there may be one for each row of a table."""
    token = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(token)


def term_ids(lexicon: Lexicon, texts: str | Iterable[str]) -> Ints:
    return np.array([term_id(lexicon, text) for text in several(texts)], np.int64)


def known_ids(lexicon: Lexicon, texts: Sequence[object]) -> Ints:
    """As `term_ids` for a whole column, with no log and no limit. 0 stands for no term."""
    for kind in {*map(type, texts)} - {str}:
        for text in (each for each in texts if type(each) is kind):
            if not isinstance(text, str) and str(text) not in _MISSING:
                raise InputError(f"A term is a string, not {text!r}.")
    ids = dict.fromkeys(texts, 0)
    given = [text for text in ids if isinstance(text, str)]
    plain = [text for text in given if text.isprintable()]
    ids.update(zip(plain, repository.sole_ids(lexicon.db, keys_of(plain)), strict=True))
    tidy = {}
    for text in [text for text in given if ids[text] <= 0]:
        with suppress(InputError):
            tidy[text] = spelling(text)
    waiting = iter(tidy)
    while part := list(islice(waiting, limits.QUERY_TERMS)):
        found = candidates(lexicon, [tidy[text] for text in part], loose=True)
        for text, each in zip(part, found, strict=True):
            ids[text] = each[0].id if each and not _rivals(each) else 0
    return np.fromiter(map(ids.__getitem__, texts), np.int64, len(texts))


def several(texts: str | Iterable[str]) -> Sequence[str]:
    """One term, or a list of them within the limit."""
    if isinstance(texts, str) or not isinstance(texts, tuple | Iterable):
        return (texts,)
    given = tuple(texts)
    if len(given) > limits.QUERY_TERMS:
        raise LimitError(
            f"{len(given):,} terms were given; the limit on a query is {limits.QUERY_TERMS:,}."
        )
    return given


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


def _rivals(found: list[Candidate]) -> list[str]:
    """The terms between which only the user can choose, such as `élevé` and `élève` for `eleve`."""
    best = found[0]
    if best.by not in ("hidden", "case", "accents") or best.forms != ("base",):
        return []
    terms = {each.key: each.term for each in reversed(found) if each.by == best.by}
    return sorted(terms.values()) if len(terms) > 1 else []


def _as_written(lexicon: Lexicon, texts: Sequence[str], code: str | None) -> list[list[Candidate]]:
    """The terms of each text's key, those that hide it as a label, and then its bases."""
    keys, guesses = keys_of(texts), [bases(text, code) for text in texts]
    known = repository.by_key(lexicon.db, {*keys, *(base.key for b in guesses for base in b)})
    result = []
    for text, key, guessed in zip(texts, keys, guesses, strict=True):
        rows = known.get(key, [])
        own = [term for kind, _, term in rows if kind == "identity"]
        if own[1:]:
            meant = lexicon.id_of(text)
            own.sort(key=lambda term: (term.id != meant, term.rank))
        hidden = sorted(
            (term for kind, _, term in rows if kind == "hidden"), key=lambda term: term.rank
        )
        forms = [
            (base, term)
            for base in guessed
            for kind, _, term in known.get(base.key, ())
            if kind != "form" and _is_base(lexicon, term, base, own)
        ]
        by_rule = {(term.id, base.pos) for base, term in forms}
        forms += [
            (base, term)
            for kind, pos, term in rows
            if kind == "form"
            for base in listed_bases(key, term.key, pos, code)
            if (term.id, base.pos) not in by_rule
        ]
        result.append(
            [Candidate(*term[:3], "identity") for term in own]
            + [Candidate(*term[:3], "hidden") for term in hidden]
            + [Candidate(*t[:3], "form", b.pos, b.forms) for b, t in _ranked(forms, text, code)]
        )
    return result


def _is_base(lexicon: Lexicon, term: Term, base: Base, own: list[Term]) -> bool:
    """Whether a rule of inflection is right about `term`. `own` are the text's own terms."""
    if base.pos is None:
        return True
    parts, wanted = lexicon.norms().parts, pos_bits(base.pos)
    if not parts[term.id] & wanted:
        return False
    if not own:
        return True
    # A word in its own right needs more than an ending: `gas` is no plural of `GA`.
    if own[0].term.islower() and not term.term.islower():
        return False
    if not is_compared(base):
        return True
    if parts[term.id] & pos_bits(None) == pos_bits(None):
        return False  # With nothing to say that `corn` is an adjective, `corner` is only itself.
    likely = parts[own[0].id] & wanted or term.frequency > own[0].frequency  # Unlike `number`.
    return bool(likely) and compares_as(base, own[0].key)


def _ranked(forms: list[tuple[Base, Term]], text: str, code: str | None) -> list[tuple[Base, Term]]:
    """Bases with the capital that is expected come first, and then the commoner."""

    def by_capital_and_usage(form: tuple[Base, Term]) -> tuple[object, ...]:
        term = form[1]
        return term.term.islower() == text.istitle(), term.rank

    def as_lemmatized(form: tuple[Base, Term]) -> tuple[object, ...]:
        base, term = form
        return order.index(base), term.term.islower() == base.capitalized, term.rank

    order = [base for base, _ in forms]
    return sorted(forms, key=by_capital_and_usage if is_english(code) else as_lemmatized)


def _loosely(
    lexicon: Lexicon, text: str, code: str | None, layers: int = _LAYERS
) -> list[Candidate]:
    (key,) = keys_of([text])
    if found := _respelled(lexicon, key, code) or _accented_form(lexicon, text, key, code):
        return found
    for each in _as_written(lexicon, variants.rejoined(text), code):
        if each:
            return [candidate._replace(by="punctuation") for candidate in each]
    if layers and (bare := variants.trimmed(text, code)) and bare != text:
        found = _as_written(lexicon, [bare], code)[0] or _loosely(lexicon, bare, code, layers - 1)
    return [each if each.by == "accents" else each._replace(by="punctuation") for each in found]


def _respelled(lexicon: Lexicon, key: str, code: str | None) -> list[Candidate]:
    """The terms that are the same in capitals, or else those that only have more accents."""
    terms = repository.by_loose_key(lexicon.db, variants.loose_keys(key))
    terms.sort(key=lambda term: (not term.term.islower(), term.rank))
    if same := [term for term in terms if capitals_key(term.key) == capitals_key(key)]:
        return [Candidate(*term[:3], "case") for term in same]
    fitting = [term for term in terms if variants.drops_accents(key, term.key)]
    if not fitting and is_english(code):  # English may as well add them: `rôle`.
        fitting = [term for term in terms if term.key == loose_key(key)]
    return [Candidate(*term[:3], "accents") for term in fitting]


def _accented_form(lexicon: Lexicon, text: str, key: str, code: str | None) -> list[Candidate]:
    """`ecoles` takes its accent from a term that starts alike, `école`, and is then a form."""
    respellings = [each for each in variants.with_umlauts(key) if each != key]
    loose = loose_key(key)
    for length in range(len(loose) - 1, max(2, len(loose) - _LONGEST_ENDING - 1), -1):
        for term in repository.loosely_starting(lexicon.db, loose[:length], _STEMS):
            if (stem := variants.stem_of(term.key, length)) != loose[:length]:
                respellings.append(stem + loose[length:])
    fitting = [each for each in dict.fromkeys(respellings) if variants.drops_accents(key, each)]
    texts = [each.capitalize() if text.istitle() else each for each in fitting]
    found = [each for forms in _as_written(lexicon, texts, code) for each in forms]
    # A base may itself be written otherwise: the dictionary has `soeur`, and simplemma `sœur`.
    return [each._replace(by="accents") for each in found] or [
        each._replace(by="form", pos=base.pos, forms=base.forms)
        for base in (() if is_english(code) else bases(text, code))
        for each in _respelled(lexicon, base.key, code)
    ]

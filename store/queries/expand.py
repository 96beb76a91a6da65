"""Finding a dictionary's terms in a search query, and what else to search for."""

from itertools import chain, islice

from nearword.engine.lookup.forms import bases
from nearword.engine.lookup.languages import language_code
from nearword.engine.lookup.variants import rejoined
from nearword.engine.search.alternatives import Alternatives, alternatives
from nearword.engine.search.words import Place, Tokens, has_content
from nearword.models.errors import InputError, LimitError
from nearword.models.offence import any_taboo, is_taboo
from nearword.models.search import QUERY_LENGTH, Span
from nearword.models.terms import keys_of, term_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import Candidate, candidates
from nearword.store.repository import search

_ENDING = 4  # Letters by which a phrase's form may be longer than the phrase.
_MOST_TOKENS = 40  # In a phrase.
_LOOSE_TOKENS = 5  # In a phrase that is tried with accents, which is slow.


def expand(lexicon: Lexicon, query: str, related: bool, offensive: bool) -> list[Span]:
    if not isinstance(query, str):
        raise InputError(f"A query is a string, not {query!r}.")
    if len(query) > QUERY_LENGTH:
        raise LimitError(f"The query has {len(query):,} characters; the limit is {QUERY_LENGTH:,}.")
    tokens, language = Tokens.of(query), lexicon.language()
    found = _terms_in(lexicon, tokens, language or "en")
    linked = (
        search.linked(lexicon.db, [term.id for term in found.values()], related) if found else {}
    )
    known: dict[Place, Alternatives] = {}
    for place, term in found.items():
        senses = has_content(term.key, language) and has_content(tokens.phrase(*place), language)
        others = alternatives(linked[term.id], senses=senses, offensive=offensive)
        if place[1] - place[0] == 1 or others.weights or (senses and not others.target_only):
            known[place] = others
    spans = []
    for place in tokens.segments(known):
        start, end, text = tokens.starts[place[0]], tokens.ends[place[1] - 1], tokens.phrase(*place)
        weights, spelled = {text: 1.0}, None
        if place in known:
            spelled = found[place].term
            weights = _weighted(text, found[place], known[place], None if offensive else language)
        spans.append(Span(query[start:end], start, end, spelled, (*weights,), (*weights.values(),)))
    return spans


def _weighted(
    text: str, term: Candidate, others: Alternatives, language: str | None
) -> dict[str, float]:
    """The text, its term and the others, less the words that are taboo in `language`."""
    weights = others.weights
    if language and any_taboo(keys_of(weights), language) and not is_taboo(term.key, language):
        weights = {o: w for o, w in weights.items() if not is_taboo(term_key(o), language)}
    if others.replaced and weights:
        return weights
    if term.by == "identity":
        return {text: 1.0, **weights}
    return {text: 1.0, term.term: 1.0} | weights


def _terms_in(lexicon: Lexicon, tokens: Tokens, language: str) -> dict[Place, Candidate]:
    """The term of each run of tokens that is one, or a form of one."""
    places, unaccented = _possible(lexicon, tokens, language_code(language))
    phrases = {place: tokens.phrase(*place) for place in places}
    longer = {*islice(phrases.values(), len(tokens.words), None)}
    joinings = {text: rejoined(text) for text in longer}
    texts = [*{*phrases.values(), *chain(*joinings.values())}]
    looked_up = zip(texts, candidates(lexicon, texts, language), strict=True)
    terms: dict[str, Candidate | None] = {text: each[0] for text, each in looked_up if each}
    found = {}
    for (first, stop), text in phrases.items():
        if text not in terms:
            joined = filter(None, map(terms.get, joinings.get(text, ())))
            term = next((each._replace(by="punctuation") for each in joined), None)
            if not term and stop - first <= _LOOSE_TOKENS and text[0].isalpha():
                odd = stop - first == 1 and (not text.isascii() or text.endswith("'s"))
                if odd or first in unaccented:
                    term = _loosely(lexicon, text, language, is_word=stop - first == 1)
            terms[text] = term
        if term := terms[text]:
            found[first, stop] = term
    return found


def _loosely(lexicon: Lexicon, text: str, language: str, is_word: bool) -> Candidate | None:
    """With other accents. A word may also drop its `'s`, but a phrase must keep all its words."""
    (terms,) = candidates(lexicon, [text], language, loose=True)
    return next((term for term in terms if is_word or term.by != "punctuation"), None)


def _possible(lexicon: Lexicon, tokens: Tokens, code: str | None) -> tuple[list[Place], set[int]]:
    """Each token, then each longer run that starts as some term does.

    Also gives the tokens at which a term with accents may start.
    """
    keys, last = keys_of(tokens.words), len(tokens.words) - 1
    prefixes: list[str] = []
    firsts: list[int] = []  # For each prefix, its token.
    places = [(at, at + 1) for at in range(last + 1)]
    for at, key in enumerate(keys[:-1]):
        heads = {key, *(base.key for base in bases(tokens.words[at], code))}
        after = keys[at + 1][0]
        if not tokens.touches(at + 1):
            joints = [f" {after}", f"-{after}"]
        elif after == "-" and at + 1 < last:
            joints = ["-" + keys[at + 2][0], " " + keys[at + 2][0], keys[at + 2]]
        else:
            joints = [after]
        prefixes += [head + joint for head in heads for joint in joints]
        firsts += [at] * (len(prefixes) - len(firsts))
    longest: dict[int, int] = {}
    unaccented = set()
    stems = [key[: max(4, len(key) - 2)] for key in keys]
    for asked, length, loose in search.starting(lexicon.db, prefixes, stems):
        first = firsts[asked] if length else asked
        longest[first] = max(length, longest.get(first, 0))
        if loose:
            unaccented.add(first)
    for first, length in longest.items():
        for stop in range(first + 2, min(last + 1, first + _MOST_TOKENS) + 1):
            if len(tokens.phrase(first, stop)) > length + _ENDING:
                break
            if keys[stop - 1] != "-":
                places.append((first, stop))
    return places, unaccented

"""Finding a dictionary's terms in a search query, and what else to search for."""

from nearword.engine.lookup.forms import bases
from nearword.engine.lookup.languages import language_code
from nearword.engine.lookup.variants import rejoined
from nearword.engine.search.alternatives import Alternatives, alternatives
from nearword.engine.search.words import Place, Tokens, has_content
from nearword.models import limits
from nearword.models.errors import InputError, LimitError
from nearword.models.offence import any_taboo, is_taboo
from nearword.models.search import QUERY_LENGTH, Span
from nearword.models.terms import keys_of, term_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import Candidate, candidates
from nearword.store.repository import search

_ENDING = 4  # Letters by which a phrase's form may be longer than the phrase.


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
        senses = has_content(term.key, language)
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
    texts = [tokens.phrase(*place) for place in places]
    for place, text in [*zip(places, texts, strict=True)][len(tokens.words) :]:
        places += [place] * len(others := rejoined(text))
        texts += others
    found: dict[Place, Candidate] = {}
    for place, text, terms in zip(places, texts, candidates(lexicon, texts, language), strict=True):
        if terms and place not in found:
            typed = text is tokens.words[place[0]] or text == tokens.phrase(*place)
            found[place] = terms[0] if typed else terms[0]._replace(by="punctuation")
    for place, text in zip(places, texts, strict=True):
        odd = place[0] in unaccented or not text.isascii() or text.endswith("'s")
        if odd and place not in found and text[0].isalpha() and text[-1].isalpha():
            (terms,) = candidates(lexicon, [text], language, loose=True)
            if terms and (terms[0].by != "punctuation" or place[1] - place[0] == 1):
                found[place] = terms[0]
    return found


def _possible(lexicon: Lexicon, tokens: Tokens, code: str | None) -> tuple[list[Place], set[int]]:
    """Each token, then each longer run that starts as some term does. Also the tokens at which a
    term with accents may start.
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
        for stop in range(first + 2, min(last + 1, first + limits.TERM_LENGTH) + 1):
            if len(tokens.phrase(first, stop)) > length + _ENDING:
                break
            places.append((first, stop))
    return places, unaccented

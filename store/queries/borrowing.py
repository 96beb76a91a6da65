"""Proposing synonyms that another store has, for one's own terms and for words of learned text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from nearword.engine.corpus.tokens import Corpus
from nearword.engine.lookup.languages import language_code
from nearword.engine.ragged import highest, pack, runs, unpack
from nearword.engine.search.borrowing import Offer, Reading, for_group, for_word, readings_of
from nearword.engine.search.words import has_content
from nearword.engine.space.profiles import ASSOCIATION
from nearword.engine.space.proposals import cosines
from nearword.engine.update.corrections import RENAMES, Corrections
from nearword.engine.update.draft import Draft
from nearword.models.checks import checked_k
from nearword.models.entries import Entry
from nearword.models.errors import InputError, NotFoundError
from nearword.models.results import Proposal
from nearword.models.terms import keys_of, spelling, term_key
from nearword.store.queries import corpus_index, offence
from nearword.store.queries.content import standing_entries
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import candidates, find, key_of
from nearword.store.queries.review import refused
from nearword.store.queries.stated_senses import stated_senses

_FREQUENT = 2_000  # Words of the learned text that are looked at, and as many pairs of words.
_LEAST_COUNT = 2
_REMEMBERED = 20_000  # Terms whose senses are kept while the groups are gone through.


def propose_from(
    own: Lexicon, other: Lexicon, text: str | None, k: int, offensive: bool
) -> list[Proposal]:
    k, borrower = checked_k(k), _Borrower(own, other, offensive)
    if text is None:
        found = chain(borrower.for_groups(standing_entries(own)), borrower.for_learned_text())
    elif candidates(own, [key_of(text)], loose=True)[0]:
        key = term_key(find(own, text).term)
        found = chain(borrower.for_groups(Draft(own).mentioning([key]), key))
    else:
        found = chain(borrower.for_words({find(other, spelling(text)).term: 1.0}))
    return list(islice(borrower.proposals(found), k))


class _Borrower:
    def __init__(self, own: Lexicon, other: Lexicon, offensive: bool) -> None:
        self.own, self.other, self.offensive = own, other, offensive
        self.language, mine = other.language(), own.language()
        if mine and self.language and language_code(mine) != language_code(self.language):
            raise InputError(
                f'{own.name} is in "{mine}" and {other.name} in "{self.language}". '
                "Name a store of the same language with --from."
            )
        self.readings = lru_cache(_REMEMBERED)(self._readings)
        self.refused = {(term_key(a), term_key(b)) for a, b in refused(own)}
        corrections = Corrections(own).listed()
        gone = (name for kind, name, _ in corrections if kind in ("term", *RENAMES))
        self.removed = {term_key(name) for name in gone if not own.id_of(name)}

    def _readings(self, term: str) -> list[Reading]:
        if not (has_content(term_key(term), self.language) and (id := self.other.id_of(term))):
            return []
        counts = self.other.norms().frequencies
        return readings_of(id, stated_senses(self.other, id), counts, self.offensive)

    def for_groups(self, entries: Iterable[Entry], only: str | None = None) -> Iterator[Offer]:
        """With `only`, every offer is made to that key."""
        for entry in entries:
            if entry.family == "synonym":
                texts = entry.terms + entry.targets
                readings = dict(zip(entry.keys, map(self.readings, texts), strict=True))
                for offer in for_group(readings):
                    if not any((key, offer.synonym) in self.refused for key in readings):
                        yield offer._replace(term=only) if only else offer

    def for_learned_text(self) -> Iterator[Offer]:
        try:
            corpus = corpus_index.current(self.own).corpus
        except NotFoundError:
            return
        counts = _frequent(corpus)
        most = np.log(max(counts.values(), default=2))
        lacking = [
            t for t, own in zip(counts, candidates(self.own, [*counts]), strict=True) if not own
        ]
        weights: dict[str, float] = {}
        for text, terms in zip(lacking, candidates(self.other, lacking), strict=True):
            if terms and has_content(text, self.language):
                weights.setdefault(terms[0].term, 0.5 + 0.5 * np.log(counts[text]) / most)
        yield from self.for_words(weights)

    def for_words(self, weights: dict[str, float]) -> Iterator[Offer]:
        for term, weight in weights.items():
            readings = self.readings(term)
            synonyms = {key for each in readings for key in (*each.synonyms, *each.broader)}
            known = {each.key for each in self.own.terms_of(synonyms)}
            yield from for_word(term_key(term), readings, known, weight)

    def proposals(self, offers: Iterable[Offer]) -> Iterator[Proposal]:
        """Those that are new and fit to offer, best first, each pair once."""
        seen = set(self.refused)
        for term, synonym, score, shared, ids in sorted(offers, key=lambda o: (-o.score, o[:2])):
            if (term, synonym) in seen or not self.removed.isdisjoint((term, synonym)):
                continue
            seen |= {(term, synonym), (synonym, term)}
            if self._are_paired(term, synonym) or self._offend(*ids):
                continue
            sides = [np.array([id]) for id in ids]
            (similarity,) = cosines(*map(self.other.profiles, sides)).tolist()
            spelled = map(self._spelled, (term, synonym), self.other.spellings(np.array(ids)))
            yield Proposal(next(spelled), next(spelled), round(float(score), 6), similarity, shared)

    def _are_paired(self, term: str, synonym: str) -> bool:
        a, b = self.own.id_of(term), self.own.id_of(synonym)
        if not (a and b):
            return False
        cells = self.own.profiles(np.array([a])).cells
        return bool(((cells["term"] == b) & (cells["relation"] != ASSOCIATION)).any())

    def _offend(self, term: int, synonym: int) -> bool:
        if self.offensive:
            return False
        return bool(
            offence.hidden(self.other, [term], [synonym]) or offence.hidden(self.other, (), [term])
        )

    def _spelled(self, key: str, foreign: str) -> str:
        id = self.own.id_of(key)
        return self.own.spellings(np.array([id]))[0] if id else foreign


def _frequent(corpus: Corpus) -> dict[str, int]:
    """The commonest words, and the commonest pairs of words in a row, with their counts."""
    words, counts = corpus.words, corpus.frequencies
    found = {words[at]: int(counts[at]) for at in highest(counts, _FREQUENT).tolist() if at}
    before, after = corpus.tokens[:-1], corpus.tokens[1:]
    common = counts >= max(_LEAST_COUNT, min(found.values(), default=0))
    inside = common[before] & common[after]
    pairs, times = runs(np.sort(pack(before[inside], after[inside])))
    top = highest(times, _FREQUENT)
    for a, b, count in zip(
        *(each.tolist() for each in (*unpack(pairs[top]), times[top])), strict=True
    ):
        found[f"{words[a]} {words[b]}"] = count
    return {
        text: n for text, n in zip(keys_of(found), found.values(), strict=True) if n >= _LEAST_COUNT
    }

"""Synonyms in the order that a person would give them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import exp

import numpy as np

from nearword.engine.english.inflection import analyses
from nearword.engine.ragged import Floats
from nearword.engine.space.profiles import RELATION_OF_CODE, Profiles
from nearword.engine.synonyms import scoring
from nearword.engine.synonyms.senses import MAIN_FORM, StatedSense
from nearword.models.checks import checked_choice, checked_k
from nearword.models.entries import INTRANSITIVE, PARTS_OF_SPEECH, Relation
from nearword.models.offence import OFFENSIVE, offends
from nearword.models.parts import SOME_SENSES_OFFEND, pos_bits
from nearword.models.synonyms import Synonym
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import term_id
from nearword.store.queries.offence import hidden
from nearword.store.queries.stated_senses import senses_and_links, shown, usage_of
from nearword.store.repository import texts

_COUNTED_WORDS = 500_000  # About the size of the text behind the counts that the weights know.
# Labels that warn a writer of nothing.
_UNSAID = frozenset((MAIN_FORM, INTRANSITIVE, "American spelling", "combining form"))
_SPELLINGS = (
    *(("-", ""), (" ", ""), ("our", "or"), ("z", "s"), ("ll", "l")),
    *(("tre", "ter"), ("ae", "e"), ("grey", "gray"), ("ence", "ense")),
)


@dataclass(slots=True)
class Candidate:
    id: int
    key: str
    term: str
    score: float  # A logit, as `Pool.scores`.
    pos: str | None
    relation: Relation
    labels: tuple[str, ...]
    offensive: bool
    sense: StatedSense  # The word's sense that it fits best.
    unplaced: bool = False  # That sense is a guess.


class Word:
    """A term, read once, whose candidates can be ranked for any choice among its senses.

    `senses` are those to offer, the usual one first.
    """

    def __init__(self, lexicon: Lexicon, id: int, offensive: bool = False) -> None:
        self._lexicon, self.id, self._offensive = lexicon, id, offensive
        self._usage = usage_of(lexicon)
        self._cells = lexicon.profiles(np.array([id])).cells
        near = scoring.worth_a_look(self._cells, self._usage.counts)
        senses, self.links = senses_and_links(lexicon, id, near)
        self.senses, self._inoffensive = shown(senses, offensive), set(shown(senses))

    def pool(self, pos: str | None = None, weights: Sequence[float] | None = None) -> scoring.Pool:
        factors = np.ones(len(self.senses)) if weights is None else np.array(weights, float)
        if pos is not None:
            factors *= [bool(pos_bits(sense.pos) & pos_bits(pos)) for sense in self.senses]
        rows, usage = self._rows, self._usage
        return scoring.pool(
            self._cells, rows, self.links, self.senses, factors, usage, self._counts
        )

    def candidates(
        self, pos: str | None = None, weights: Sequence[float] | None = None
    ) -> Iterator[Candidate]:
        """Best first, made as they are taken. `weights` has a factor for each of `senses`."""
        if not self.senses:
            return
        pool, links, usage = self.pool(pos, weights), self.links, self._usage
        scores, ids = pool.scores(), self._rows.ids[pool.places]
        order = np.lexsort((-(usage.links[ids] + 1e5 * usage.counts[ids]), -scores.round(9)))
        order = order[pool.is_answer(scores)[order]]
        columns = (
            pool.places,
            scores,
            pool.senses,
            pool.ties,
            usage.parts[ids],
            pool.edited,
            pool.unplaced,
        )
        wanted, own = pos_bits(pos), links.keys_in_order[links.ids.index(self.id)]
        seen = {_skeleton(own) if pool.counted else own}
        for place, score, at, tie, parts, edited, unplaced in zip(
            *(column[order].tolist() for column in columns), strict=True
        ):
            id, key, term = links.ids[place], links.keys_in_order[place], links.terms[place]
            relation: Relation = RELATION_OF_CODE[links.codes[place]] or "synonym"
            sense = self.senses[at]
            if not parts & wanted or (not edited and self._is_no_word(key, sense)):
                continue
            labels = links.labels(place, pool.all_ties[tie] if tie >= 0 else None)
            offensive = sense not in self._inoffensive or (bool(labels) and offends(labels))
            if not offensive and parts & SOME_SENSES_OFFEND:
                offensive = bool(hidden(self._lexicon, [self.id], [id]))
            # A wordnet lists every spelling. In a file for search, the spellings are the point.
            skeleton = _skeleton(key) if pool.counted else key
            if (self._offensive or not offensive) and (edited or skeleton not in seen):
                seen.add(skeleton)
                part = pos or _part_of_speech(sense.pos, parts)
                yield Candidate(
                    id, key, term, score, part, relation, labels, offensive, sense, unplaced
                )

    def _is_no_word(self, key: str, sense: StatedSense) -> bool:
        """A pattern such as `Haus...`, or a comparative that a wordnet lists beside its base."""
        if sense.pos == "adjective" and key.endswith(("er", "est")) and sense.ref:
            english = self._lexicon.language() == "en"
            return english and any(self.links[base] >= 0 for base, *_ in analyses(key))
        return "..." in key or "…" in key

    @cached_property
    def _rows(self) -> Profiles:
        return self._lexicon.profiles(np.array(self.links.ids, np.int64))

    @cached_property
    def _counts(self) -> Floats:
        """How common each of `links` is. Where the dictionary doesn't say, learned text may."""
        counts: Floats = self._usage.counts[self._rows.ids].astype(float)
        if counts.any() or not texts.learned_passages(self._lexicon.db):
            return counts
        from nearword.store.queries.corpus_index import current

        corpus = current(self._lexicon).corpus
        numbers = np.array([corpus.numbers.get(key, 0) for key in self.links.keys_in_order])
        counts[numbers > 0] = corpus.frequencies[numbers[numbers > 0]]
        return counts * min(1.0, _COUNTED_WORDS / len(corpus.tokens))


def synonyms(
    lexicon: Lexicon, text: str, k: int, pos: str | None, offensive: bool
) -> list[Synonym]:
    k = checked_k(k)
    if pos is not None:
        checked_choice(pos, PARTS_OF_SPEECH, "pos")
    word = Word(lexicon, term_id(lexicon, text), offensive)
    found = list(islice(word.candidates(pos), k))
    ranks = {sense: rank for rank, sense in enumerate(word.senses, 1) if sense.stated}
    return [
        Synonym(
            each.term,
            round(exp(each.score - found[0].score), 6),
            each.pos,
            each.relation,
            each.sense.name if each.sense.stated and not each.unplaced else None,
            labels_shown(each.labels, each.offensive) if each.labels or each.offensive else (),
            None if each.unplaced else each.sense.definition,
            None if each.unplaced else ranks.get(each.sense),
            each.offensive,
        )
        for each in found
    ]


def labels_shown(labels: Sequence[str], offensive: bool) -> tuple[str, ...]:
    """Those that tell a writer something. An offensive term always has one that says so."""
    kept = tuple(label for label in dict.fromkeys(labels) if label not in _UNSAID)
    return (*kept, OFFENSIVE) if offensive and not offends(kept) else kept


def _part_of_speech(named: str | None, parts: int) -> str | None:
    """That of a sense, narrowed to what a term with these `parts` can be."""
    if named is not None and "," not in named:
        return named
    possible = [each for each in PARTS_OF_SPEECH if parts & pos_bits(each) & pos_bits(named)]
    return ",".join(possible) if 0 < len(possible) < len(PARTS_OF_SPEECH) else named


def _skeleton(key: str) -> str:
    """What the spellings of one word share: `ice cream` and `ice-cream`, `color` and `colour`."""
    for spelled, plain in _SPELLINGS:
        key = key.replace(spelled, plain)
    return key

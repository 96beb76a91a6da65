"""A slot's readings, weighed against the sentence, and the terms that they lead to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import log

import numpy as np

from nearword.engine.suggest import ranking
from nearword.engine.suggest.language_model import LanguageModel
from nearword.engine.suggest.slot import Offer, Reading, Wording
from nearword.engine.synonyms.senses import StatedSense
from nearword.models.entries import INTRANSITIVE
from nearword.models.parts import pos_bits
from nearword.store.queries import synonyms
from nearword.store.queries.lookup import candidates
from nearword.store.queries.suggest_search import Found, Search
from nearword.store.repository.suggestions import irregular_forms

ROUND = 40  # Candidates of one reading that are ranked at a time. The model sees the first round.
_BLOCK = 12  # Candidates that are worded at a time, and may change places by it.


@dataclass(slots=True)
class Option:
    """A candidate for one reading."""

    reading: Reading
    candidate: synonyms.Candidate
    features: ranking.Matrix  # Its row.
    score: float
    fit: float
    follower: str | None
    wording: Wording | None = None

    @property
    def ready(self) -> bool:
        return bool(self.wording and self.wording.ready) and self.fit >= ranking.UNFIT


class Weighed:
    """A reading's term, with a factor for each of its senses."""

    def __init__(self, word: synonyms.Word, reading: Reading, choice: "Choice") -> None:
        self.word, self.reading = word, reading
        links, slot = word.links, choice.slot
        support = ranking.support(np.array(links.ids), *choice.context)
        self.support = dict(zip(links.ids, support.tolist(), strict=True))
        signs = {links.terms[at]: float(support[at]) for at in support.nonzero()[0]}
        signs.pop(reading.word.term, None)
        has_object, wanted = slot.has_object(reading), pos_bits(reading.pos)
        self.factors = [
            ranking.sense_weight(
                () if sense.stray else (term for tie in sense.ties for term in tie.terms),
                signs,
                bool(sense.definition)
                and not choice.keys.isdisjoint(str(sense.definition).split()),
                has_object * (INTRANSITIVE in sense.labels),
            )
            if pos_bits(sense.pos) & wanted
            else 0.0
            for sense in word.senses
        ]

    def senses(self) -> list[StatedSense]:
        """The likeliest first."""
        pairs = [pair for pair in zip(self.word.senses, self.factors, strict=True) if pair[1]]
        return [sense for sense, _ in sorted(pairs, key=lambda p: (p[0].stray, -p[0].share * p[1]))]

    def candidates(self, only: StatedSense | None = None) -> Iterator[synonyms.Candidate]:
        factors = [float(sense is only) for sense in self.word.senses] if only else self.factors
        return self.word.candidates(self.reading.pos, factors)


class Choice:
    def __init__(self, search: Search, found: Found) -> None:
        self.search, self.slot, self.readings = search, found.slot, found.readings
        least = ranking.IMPLAUSIBLE * found.readings[0].chance
        self.plausible = [reading for reading in found.readings if reading.chance >= least]
        self._words: dict[int, synonyms.Word] = {}
        self._weighed: dict[Reading, Weighed] = {}
        self.keys: set[str] = set()  # Of the terms in the rest of the sentence.

    @cached_property
    def is_meant(self) -> bool:
        """Whether the span is one word, or a phrase that the writer clearly meant as one."""
        first = self.readings[0]
        if not self.slot.is_phrase:
            return True
        senses = self.weighed(first).word.senses
        if any(sense.edited for sense in senses):
            return True
        # `national park` is a term, but has no synonym, so its words are better replaced.
        members = (member for sense in senses for member in sense.members.values())
        replaceable = first.pos != "noun" or any(each.relation == "synonym" for each in members)
        return replaceable and self.slot.is_meant(first)

    @cached_property
    def context(self) -> tuple[ranking.Ints, ranking.Ints, ranking.Ints]:
        """The terms in the rest of the sentence, the sizes of their profiles, and those's terms."""
        lexicon, own = self.search.lexicon, {reading.word.id for reading in self.readings}
        found = candidates(lexicon, self.slot.context(), self.search.language)
        terms = {each[0].id: each[0].key for each in found if each and each[0].id not in own}
        self.keys = set(terms.values())
        rows = lexicon.profiles(np.array(sorted(terms), np.int64))
        return rows.ids, rows.sizes, rows.cells["term"]

    def weighed(self, reading: Reading) -> Weighed:
        id, search = reading.word.id, self.search
        if id not in self._words:
            self._words[id] = synonyms.Word(search.lexicon, id, search.place.offensive)
        if reading not in self._weighed:
            self._weighed[reading] = Weighed(self._words[id], reading, self)
        return self._weighed[reading]

    def senses(self) -> Iterator[tuple[Reading, StatedSense]]:
        """Each once, the likeliest first."""
        seen = set()
        for reading in self.readings:
            for sense in self.weighed(reading).senses():
                if sense not in seen and (sense.ties or sense.definition):
                    seen.add(sense)
                    yield reading, sense

    def options(
        self, model: LanguageModel | None, only: tuple[Reading, StatedSense] | None = None
    ) -> Iterator[Option]:
        """Worded, and best first within each round."""
        readings = [only[0]] if only else self.plausible
        streams = [self._offered(each, only and only[1]) for each in readings]
        tops: dict[Reading, float] = {}
        while options := [
            option
            for reading, stream in zip(readings, streams, strict=True)
            for option in self._ranked(reading, list(islice(stream, ROUND)), tops)
        ]:
            options.sort(key=lambda option: -option.score)
            size = ROUND if model else _BLOCK
            for at in range(0, len(options), size):
                block = options[at : at + size]
                self._word(block)
                if model:
                    self._consult(model, block)
                    model = None
                yield from sorted(block, key=lambda option: -option.score)

    def _offered(self, reading: Reading, only: StatedSense | None) -> Iterator[synonyms.Candidate]:
        key, names = reading.word.key, self.slot.names(reading)
        own = {each.word.key for each in self.readings}
        if reading.pos == "adverb":
            own |= {f"{key}er", f"{key}est"}
        for each in self.weighed(reading).candidates(only):
            # `give` is broader than `give up`, and no replacement for it.
            part = each.relation != "synonym" and each.key in key.split()
            if not (part or each.key in own or (names and each.relation == "association")):
                yield each

    def _ranked(
        self, reading: Reading, found: Sequence[synonyms.Candidate], tops: dict[Reading, float]
    ) -> list[Option]:
        """`tops` keeps each reading's best score, which makes the readings comparable."""
        if not found:
            return []
        top, support = tops.setdefault(reading, found[0].score), self.weighed(reading).support
        fit = self.slot.fit(reading, [each.key for each in found])
        for at, each in enumerate(found):
            if each.sense.edited and not fit.counts[at]:  # The user knows the word, and we don't.
                fit.fits[at], fit.followers[at] = 1, None
            elif each.relation != "synonym" and self.slot.names(reading):
                fit.fits[at] = 0  # `Paris` is a capital, but can't be replaced by the word.
        rows = ranking.features(
            [each.score - top for each in found], fit, [support[each.id] for each in found]
        )
        scores = ranking.scores(rows, model=False) + ranking.for_reading(reading.chance)
        columns = found, rows, scores.tolist(), fit.fits.tolist(), fit.followers
        return [Option(reading, *each) for each in zip(*columns, strict=True)]

    def _word(self, options: Sequence[Option]) -> None:
        search = self.search
        search.read_paradigms([option.candidate.key.partition(" ")[0] for option in options])
        inflected = [o.candidate.id for o in options if o.reading.forms not in (("base",), ())]
        listed = irregular_forms(search.lexicon.db, inflected) if inflected else {}
        for option in options:
            each, reading = option.candidate, option.reading
            forms = listed.get((each.id, reading.pos or ""), ())
            offer = Offer(each.term, search.parts_of(each.id), forms, option.follower)
            option.wording = self.slot.wording(reading, offer)
            option.score += log(option.wording.fit)

    def _consult(self, model: LanguageModel, options: Sequence[Option]) -> None:
        wordings = [option.wording for option in options if option.wording]
        verdicts = model.fits(*self.slot.parts(), [wording.word for wording in wordings])
        alone = np.array([option.features for option in options])
        rows = ranking.with_model(alone, verdicts)
        # The user's own synonyms were added to be seen, whatever the model thinks of them.
        rows[[option.candidate.sense.edited for option in options], ranking.MODEL] = 0
        gains = ranking.scores(rows, model=True) - ranking.scores(alone, model=False)
        for option, row, gain in zip(options, rows, gains.tolist(), strict=True):
            option.features, option.score = row, option.score + gain

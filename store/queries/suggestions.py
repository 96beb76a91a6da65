"""The term at a place in a text, and what could stand in its place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from nearword.engine.suggest import ranking
from nearword.engine.suggest.ranking import Candidate, Reading
from nearword.engine.suggest.senses import Tie
from nearword.engine.suggest.slot import Slot
from nearword.models.checks import checked_k
from nearword.models.offence import is_taboo
from nearword.models.suggestions import Meaning, Suggestion, Word
from nearword.models.terms import term_key
from nearword.store.queries import suggest_reads as reads
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.suggest_search import Found, Place, Search

MOST_SUGGESTIONS = 1_000
_DEPTH = 10  # Shorter lists are searched as deeply, so that they start the same.


def suggest(lexicon: Lexicon, place: Place, k: int) -> list[Suggestion]:
    k = checked_k(k, MOST_SUGGESTIONS)
    search = Search(lexicon, place)
    for found in search.matches():
        if suggestions := list(islice(_Choice(search, found).suggestions(k), k)):
            return suggestions
    return []


def word_at(lexicon: Lexicon, place: Place) -> Word | None:
    search = Search(lexicon, place)
    sentence = search.passage.sentence
    for found in search.matches():
        choice, span = _Choice(search, found), found.span
        term, meanings = choice.term(choice.readings[0]), tuple(choice.meanings())
        respelled = found.respelled is not None
        return Word(sentence.surface(span), span.start, span.end, term, respelled, meanings)
    if not search.spans:
        return None
    span = search.spans[-1]
    if place.end is None and span.first == span.last:
        span = sentence.compound(span.first)
    typed = sentence.surface(span)
    return Word(typed, span.start, span.end) if any(map(str.isalpha, typed)) else None


def complete(lexicon: Lexicon, place: Place, k: int) -> list[Suggestion]:
    k = checked_k(k, MOST_SUGGESTIONS)
    passage = Search(lexicon, place).passage
    if not (span := passage.sentence.begun()):
        return []
    terms = reads.starting(lexicon.db, passage.sentence.key(span))
    allowed = (t for t in terms if place.offensive or not is_taboo(t.lower(), passage.language))
    return [
        Suggestion(
            term, Slot(passage, span, term).cased(term), span.start, span.end, 1 / rank, None, None
        )
        for rank, term in enumerate(islice(allowed, k), 1)
    ]


class _Choice:
    """A span's readings, weighed against its sentence, and the terms that they lead to."""

    def __init__(self, search: Search, found: Found) -> None:
        self.db, self.passage, self.found = search.lexicon.db, search.passage, found
        self.offensive = search.place.offensive
        own = {reading.key for reading in found.readings}
        context = self.passage.context(found.span) - own
        self.links = reads.Links(self.db, own, context)
        self.shared = ranking.evidence(self.links.shared())
        self.readings = ranking.supported(found.readings, self.shared | dict.fromkeys(context, 1.0))

    def term(self, reading: Reading) -> str:
        sense = reading.sense
        return sense.term if sense.spelled else self.links.spellings[reading.key]

    def suggestions(self, k: int) -> Iterator[Suggestion]:
        readings, (span, _, respelled) = ranking.plausible(self.readings), self.found
        first = readings[0]
        slot = Slot(self.passage, span, self.term(first))
        ties = ranking.strongest(readings, max(k, _DEPTH))
        candidates = slot.ordered(ranking.ranked(ties, self._facts(ties), self.shared))
        seen = {slot.key, *(reading.key for reading in readings)}
        top = 0.0
        if respelled and self._allowed(first.key):
            top = 2 * candidates[0].score if candidates else 1.0
            article, word = slot.article_for(respelled), slot.cased(respelled)
            start, term = slot.start(article), self.term(first)
            yield Suggestion(
                term, article + word, start, span.end, 1.0, first.pos, "spelling", None, (), article
            )
        for at in range(0, len(candidates), k):
            batch = [each for each in candidates[at : at + k] if each.key not in seen]
            inflected = [each.key for each in batch if each.reading.forms != ("base",)]
            forms = reads.forms(self.db, inflected) if inflected else {}
            for each in batch:
                reading = each.reading
                listed = forms.get((each.key, reading.pos or ""), ())
                form = slot.inflected(each.term, reading, listed)
                if not form or form.lower() in seen or not self._allowed(each.key):
                    continue
                seen.add(form.lower())
                article, top = slot.article_for(form), top or each.score
                yield Suggestion(
                    each.term,
                    article + slot.cased(form),
                    slot.start(article),
                    span.end,
                    round(each.score / top, 4),
                    reading.pos,
                    each.relation,
                    self.term(reading),
                    tuple(each.labels),
                    article,
                )

    def meanings(self) -> Iterator[Meaning]:
        # An entry with no part of speech is read as each, and shown once.
        readings = {reading.sense: reading for reading in reversed(self.readings)}
        chosen = sorted(readings.values(), key=lambda reading: -reading.weight)
        ties = [(r, tie) for r in chosen for tie in r.sense.ties if tie.relation != "narrower"]
        terms: defaultdict[object, dict[str, Candidate]] = defaultdict(dict)
        for each in ranking.offers(ties, self._facts(ties)):
            if self._allowed(each.key):
                terms[each.reading.sense].setdefault(each.key, each)
        listed = {key for sense in readings if not sense.stray for key in terms[sense]}
        for reading in chosen:
            sense = reading.sense
            found = [c for c in terms[sense].values() if not (sense.stray and c.key in listed)]
            found.sort(key=lambda each: -each.score)
            if found or sense.note:
                synonyms = tuple(each.term for each in found if each.relation == "synonym")
                related = tuple(each.term for each in found if each.relation != "synonym")
                labels = tuple(sense.labels)
                yield Meaning(self.term(reading), sense.pos, synonyms, related, labels, sense.note)

    def _facts(self, ties: Sequence[tuple[Reading, Tie]]) -> ranking.Facts:
        wanted: defaultdict[str, set[str]] = defaultdict(set)
        for reading, tie in ties:
            wanted[reading.key].update(map(term_key, tie.terms))
        return ranking.Facts(
            reads.groups(self.db, (tie for _, tie in ties)),
            {key: self.links.among(key, others) for key, others in wanted.items()},
            self.offensive,
        )

    def _allowed(self, key: str) -> bool:
        return self.offensive or not is_taboo(key, self.passage.language)

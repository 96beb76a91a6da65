"""The term at a place in a text, and what could stand in its place."""

from collections.abc import Iterator
from typing import NamedTuple

from nearword.engine.writing import ranking
from nearword.engine.writing.grammar import FUNCTION_WORDS
from nearword.engine.writing.offence import is_taboo, offends
from nearword.engine.writing.passage import Base, Passage, Slot
from nearword.engine.writing.ranking import Candidate, Reading
from nearword.engine.writing.senses import Sense, detail_of
from nearword.engine.writing.tokens import REACH, Span
from nearword.models.entries import PARTS_OF_SPEECH, checked_choice
from nearword.models.errors import InputError, LimitError
from nearword.models.suggestions import Meaning, Suggestion, Word
from nearword.models.terms import loose_key, term_key
from nearword.store import suggest_reads as reads
from nearword.store.lexicon import Lexicon
from nearword.store.lookup import checked_k
from nearword.store.spelling import spell

MOST_SUGGESTIONS = 1_000
_GROUPS_PER_RESULT = 1.5  # How many related groups are read.
_LIKELY = 0.3  # The least probability at which a spelling is taken for the one meant.


class Place(NamedTuple):
    text: str
    offset: int
    end: int | None
    pos: str | None
    offensive: bool


class _Found(NamedTuple):
    span: Span
    readings: list[Reading]
    respelled: bool = False


def suggest(lexicon: Lexicon, place: Place, k: int) -> list[Suggestion]:
    k = checked_k(k, MOST_SUGGESTIONS)
    search = _Search(lexicon, place)
    for found in search.matches():
        if suggestions := search.suggestions(found, k):
            return suggestions
    return []


def word_at(lexicon: Lexicon, place: Place) -> Word | None:
    search = _Search(lexicon, place)
    sentence = search.passage.sentence
    for found in search.matches():
        readings, span = search.weighed(found), found.span
        (term,) = lexicon.db.column("SELECT term FROM nw_terms WHERE key = ?", readings[0].key)
        if term.lower() == readings[0].sense.term.lower() and not readings[0].sense.stray:
            term = readings[0].sense.term
        meanings = tuple(search.meanings(readings))
        return Word(sentence.surface(span), span.start, span.end, term, found.respelled, meanings)
    if not search.spans:
        return None
    span = search.spans[-1]
    if place.end is None and span.first == span.last:
        span = sentence.compound(span.first)
    typed = sentence.surface(span)
    return Word(typed, span.start, span.end) if any(map(str.isalpha, typed)) else None


class _Search:
    def __init__(self, lexicon: Lexicon, place: Place) -> None:
        _check(place)
        self.lexicon, self.db, self.place = lexicon, lexicon.db, place
        self.passage = passage = Passage(place.text, place.offset, lexicon.language())
        if place.end is None:
            self.spans = passage.spans()
        else:
            chosen = place.text[place.offset : place.end]
            start = place.end - len(chosen.lstrip())
            end = start + len(chosen.strip())
            self.spans = [passage.sentence.between(start, end)] if start < end else []
        self._senses: dict[str, list[Sense]] = {}
        self._links: dict[str, reads.np.ndarray] = {}

    def matches(self) -> Iterator[_Found]:
        """The spans that are terms, best first; failing any, the likely spelling of the word."""
        passage = self.passage
        keys = [passage.sentence.key(span) for span in self.spans]
        keys = [key.encode(errors="replace").decode() for key in keys]
        bases = [passage.bases(key) for key in keys]
        known = reads.known(self.db, {base.key for each in bases for base in each})
        is_term = False
        for span, key, guesses in zip(self.spans, keys, bases, strict=True):
            real = [
                base._replace(key=term)
                for base in guesses
                for term, kind, _ in known.get(base.key, ())
                if kind != "form"
            ]
            taken = {(base.key, base.pos) for base in real}
            real += [
                passage.listed(key, term, pos)
                for term, kind, pos in known.get(key, ())
                if kind == "form" and (term, pos or None) not in taken
            ]
            if not real and span == self.spans[-1]:
                sql = "SELECT key FROM nw_terms WHERE key = ?1 OR loose = ?1"
                real = list(map(Base, self.db.column(sql, loose_key(key))))
            is_term = is_term or (key in known and span == self.spans[-1])
            if readings := self._readings(span, real):
                is_term = True
                yield _Found(span, readings)
        if self.spans and not is_term and (found := self._respelled(self.spans[-1], keys[-1])):
            yield found

    def _readings(self, span: Span, bases: list[Base]) -> list[Reading]:
        # `put` comes both as itself and as all its forms, which take in the first.
        wider = {(base.key, base.pos) for base in bases if base.pos and "base" in base.forms}
        readings: list[Reading] = []
        plain = {base.key for base in bases if base == Base(base.key)}
        for base in dict.fromkeys(bases):
            if not base.forms and base.key in plain:
                continue
            if base.key not in self._senses:
                self._senses[base.key] = reads.senses(self.db, base.key)
            senses = self._senses[base.key]
            if plain and base.key not in plain and not any(sense.pos for sense in senses):
                if base.pos in ("adjective", "adverb"):
                    continue  # `corner` is no comparative of `corn`.
            if not self.place.offensive:
                senses = [sense for sense in senses if not sense.offensive]
            readings += (
                reading
                for reading in self.passage.readings(span, base, senses, self.place.pos)
                if base.pos or (base.key, reading.pos) not in wider
            )
        return readings

    def _respelled(self, span: Span, key: str) -> _Found | None:
        passage = self.passage
        if len(key) < 3 or not key.isalpha() or (passage.english and key in FUNCTION_WORDS):
            return None
        guesses = [Base(key)]
        if passage.english:
            guesses += [base for base in passage.bases(key)[1:] if len(base.key) > 3]
        best: tuple[float, list[Base]] = (_LIKELY, [])
        for guess in dict.fromkeys(base.key for base in guesses):
            for spelled in spell(self.lexicon, guess, 1):
                if spelled.score > best[0]:
                    meant = term_key(spelled.term)
                    best = spelled.score, [b._replace(key=meant) for b in guesses if b.key == guess]
        readings = self._readings(span, best[1])
        return _Found(span, readings, True) if readings else None

    def weighed(self, found: _Found) -> list[Reading]:
        own = {reading.key for reading in found.readings}
        context = self.passage.context(found.span) - own
        self._links = links = reads.links(self.db, own | context)
        evidence = dict.fromkeys(context, 1.0)
        for key in own:
            others = (cells for word, cells in links.items() if word not in own)
            evidence = reads.shared(self.db, links[key], others) | evidence
        for key in own:
            evidence.pop(key, None)
        return ranking.supported(found.readings, evidence)

    def _candidates(self, readings: list[Reading], groups: int) -> list[Candidate]:
        ties = ranking.strongest(readings, groups)
        usages = {
            key: reads.usages(
                self.db,
                self._links[key],
                {
                    term_key(term)
                    for reading, tie in ties
                    if reading.key == key
                    for term in tie.terms
                },
            )
            for key in {reading.key for reading in readings}
        }
        named = reads.groups(self.db, (tie for _, tie in ties))
        return ranking.ranked(ties, named, usages, self.place.offensive)

    def _allowed(self, key: str) -> bool:
        return self.place.offensive or not is_taboo(key, self.passage.language)

    def suggestions(self, found: _Found, k: int) -> list[Suggestion]:
        readings = self.weighed(found)
        first = readings[0]
        slot = Slot(self.passage, found.span, first.sense.term)
        candidates = self._candidates(readings, int(_GROUPS_PER_RESULT * max(k, 10)))
        for candidate in candidates:
            candidate.score *= slot.ease(candidate)
        candidates.sort(key=lambda each: (-each.score, each.key))
        if found.respelled:
            top = 2 * candidates[0].score if candidates else 1
            candidates.insert(
                0, Candidate(first.sense.term, first.key, first, "synonym", (), 0, top)
            )
        inflects = any(reading.forms != ("base",) for reading in readings)
        seen = {slot.key, *(reading.key for reading in readings if not found.respelled)}
        chosen: list[Suggestion] = []
        top = 0
        while candidates and len(chosen) < k:
            batch, candidates = candidates[: k + 2], candidates[k + 2 :]
            forms = reads.forms(self.db, [each.key for each in batch]) if inflects else {}
            for each in batch:
                reading = each.reading
                listed = forms.get((each.key, reading.pos or ""), ())
                word = slot.inflected(each.term, reading, listed)
                if not word or each.key in seen or word.lower() in seen:
                    continue
                if not self._allowed(each.key):
                    continue
                seen.add(word.lower())
                replacement, start = slot.filled(word)
                top = top or each.score
                relation = "spelling" if each.key == reading.key else each.relation
                score, end = round(each.score / top, 4), found.span.end
                chosen.append(
                    Suggestion(
                        each.term,
                        replacement,
                        start,
                        end,
                        score,
                        reading.pos,
                        relation,
                        (*each.labels,),
                    )
                )
                if len(chosen) == k:
                    break
        return chosen

    def meanings(self, readings: list[Reading]) -> Iterator[Meaning]:
        return iter(())


def _check(place: Place) -> None:
    text, offset, end, pos, _ = place
    if not isinstance(text, str):
        raise InputError(f"text is a string, not {type(text).__name__}.")
    if not isinstance(offset, int) or not 0 <= offset <= len(text):
        raise InputError(
            f"offset must be from 0 to the text's length, {len(text):,}, not {offset!r}."
        )
    if end is not None:
        if not isinstance(end, int) or not offset <= end <= len(text):
            raise InputError(
                f"end must be from offset to the text's length, {len(text):,}, not {end!r}."
            )
        if end - offset > REACH:
            raise LimitError(f"{end - offset:,} characters are selected; the limit is {REACH}.")
    if pos is not None:
        checked_choice(pos, PARTS_OF_SPEECH, "pos")

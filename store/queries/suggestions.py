"""The term at a place in a text, and what could stand in its place."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from math import exp

from nearword.engine.suggest.language_model import LanguageModel
from nearword.engine.suggest.slot import Reading, Slot, Wording
from nearword.engine.synonyms.senses import StatedSense
from nearword.models.checks import checked_k
from nearword.models.errors import InputError
from nearword.models.suggestions import Meaning, Suggestion, Word
from nearword.models.terms import loose_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.listing import complete_term
from nearword.store.queries.suggest_choice import Choice, Option
from nearword.store.queries.suggest_search import Place, Search
from nearword.store.queries.suggest_spelling import spellings
from nearword.store.queries.synonyms import Candidate, labels_shown

MOST_SUGGESTIONS = 1_000
_FORMS = 5  # The most bases that a word has.
_SEARCHED = 80  # Candidates past the k-th that are tried in the hope of more that are ready.


def suggest(
    lexicon: Lexicon, place: Place, k: int, model: LanguageModel | None
) -> list[Suggestion]:
    k = checked_k(k, MOST_SUGGESTIONS)
    search = Search(lexicon, place)
    if not (choices := choices_at(search)):
        return _questions(search)[:k]
    numbers = _Numbers(choices)
    only = None
    if place.sense is not None:
        choice, reading, sense = numbers.sense(place.sense)
        choices, only = [choice], (reading, sense)
    chosen = _chosen(choices, k, model, only)
    found, score = [], 1.0
    for option, wording in chosen:
        each = option.candidate
        # Scores fall, though a later round, or one that is not ready, may have had more.
        score = min(score, round(exp(min(option.score - chosen[0][0].score, 0)), 4))
        found.append(
            Suggestion(
                each.term,
                wording.lead + wording.word + wording.tail,
                wording.start,
                wording.end,
                score,
                option.reading.pos or each.pos,
                each.relation,
                option.reading.word.term,
                labels_shown(each.labels, each.offensive),
                wording.lead,
                option.ready,
                numbers.of(each.sense),
                each.offensive,
                wording.tail,
            )
        )
    return found


def word_at(lexicon: Lexicon, place: Place) -> Word | None:
    search = Search(lexicon, place)
    sentence = search.sentence
    if choices := choices_at(search):
        own, term = choices[0].slot.span, choices[0].readings[0].word.term
        return Word(sentence.surface(own), own.start, own.end, term, False, _meanings(choices))
    if not (span := search.word or next(iter(search.phrases[-1:]), None)):
        return None
    if questions := _questions(search):
        return Word(sentence.surface(span), span.start, span.end, questions[0].term, True)
    if place.end is None and span.first == span.last:
        span = sentence.compound(span.first)
    typed = sentence.surface(span)
    return Word(typed, span.start, span.end) if any(map(str.isalpha, typed)) else None


def complete(lexicon: Lexicon, place: Place, k: int) -> list[Suggestion]:
    k = checked_k(k, MOST_SUGGESTIONS)
    search = Search(lexicon, place)
    if not (span := search.sentence.begun()):
        return []
    slot = Slot(search.sentence, span, search.language)
    found = complete_term(lexicon, slot.typed, k + _FORMS, place.offensive)
    # `mice` is completed by `micelle`, and not by `mouse`.
    start = loose_key(slot.typed.lower())
    terms = [each.term for each in found if loose_key(each.term.lower()).startswith(start)][:k]
    return [
        Suggestion(term, slot.cased(term, term), span.start, span.end, 1 / rank, None, None)
        for rank, term in enumerate(terms, 1)
    ]


def choices_at(search: Search) -> list[Choice]:
    """What is clearly meant, and after it the phrases whose words may have met by chance."""
    choices = [Choice(search, found) for found in search.matches()]
    return sorted(choices, key=lambda choice: not choice.is_meant)


class _Numbers:
    """The senses' numbers. A rare reading's entries are read only if a number needs them."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        self._rest = ((each, *pair) for each in choices for pair in each.senses())
        self._numbers: dict[StatedSense, int] = {}

    def of(self, sense: StatedSense) -> int | None:
        while sense not in self._numbers and (following := next(self._rest, None)):
            self._numbers[following[2]] = len(self._numbers) + 1
        return self._numbers.get(sense)

    def sense(self, number: int) -> tuple[Choice, Reading, StatedSense]:
        senses = list(self._rest)
        self._numbers = {sense: at for at, (_, _, sense) in enumerate(senses, 1)}
        if number > len(senses):
            raise InputError(f"There is no sense {number}: the word has {len(senses)} here.")
        return senses[number - 1]


def _chosen(
    choices: Sequence[Choice],
    k: int,
    model: LanguageModel | None,
    only: tuple[Reading, StatedSense] | None,
) -> list[tuple[Option, Wording]]:
    """The best k, each wording once, and those that are ready first."""
    ready: dict[str, tuple[Option, Wording]] = {}
    unready: dict[str, tuple[Option, Wording]] = {}
    for choice in choices:
        if ready and choice.is_meant and not only:
            continue  # A word of a phrase that is meant is not replaced alone.
        typed = choice.slot.typed.lower()
        for option in islice(choice.options(None if ready else model, only), k + _SEARCHED):
            wording = option.wording
            if wording and (text := wording.word.lower() + wording.tail) != typed:
                (ready if option.ready else unready).setdefault(text, (option, wording))
            if len(ready) == k:
                return list(ready.values())
    return [*ready.values(), *(each for text, each in unready.items() if text not in ready)][:k]


def _meanings(choices: Sequence[Choice]) -> tuple[Meaning, ...]:
    terms: defaultdict[StatedSense, dict[str, Candidate]] = defaultdict(dict)
    meanings, read = [], set()
    senses = ((choice, *pair) for choice in choices for pair in choice.senses())
    for number, (choice, reading, sense) in enumerate(senses, 1):
        if reading not in read:
            read.add(reading)
            for each in choice.weighed(reading).candidates():
                terms[each.sense].setdefault(each.term, each)
        if (found := terms[sense].values()) or sense.definition:
            meanings.append(
                Meaning(
                    reading.word.term,
                    sense.pos,
                    tuple(each.term for each in found if each.relation == "synonym"),
                    tuple(each.term for each in found if each.relation != "synonym"),
                    labels_shown(sense.labels, sense.offensive),
                    sense.definition,
                    number,
                    sense.name,
                )
            )
    return tuple(meanings)


def _questions(search: Search) -> list[Suggestion]:
    """The likely spellings of a word that is no term."""
    if not search.word or search.is_known:
        return []
    slot, found = search.slot(search.word), []
    search.read_paradigms([slot.typed.lower(), *slot.guesses()])
    for rank, (word, term) in enumerate(spellings(search.lexicon, slot, search.place.offensive), 1):
        text, start, end, lead, *_ = slot.corrected(word)
        found.append(
            Suggestion(term, lead + text, start, end, 1 / rank, None, "spelling", article=lead)
        )
    return found

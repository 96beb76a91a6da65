"""What a word that is no term may have been meant to be. Most such words are names, or new."""

from collections.abc import Callable
from functools import partial

from rapidfuzz.distance import OSA

from nearword.engine.english import inflection
from nearword.engine.english.grammar import FUNCTION_WORDS
from nearword.engine.lookup.languages import lemma_table
from nearword.engine.suggest.english import EnglishPlace
from nearword.engine.suggest.slot import Slot
from nearword.models.offence import is_taboo
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import candidates
from nearword.store.queries.spelling import spell

_SHORTEST = 4  # Letters. Every shorter word is one slip from several others.
_LONG = 7  # From so many letters on, a word may have two slips.
_LIKELY = 0.15  # The least probability at which a spelling is asked about.
_MOST = 3


def spellings(lexicon: Lexicon, slot: Slot, offensive: bool) -> list[tuple[str, str]]:
    """The likeliest first, each in the word's own form and as a term: `houses` and `house`."""
    key = slot.typed.lower()
    if len(key) < _SHORTEST or not key.isalpha() or slot.is_name() or _is_word(slot, key):
        return []
    found = {each.term: each for each in spell(lexicon, key, _MOST)}
    for base, ending in _bases(slot, key):
        for each in spell(lexicon, base, 1):
            form = ending(each.term)
            if form and candidates(lexicon, [form], slot.language)[0]:
                found.setdefault(form, each)
    slips = {
        word: OSA.distance(key, word.lower())
        for word, each in found.items()
        if each.score >= _LIKELY
        and word.islower() != (slot.language == "de" and slot.typed.istitle())
        if not key.endswith(word) or len(key) - len(word) < 2  # `onboarding` has a prefix.
        if offensive or not is_taboo(word.lower(), slot.language)
    }
    allowed = 1 if len(key) < _LONG or _is_compound(lexicon, slot, key) else 2
    fewest = min([allowed, *slips.values()])
    return [(word, found[word].term) for word, count in slips.items() if count == fewest][:_MOST]


def _bases(slot: Slot, key: str) -> list[tuple[str, Callable[[str], str | None]]]:
    """A dictionary spells base forms only. Each comes with the way back to the word's form."""
    if isinstance(slot, EnglishPlace):
        return [
            (base, partial(inflection.inflect, forms=forms[:1], british=slot.grammar.british))
            for base, _, forms in inflection.analyses(key)
            if len(base) >= _SHORTEST
        ]
    table = lemma_table(slot.language)
    return [(key[:-1], lambda term: term + key[-1] if term + key[-1] in table else None)]


def _is_word(slot: Slot, key: str) -> bool:
    """Whether the language has it, though the thesaurus hasn't."""
    if isinstance(slot, EnglishPlace):
        return key in FUNCTION_WORDS or key in slot.grammar.tagger.vocabulary.classes
    table = lemma_table(slot.language)
    known = (each for base in (key, *slot.guesses()) for each in slot.paradigms.get(base, ()))
    return key in table or key.capitalize() in table or any(each.tags_of(key) for each in known)


def _is_compound(lexicon: Lexicon, slot: Slot, key: str) -> bool:
    """New words are mostly made of two old ones: `datasets`."""
    halves = [half for cut in range(3, len(key) - 2) for half in (key[:cut], key[cut:])]
    found = candidates(lexicon, halves, slot.language)
    return any(first and second for first, second in zip(found[::2], found[1::2], strict=True))

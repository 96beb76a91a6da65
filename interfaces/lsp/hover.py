"""A word's senses and opposites, as a card."""

from collections.abc import Iterator, Sequence

from nearword.interfaces.lsp.documents import Markup
from nearword.interfaces.lsp.markup import escaped
from nearword.models.errors import LimitError
from nearword.models.suggestions import Meaning, Word
from nearword.store.store import Store

SENSES, TERMS = 8, 8  # The most that are shown.
_LUMPED = 15  # So many synonyms in a term's only sense are taken to mix several.
_NOTE = 160  # Characters.


def card(store: Store, word: Word, term: str, markup: Markup) -> str:
    def plain(text: str) -> str:
        return escaped(text, markup)

    def marked(text: str, mark: str) -> str:
        return f"{mark}{plain(text)}{mark}" if markup == "markdown" else plain(text)

    def terms(words: Sequence[str]) -> str:
        return ", ".join(map(plain, words[:TERMS])) + ", …" * (len(words) > TERMS)

    meanings = list(_divided(store, word.meanings))
    lines = []
    for number, meaning in enumerate(meanings[:SENSES], 1):
        tags = [*(meaning.pos or "").split(","), *map(str.strip, meaning.labels)]
        parts = [marked(", ".join(filter(None, tags)), "*")] if any(tags) else []
        if meaning.term.lower() != term.lower():
            parts.append(marked(meaning.term, "**"))
        parts.append(terms(meaning.synonyms))
        if meaning.related and len(meaning.synonyms) < TERMS // 2:
            parts.append(f"(near: {terms(meaning.related[: TERMS // 2])})")
        if note := meaning.note:
            parts.append("— " + plain(note[:_NOTE]) + "…" * (len(note) > _NOTE))
        lines.append(f"{number}. {' '.join(filter(None, parts))}")
    if word.respelled:
        return f"Did you mean {marked(term, '**')}?"
    blocks = [marked(term, "**"), "\n".join(lines)]
    if len(meanings) > SENSES:
        blocks.append(f"Senses not shown: {len(meanings) - SENSES}")
    if opposites := [each.term for each in store.opposites(term) if each.relation == "antonym"]:
        blocks.append(f"Opposites: {terms(opposites)}")
    return "\n\n".join(filter(None, blocks))


def _divided(store: Store, meanings: Sequence[Meaning]) -> Iterator[Meaning]:
    """Where a thesaurus has all of a word's senses on one line, the store's clusters part them."""
    for meaning in meanings:
        others = sum(len(each.synonyms) for each in meanings if each.term == meaning.term)
        if len(meaning.synonyms) <= max(_LUMPED, others * 0.6):
            yield meaning
            continue
        try:
            senses = store.senses(meaning.term)
        except LimitError:
            yield meaning
            continue
        for sense in senses:
            if synonyms := tuple(each for each in meaning.synonyms if each in sense.terms):
                yield Meaning(meaning.term, meaning.pos, synonyms, (), meaning.labels, None)

"""What the headings of a table mean, and whether a row is made of headings."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

# Each role with its headings. Those after the bar are everyday words as well, which make a
# header only in the company of others.
_HEADINGS = {
    "term": "word, term, headword, head word, lemma, preferred term, canonical, canonical name, "
    "canonical term, canonical form, preferred name, preflabel, main term, base word, root word "
    "| words, terms, entry, keyword, phrase, name, preferred, mot, terme, wort, begriff, palabra, "
    "término, parola, palavra, woord, слово",
    "synonym": "synonym, synonyms, synonyme, synonymes, sinónimo, sinónimos, sinonimo, sinonimos, "
    "sinônimos, sinonimi, synoniemen, синоним, синонимы, 同义词, altlabel, aliases, aka "
    "| alternative, alternatives, alias, variant, variants, variations",
    "one-way": " | one way",
    "antonym": "antonym, antonyms, antonyme, antonymes | opposite, opposites",
    "related": "related terms, related words | related, related term",
    "broader": "broader term, broader terms | broader, hypernym, hypernyms",
    "narrower": "narrower term, narrower terms | narrower, hyponym, hyponyms",
    "similar": "similar terms | similar",
    "see_also": "see also | ",
    "pos": "pos, part of speech, word class | ",
    "note": "note, notes | gloss, definition, comment, comments, description, remark, remarks",
    "labels": " | label, labels, tags",
    "id": "id, group id, synset, synset id, concept id, cluster id, set id | cluster",
    "relation": "relation | relationship",
    "skip": " | skip, ignore, ref, #, no., category, categories",
}
ROLES = tuple(_HEADINGS)
FACTS = ("pos", "note", "labels", "id", "relation", "skip")  # The roles that hold no terms.
_ROLE_OF = {
    name: role for role, names in _HEADINGS.items() for name in re.split(r", | \| ", names) if name
}
_TELLING = {name for names in _HEADINGS.values() for name in names.split(" | ")[0].split(", ")}
_TELLING.remove("")

# Words of headings whose role we can't tell. One of the first kind is enough to raise a doubt.
_RARE_IN_TERMS = re.compile(
    r"s[iy]n[oóô]n[iy]|antonym|alias|canonic|normali[sz]ed|preferred|replacement|substitut"
    r"|misspel|abbreviation|acronym|keyword|headword|suchbegriff|suchwort|^unnamed|\bid$|\bterms$"
    r"|^(?:col|column|field|spalte|colonne)(?: \w)?$"
)
_COMMON = frozenset(
    """a b c abbr abbrev after alt alternate alternative american bad base before british
    category chinese class code common concept correct corrected correction de dest destination
    dutch en english entity entry equivalent es expanded expansion expression first for form formal
    fr french from full gb german good group head in incorrect informal input item italian japanese
    key label language left list long main map mapped mapping maps match meaning name new normal
    of official old orig original other out output pattern phrase polish portuguese primary
    product query raw related replace result right root russian scientific search second secondary
    short similar simple slang source spanish spelling src standard string suggestion syn tag target
    term text tgt title to token translation type typo uk us use used value variant variation with
    word wrong x y alt neu quelle ziel ersetzung ersatz deutsch englisch nom français anglais
    remplacement nombre origen destino nome""".split()  # noqa: SIM905
)


@lru_cache(1 << 12)
def plain(heading: str) -> str:
    """A heading without its case, punctuation and number: `Synonym_2` is `synonym`."""
    text = re.sub(r"(?<=[a-z])(?=I[dD]$|[A-Z][a-z]{3})", " ", heading[:200].strip()).lower()
    text = " ".join(re.sub(r"[_-]|\(s\)|[:*,;]$", " ", text).split())
    text = re.sub(r"(?<=[^\W\d]) ?#?\d{1,4}$|(?<=^word|^term) [a-z]$", "", text)
    return text.replace("pref label", "preflabel").replace("alt label", "altlabel")


def role_of(heading: str) -> str | None:
    """What the column under a heading holds. `Item Synonyms` is `synonym`."""
    name = plain(heading)
    last = name.rpartition(" ")[2]
    return _ROLE_OF.get(name) or (
        _ROLE_OF[last] if last in _TELLING and _ROLE_OF[last] in ("synonym", "antonym") else None
    )


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is surely a header, though perhaps with headings that we don't know."""
    filled = [cell for cell in cells if cell.strip()]
    names, roles = list(map(plain, filled)), list(filter(None, map(role_of, filled)))
    if len(roles) < 2 or _TELLING.isdisjoint(names):
        return False
    return len(set(roles)) > 1 or len(set(names)) == 1  # `word, term` may be two synonyms.


def sounds_like_header(cells: Sequence[str]) -> bool:
    """Whether a row's own words are those of headings, as in `from,to`."""
    names = [plain(cell) for cell in cells if cell]
    if any(name in _TELLING or _RARE_IN_TERMS.search(name) for name in names):
        return True
    if len(names) < 2 or all(len(name) == 1 for name in names):
        return False
    words = {word.removesuffix("s") or word for name in names for word in name.split()}
    numbered = len(set(names)) < len({cell.lower() for cell in cells if cell}) - 1
    return numbered or all(w in _COMMON or f"{w}s" in _COMMON or w in _ROLE_OF for w in words)


def may_be_header(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first of these rows has a header's words, or stands out from the others."""
    first = [cell for cell in rows[0] if cell]
    rest = [cell for row in rows[1:] for cell in row if cell]
    if sounds_like_header(first) or first == [str(n) for n in range(max(2, len(first)))]:
        return True
    if not rest:
        return False

    def stands_out(pattern: str, how_many: int) -> bool:
        has = re.compile(pattern).search
        own, others = (sum(1 for cell in cells if has(cell)) for cells in (first, rest))
        return own >= how_many and others * 10 < len(rest)

    leaders = [row[0].casefold() for row in rows]
    return (
        (stands_out(r"^[A-ZÀ-ÞА-Я][^A-Z]", len(first)) and any(cell.islower() for cell in rest))
        or stands_out(r"[a-z]_[a-z\d]|^[a-z]{3,}[A-Z][a-z]", 1)  # As programmers name columns.
        or (len(rows) > 5 and stands_out(r"^[A-Za-z ]+$", len(first)))
        or (len(rows) > 8 and leaders[0] > leaders[1] and _is_sorted(leaders[1:]))
    )


def _is_sorted(texts: Sequence[str]) -> bool:
    return len(set(texts)) > 5 and all(a <= b for a, b in pairwise(texts))

"""From entries and suppressions to terms and their pairs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count, pairwise

import numpy as np

from nearword.engine.lookup.languages import language_code
from nearword.engine.ragged import NO_INTS, Ints, Mask, firsts
from nearword.engine.space.profiles import Cells
from nearword.engine.update.capitals import Capitals
from nearword.engine.update.claims import barred_by
from nearword.engine.update.pairs import Mentions, extract_pairs
from nearword.engine.update.reader import StoredTerm
from nearword.models.entries import KINDS, Entry, Suppression
from nearword.models.offence import is_taboo, offends
from nearword.models.parts import ALL_SENSES_OFFEND, ANY_POS, SOME_SENSES_OFFEND, pos_bits
from nearword.models.terms import keys_of, term_key

_GROUP, _LIST, _RULE, _, _, _ASSOCIATION, _ = range(len(KINDS))
_CODE_OF_KIND = {kind: code for code, kind in enumerate(KINDS)}


@dataclass(slots=True)
class Graph:
    """What the entries say of some terms. Lists run along `keys`, and pairs index into it."""

    keys: list[str]  # As first mentioned, so that linked terms get close ids and share pages.
    identities: list[str]  # The key, or the exact spelling of a term that isn't its usual one.
    spellings: list[str]
    parts: Ints  # Parts of speech, as `pos_bits`, and whether senses are labelled as offensive.
    senses: list[int]  # How many groups, lists and rules hold the term.
    frequencies: list[int]
    aliases: set[tuple[int, str, str, str]]  # Term, key, `form` or `hidden`, part of speech.
    a: Ints  # Links, antonym pairs and associations, each in both directions.
    b: Ints
    stated: Cells  # What the entries say that b is to a: relation, direction and strength.

    def marks(self, keys: Collection[str]) -> Mask:
        """Which terms have one of the keys."""
        return np.fromiter(map(keys.__contains__, self.keys), bool, len(self.keys))

    def terms_only(self, kept: Mask) -> "Graph":
        """Some of the terms, and no pairs."""
        flags, places = kept.tolist(), (kept.cumsum() - 1).tolist()
        return Graph(
            [*compress(self.keys, flags)],
            [*compress(self.identities, flags)],
            [*compress(self.spellings, flags)],
            self.parts[kept],
            [*compress(self.senses, flags)],
            [*compress(self.frequencies, flags)],
            {
                (places[term], key, kind, pos)
                for term, key, kind, pos in self.aliases
                if flags[term]
            },
            NO_INTS,
            NO_INTS,
            self.stated[:0].copy(),
        )


def extract_graph(
    entries: Sequence[Entry],
    suppressions: Collection[Suppression],
    keys: Collection[str],
    *,
    language: str | None = None,
    usage: bool = True,
    limited: bool = True,
    settled: Collection[StoredTerm] = (),
) -> Graph:
    """The terms of those `keys` that exist, and the pairs among them.

    `entries` are corrected ones, oldest first, and include all that `Draft.holding` gives for the
    keys. Without `usage`, strengths and associations count for nothing. The keys of the `settled`
    terms have just those, so they need only the entries of the pairs that are of interest.
    """
    entries = sorted(entries, key=lambda entry: entry.kind == "association")
    number: defaultdict[str, int] = defaultdict(count().__next__)  # Each spelling's, as it comes.
    texts = chain.from_iterable([entry.terms + entry.targets for entry in entries])
    numbers = np.fromiter(map(number.__getitem__, texts), np.int64)
    spellings = list(compress(number, map(keys.__contains__, keys_of(number))))
    removals = [name for kind, name, _ in suppressions if kind == "term"]
    capitals = _capitals(entries, spellings, removals, settled)
    if gone := set(map(capitals.removed, removals)):
        spellings = [text for text in spellings if capitals.identity(text) not in gone]
    identities = capitals.identities(spellings)
    index = {identity: place for place, identity in enumerate(dict.fromkeys(identities))}
    term_of = np.fromiter(map(index.__getitem__, identities), np.int64)

    places = np.full(len(number), -1)
    places[np.fromiter(map(number.__getitem__, spellings), np.int64)] = np.arange(len(spellings))
    spelled = places[numbers]
    sizes = [size for entry in entries for size in (len(entry.terms), len(entry.targets))]
    kept = spelled >= 0
    sides, spelled = np.arange(len(sizes)).repeat(sizes)[kept], spelled[kept]
    mentions = Mentions(term_of[spelled], sides, kept)
    del number, numbers, identities

    owners, targets = sides >> 1, sides & 1 == 1
    kinds = np.array([_CODE_OF_KIND[entry.kind] for entry in entries], np.int8)[owners]
    loose = kinds == _ASSOCIATION
    # Some formats force headwords into lower case, so those don't vote on the spelling.
    joining = np.array([bool(entry.joins) for entry in entries], bool)[owners]
    voting = ~loose & (targets | joining | (kinds == _GROUP))
    winners = _spelled(spellings, capitals, term_of, spelled[voting], spelled[~(loose & targets)])

    senses = np.bincount(mentions.terms[kinds <= _RULE], minlength=len(index))
    frequencies, aliases, offensive = _details(entries, capitals, index)
    parts = _parts(entries, mentions, ~loose, (kinds == _LIST) & targets, len(index))
    for term, marked in offensive.items():
        parts[term] |= SOME_SENSES_OFFEND | ALL_SENSES_OFFEND * (marked >= senses[term])
    own_keys = keys_of(index)
    parts[taboo_among(own_keys, language)] |= SOME_SENSES_OFFEND | ALL_SENSES_OFFEND
    barred = (each for s in suppressions for each in barred_by(s, capitals.identity))
    return Graph(
        own_keys,
        list(index),
        winners,
        parts,
        senses.tolist(),
        frequencies,
        aliases,
        *extract_pairs(entries, mentions, barred, index, usage=usage, limited=limited),
    )


def taboo_among(keys: Sequence[str], language: str | None) -> list[int]:
    """The places of the keys that are offensive whatever their labels say."""
    code = language_code(language)
    return [place for place, key in enumerate(keys) if is_taboo(key, code)]


def _capitals(
    entries: Sequence[Entry],
    spellings: list[str],
    removals: list[str],
    settled: Collection[StoredTerm],
) -> Capitals:
    """Only a key that has several spellings, or was removed, can have anything to tell apart."""
    keys = keys_of(spellings)
    ordered = sorted(keys) if len(set(keys)) < len(keys) else []
    doubtful = {key for key, following in pairwise(ordered) if key == following}
    doubtful.update(map(term_key, removals))
    doubtful.difference_update(term.key for term in settled)
    return Capitals(
        entries if doubtful else (), doubtful, (t.variant for t in settled if t.variant)
    )


def _spelled(
    spellings: list[str], capitals: Capitals, term_of: Ints, votes: Ints, mentions: Ints
) -> list[str]:
    """Each term's spelling: a dictionary's, then the most voted for, then the first mentioned."""
    if not len(term_of) or len(term_of) == term_of.max() + 1:
        return spellings
    first = np.full(len(spellings), len(mentions))
    first[mentions[::-1]] = np.arange(len(mentions))[::-1]
    foreign = ~np.fromiter(map(capitals.is_held, spellings), bool)
    ranked = np.lexsort((first, -np.bincount(votes, minlength=len(spellings)), foreign, term_of))
    return [spellings[winner] for winner in ranked[firsts(term_of[ranked])].tolist()]


def _parts(
    entries: Sequence[Entry], mentions: Mentions, telling: Mask, items: Mask, size: int
) -> Ints:
    """A headword that is both noun and verb says little of each item: that counts last."""
    bits = np.array([pos_bits(entry.pos) for entry in entries], np.int64)
    bits, items = bits[mentions.sides[telling] >> 1], items[telling]
    vague = items & (bits & (bits - 1) != 0) & (bits != ANY_POS)
    sure, likely = np.zeros((2, size), np.int64)
    np.bitwise_or.at(sure, mentions.terms[telling], bits * ~vague)
    np.bitwise_or.at(likely, mentions.terms[telling], bits)
    return np.where(sure, sure, np.where(likely, likely, ANY_POS))


def _details(
    entries: Sequence[Entry], capitals: Capitals, index: dict[str, int]
) -> tuple[list[int], set[tuple[int, str, str, str]], dict[int, int]]:
    """Frequencies, aliases, and for some terms how many senses are labelled as offensive."""
    frequencies = [0] * len(index)
    aliases = set()
    offensive: dict[int, int] = {}
    for entry in entries:
        marked = list(entry.terms + entry.targets) if entry.labels and offends(entry.labels) else []
        for detail in entry.details:
            if (term := index.get(capitals.identity(detail.term))) is None:
                continue
            frequencies[term] += detail.frequency or 0
            for form in detail.forms:
                aliases.add((term, term_key(form), "form", entry.pos or ""))
            for label in detail.hidden:
                aliases.add((term, term_key(label), "hidden", ""))
            if detail.labels and offends(detail.labels):
                marked.append(detail.term)
        if marked and entry.family == "synonym":
            for identity in index.keys() & map(capitals.identity, marked):
                offensive[index[identity]] = offensive.get(index[identity], 0) + 1
    return frequencies, aliases, offensive

"""The whole dictionary at once, for those who write it to a file."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, product
from typing import Any

import orjson

from nearword.engine.update.corrections import Corrections
from nearword.engine.update.draft import Draft
from nearword.engine.update.purging import forget_removed
from nearword.engine.update.removals import apply_corrections
from nearword.models.entries import Entry, Suppression
from nearword.models.records import from_record, to_record
from nearword.models.terms import keys_of, term_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import entries, exports


def standing_entries(lexicon: Lexicon) -> list[Entry]:
    """The links that the dictionary states after all corrections: no removed term or pair."""
    return [from_record(record, source, id) for id, source, record in standing_records(lexicon)]


def standing_records(lexicon: Lexicon) -> Iterator[tuple[int, str | None, dict[str, Any]]]:
    """`standing_entries` one by one, each as its id, its source and its record."""
    remains = _remains(lexicon)
    for id, source, body in exports.linking_bodies(lexicon.db):
        if id in remains:
            yield from ((id, source, to_record(part)) for part in remains[id])
        else:
            yield id, source, orjson.loads(body)


def entries_and_corrections(lexicon: Lexicon) -> tuple[list[Entry], list[Suppression]]:
    """All that makes an equal store. Removed terms are in it only as digests."""
    draft = Draft(lexicon)
    forget_removed(draft)
    found: dict[int, Entry | None] = {e.id: e for e in entries.all_corrected(lexicon.db)}
    found |= {id: now.corrected for id, _, now in draft.changed_entries()}
    return _in_order([entry for entry in found.values() if entry]), draft.corrections.listed()


def _remains(lexicon: Lexicon) -> dict[int, list[Entry]]:
    """What is left of each entry that a removal or an antonym may touch, by its id."""
    removals = Corrections(lexicon).on().values()
    ids, keys = _disputed(lexicon, removals)
    for entry in exports.linking_entries(lexicon.db, ids):
        keys.update(key for key, count in Counter(entry.keys).items() if count > 1)
    # It takes all the entries of a key to tell which of its spellings are one term.
    around = set(chain.from_iterable(lexicon.entry_ids("mentions", keys).values()))
    remains: dict[int, list[Entry]] = {id: [] for id in ids}
    for part in apply_corrections(exports.linking_entries(lexicon.db, around), removals):
        if part.id in remains:
            remains[part.id].append(part)
    return remains


def _disputed(lexicon: Lexicon, removals: Collection[Suppression]) -> tuple[set[int], set[str]]:
    """The entries that hold a removed term or pair, or link two antonyms; and the keys at issue."""
    antonyms = exports.antonyms(lexicon.db)
    opposed = {pair for sides in antonyms.values() for pair in product(*map(keys_of, sides))}
    removed = {(term_key(a), term_key(b or a)) for _, a, b in removals}
    mentions = lexicon.entry_ids("mentions", set(chain(*opposed, *removed)))
    ids: set[int] = set()
    keys: set[str] = set()
    for a, b in opposed | removed:
        shared = set(mentions.get(a, ())).intersection(mentions.get(b, ()))
        if (a, b) not in removed:
            shared = shared.difference(antonyms)
        if shared:
            ids |= shared
            keys |= {a, b}
    return ids, keys


def _in_order(found: list[Entry]) -> list[Entry]:
    """The user's version of a source's entry stands in that one's place."""
    return sorted(found, key=lambda entry: abs(entry.id)) if found and found[0].id < 0 else found

"""The user's data with some changes pending: what every edit, import and undo works on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, filterfalse
from typing import get_args

import numpy as np
import orjson

from nearword.engine.ragged import runs
from nearword.engine.update.corrections import RENAMES, Corrections, keys_named
from nearword.engine.update.reader import Index, Reader, Versions
from nearword.models.entries import PAIR_KINDS, Entry, Suppression
from nearword.models.records import body_of, from_record
from nearword.models.terms import term_key

INDEXES: tuple[Index, ...] = get_args(Index)
NO_ENTRY = Versions(None, None)


def filed_under(entry: Entry) -> tuple[tuple[Index, set[str]], ...]:
    keys = entry.keys
    if entry.kind == "association":
        heads = len(entry.terms)
        return ("mentions", {*keys[:heads]}), ("listings", {*keys[heads:]})
    return (("paradigms" if entry.kind == "paradigm" else "mentions", {*keys}),)


class Draft:
    """Reads see the stored data with the pending changes on top. It never writes.

    It takes entries as their sources give them, and hands them out corrected.
    """

    def __init__(self, reader: Reader) -> None:
        self.reader, self.corrections = reader, Corrections(reader)
        self.changes = 0  # Counts up, so that a caller can tell whether its edit did anything.
        self.bodies: dict[int, str] = {}  # Of new entries as given, which take time to write again.
        # The pending entries. A pair for each would make work for the garbage collector.
        self._given: dict[int, Entry | None] = {}
        self._pending: dict[int, Entry | None] = {}  # Corrected.
        self._stored: dict[int, Versions] = {}
        # The ids that each key gains, and the stored ones that it loses.
        self._filed: dict[Index, defaultdict[str, list[int]]] = {
            index: defaultdict(list) for index in INDEXES
        }
        self._unfiled: dict[Index, defaultdict[str, set[int]]] = {
            index: defaultdict(set) for index in INDEXES
        }
        self._touched: set[str] = set()  # Other keys whose terms have to be derived again.
        self._renamed: set[str] = set()  # Keys that a rename has come to or gone from.
        self._stale: set[str] = set()  # Keys whose entries have to be corrected anew.
        self._stale_removals = False  # Whether the removed entries have to be too.
        self._next_id = 0

    def __bool__(self) -> bool:
        return bool(self._pending or self.corrections.pending or self._touched)

    def versions(self, id: int) -> Versions:
        self._refresh()
        if id in self._pending:
            return Versions(self._given[id], self._pending[id])
        self.load([id])
        return self._stored[id]

    def load(self, ids: Iterable[int]) -> None:
        """Read stored entries in one go, ahead of many calls that need them."""
        stored = filterfalse(self._pending.__contains__, ids)
        if wanted := list(filterfalse(self._stored.__contains__, stored)):
            self._stored |= dict.fromkeys(wanted, NO_ENTRY) | self.reader.entries(wanted)

    def mentioning(self, keys: Collection[str], at_least: int = 1) -> list[Entry]:
        """The entries that hold so many of the keys, oldest first. Associations go by headword."""
        held = chain(*self.entry_ids("mentions", keys).values())
        ids, counts = runs(np.sort(np.fromiter(held, np.int64)))
        return self._corrected(ids[counts >= at_least].tolist())

    def holding(self, keys: Collection[str], hubs: Collection[str] = ()) -> list[Entry]:
        """The entries that decide the keys' terms and the pairs among them, oldest first.

        `hubs` are some of the keys, whose other pairs are wanted too.
        """
        mentions = self.entry_ids("mentions", keys)
        unmentioned = [key for key, ids in mentions.items() if not ids]
        listed = self.entry_ids("listings", {*unmentioned, *hubs})
        needed = (ids if key in hubs else [min(ids)] for key, ids in listed.items() if ids)
        return self._corrected(sorted(set(chain(*needed, *mentions.values()))))

    def naming(self, keys: Collection[str]) -> list[Entry]:
        """All the entries that hold one of the keys, with every list of associations that does."""
        found = (self.entry_ids(index, keys).values() for index in ("mentions", "listings"))
        return self._corrected(sorted(set(chain.from_iterable(chain(*found)))))

    def partners(self, keys: Collection[str]) -> set[str]:
        """The keys that an entry pairs with one of these."""
        partners: set[str] = set()
        for entry in self.naming(keys):
            held = entry.keys
            heads = held[: len(entry.terms)]
            partners.update(held if any(key in keys for key in heads) else heads)
        return partners

    def entry_ids(self, index: Index, keys: Collection[str]) -> dict[str, list[int]]:
        self._refresh()
        gained, lost = self._filed[index], self._unfiled[index]
        found = {key: gained.get(key, []) for key in keys}
        for key, ids in self.reader.entry_ids(index, keys).items() if keys else ():
            kept = [*filterfalse(lost[key].__contains__, ids)] if key in lost else ids
            found[key] = kept + found[key]
        return found

    def next_id(self) -> int:
        return self._next_id or self.reader.next_entry_id()

    def add(self, entry: Entry, source: str | None) -> None:
        """Add an entry under a new id. It must be fresh: the draft fills in its source and id."""
        self.add_all([(body_of(entry), entry)], source)

    def add_all(self, entries: Iterable[tuple[str, Entry]], source: str | None) -> None:
        """As `add`, for entries that come with their bodies."""
        id, correct = self.next_id(), self.corrections.applied_to
        plain = self.corrections.are_none()
        for body, entry in entries:
            entry.source, entry.id = source, id
            self.bodies[id] = body
            corrected = entry if plain else correct(entry)
            self._given[id], self._pending[id] = entry, corrected
            for index, keys in filed_under(corrected) if corrected else ():
                filed = self._filed[index]
                for key in keys:
                    filed[key].append(id)
            id += 1
            self.changes += 1
        self._next_id = id

    def put(self, id: int, given: Entry | None) -> None:
        """Replace the entry with this id, or delete it."""
        if given != self.versions(id).given:
            self.bodies.pop(id, None)
            self._replace(id, given)
            self.changes += 1

    def suppress(self, stored: Suppression, on: bool = True) -> None:
        """Make a correction stand, or lift it. It has the stored names: see `Corrections`."""
        kind, name, _ = stored
        moves_entries = kind in RENAMES or kind == "entry"
        before = self.corrections.renamed(name, cased=False) if moves_entries else ""
        if not self.corrections.put(stored, on):
            return
        self.changes += 1
        if moves_entries:
            after = self.corrections.renamed(name, cased=False)
            keys = {keys_named(stored)[0], term_key(before), term_key(after)}
            self._stale |= keys
            self._stale_removals |= kind == "entry" and not on
            if kind in RENAMES:
                self._renamed |= keys | {term_key(stored.b)}

    def restore(self, kind: str, subject: str, earlier: str | None) -> None:
        """Put back what a row of the journal recorded, of an `entry` or a `suppression`."""
        if kind == "suppression":
            self.suppress(Suppression(*orjson.loads(subject)), earlier is not None)
        elif earlier is None:
            self.put(int(subject), None)
        else:
            source, record = orjson.loads(earlier)
            self.put(int(subject), from_record(record, source, int(subject)))

    def touch(self, keys: Iterable[str]) -> None:
        """Have these keys' terms derived again, though none of their entries changed."""
        self._touched.update(keys)

    def reach(self) -> tuple[set[str], set[str]]:
        """The keys whose terms and mutual pairs may change, and those of them that are hubs.

        Any pair of a hub may change, though the term at its far end stays as it is.
        """
        within = self._touched.union(self.changed_keys("mentions"), self.changed_keys("listings"))
        # Whatever may rename a term, remove it or bring it back reaches all its pairs.
        hubs = self._renamed | self.with_removals(within)
        for stored in self.corrections.pending:
            if stored.kind == "term":
                hubs.add(keys_named(self.corrections.today(stored))[0])
            elif stored.kind in PAIR_KINDS:
                within.update(keys_named(self.corrections.today(stored)))
        within |= hubs
        return within, hubs

    def with_removals(self, keys: Collection[str]) -> set[str]:
        """Those of the keys that have a removed term."""
        removals = self.corrections.on(keys).values()
        return {term_key(name) for kind, name, _ in removals if kind == "term"}

    def changed_entries(self) -> Iterator[tuple[int, Versions, Versions]]:
        """Each entry that differs from the stored one: its id, as stored, and as it is now."""
        self._refresh()
        for id, corrected in self._pending.items():
            versions = Versions(self._given[id], corrected)
            if versions != (stored := self._stored.get(id, NO_ENTRY)):
                yield id, stored, versions

    def changed_keys(self, index: Index) -> set[str]:
        """The keys that gain or lose an entry."""
        self._refresh()
        return {*self._filed[index], *self._unfiled[index]}

    def _corrected(self, ids: list[int]) -> list[Entry]:
        self.load(ids)
        pending, stored = self._pending, self._stored
        return [*filter(None, [pending[id] if id in pending else stored[id][1] for id in ids])]

    def _refresh(self) -> None:
        """Apply the corrections that changed to the entries that they reach."""
        if not (self._stale or self._stale_removals):
            return
        keys, removals = self._stale, self._stale_removals
        self._stale, self._stale_removals = set(), False
        ids = [entry.id for entry in self.naming(keys)]
        if removals:
            ids += self.reader.removed_entry_ids()
            ids += [id for id, corrected in self._pending.items() if not corrected]
        self.load(ids)
        for id in ids:
            self._replace(id, self.versions(id).given)

    def _replace(self, id: int, given: Entry | None) -> None:
        old, new = self.versions(id), Versions(given, given and self.corrections.applied_to(given))
        if new == old:
            return
        self._given[id], self._pending[id] = new
        was, now = (dict(filed_under(e)) if e else {} for e in (old.corrected, new.corrected))
        # Renames leave an entry's other terms as they were, and the pairs among those.
        respelled = old.given is given and old.corrected and new.corrected
        for index in was.keys() | now.keys():
            before, after = was.get(index, set()), now.get(index, set())
            if not (respelled or index == "paradigms"):
                self._touched |= before & after
            gained, lost = self._filed[index], self._unfiled[index]
            for key in before - after:
                if id in gained.get(key, ()):
                    gained[key].remove(id)
                else:
                    lost[key].add(id)
            for key in after - before:
                if id in lost.get(key, ()):
                    lost[key].remove(id)
                else:
                    gained[key].append(id)

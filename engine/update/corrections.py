"""The user's corrections: one layer over all entries, whoever brought them and whenever.

Entries and corrections are stored under the names that terms had before any rename, and renames
apply last. So each can come and go, by import or by undo, without the others being rewritten.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from hashlib import blake2b
from itertools import filterfalse

from nearword.engine.update.reader import Reader
from nearword.models.entries import PAIR_KINDS, USER, Entry, Suppression, remake
from nearword.models.records import body_of
from nearword.models.terms import exact_key, term_key

# A new term that takes a name which a rename has freed is stored with this after it, so that the
# rename passes it by. No term can hold the character.
MARK = "\x01"
RENAMES = ("rename", "merge")
_MANY = 2_000  # Keys. For more, it is quicker to read all the corrections.


def keys_named(suppression: Suppression) -> tuple[str, str]:
    """The two keys that a stored correction is filed under."""
    return _key(suppression.a), _key(suppression.b)


def digest_of(entry: Entry) -> str:
    """Stands for an entry's content, less what a newer reader of its file might add."""
    bare = replace(entry, strengths=(), cased=False)
    return blake2b(body_of(bare).encode(), digest_size=12).hexdigest()


class Corrections:
    """The stored corrections, read as they are needed, with pending changes on top."""

    def __init__(self, reader: Reader) -> None:
        self.pending: dict[Suppression, bool] = {}  # False where one is lifted.
        self._reader = reader
        # The keys whose corrections are known, or None for all. Nothing is filed under "".
        self._read: set[str] | None = {""}
        self._by_key: defaultdict[str, set[Suppression]] = defaultdict(set)
        self._renames: dict[str, Suppression] = {}  # By the old name.
        self._renames_to: defaultdict[str, set[Suppression]] = defaultdict(set)  # By the new key.
        self._with_entries: set[str] = set()  # Keys that a removed entry may be filed under.

    def load(self, keys: Collection[str] | None) -> None:
        """Read those on some keys, or all, in one go."""
        if self._read is None:
            return
        wanted = None
        if keys is not None and len(keys) + len(self._read) <= _MANY:
            wanted = {*map(_key, filterfalse(self._read.__contains__, keys))} - self._read
        if wanted is None or wanted:
            for stored in self._reader.suppressions(wanted):
                if stored not in self.pending:
                    self._file(stored)
            if wanted is None:
                self._read = None
            else:
                self._read |= wanted

    def are_none(self) -> bool:
        """Whether all have been read, and there are none."""
        return self._read is None and not self._by_key

    def stored(self) -> set[Suppression]:
        """All of them, under their stored names."""
        self.load(None)
        return set().union(*self._by_key.values())

    def put(self, stored: Suppression, on: bool) -> bool:
        """Make a correction stand or not. Returns whether that changed anything."""
        self.load([key := _key(stored.a)])
        if (stored in self._by_key[key]) == on:
            return False
        if self.pending.pop(stored, None) is None:
            self.pending[stored] = on
        if on:
            self._file(stored)
            return True
        for key in keys_named(stored):
            self._by_key[key].discard(stored)
        if stored.kind in RENAMES:
            self._renames_to[_key(stored.b)].discard(stored)
            if self._renames.get(stored.a) == stored:
                del self._renames[stored.a]
        return True

    def on(self, keys: Collection[str] | None = None) -> dict[Suppression, Suppression]:
        """The removals of terms and pairs that name one of the keys today, or all.

        Each stored one is given with its reading under today's names.
        """
        if keys is None:
            found = self.stored()
        else:
            self.load(keys)
            old = [
                _key(r.a) for key in self._renames_to.keys() & keys for r in self._renames_to[key]
            ]
            self.load(old)
            found = set().union(*(self._by_key[key] for key in self._by_key.keys() & {*keys, *old}))
        removals = [each for each in found if each.kind == "term" or each.kind in PAIR_KINDS]
        self.load([name for each in removals for name in each[1:]])
        today = {each: self.today(each) for each in removals}
        if keys is None:
            return today
        return {old: new for old, new in today.items() if any(k in keys for k in keys_named(new))}

    def listed(self) -> list[Suppression]:
        """All of them, under today's names."""
        found = (each._replace(a=each.a.rstrip(MARK)) for each in map(self.today, self.stored()))
        return sorted(set(found))

    def today(self, stored: Suppression) -> Suppression:
        """A stored correction under today's names."""
        kind, a, b = stored
        if kind == "term" or kind == "entry":
            return Suppression(kind, self.renamed(a), b)
        if kind not in PAIR_KINDS:
            return stored
        a, b = self.renamed(a), self.renamed(b)
        return Suppression(kind, a, b) if a <= b or kind == "broader" else Suppression(kind, b, a)

    def renamed(self, text: str, cased: bool = True) -> str:
        """Today's spelling for a stored one.

        A rename under a key takes all its spellings that have none of their own. But one into
        lower case leaves a dictionary's capitals alone: `Polish` isn't `polish`.
        """
        self.load([text])
        if rename := self._renames.get(exact_key(text)):
            return rename.b
        if (rename := self._renames.get(term_key(text))) and not (cased and rename.b.islower()):
            return rename.b
        return text.rstrip(MARK)

    def rename_of(self, name: str) -> Suppression | None:
        self.load([name])
        return self._renames.get(name)

    def renames_to(self, text: str) -> list[Suppression]:
        """Those that lead to any spelling of this key."""
        self.load([key := term_key(text)])
        return sorted(self._renames_to.get(key, ()))

    def stored_names(self, text: str) -> list[str]:
        """The stored names that are spelled so today. New entries use the first."""
        leading = [each for each in self.renames_to(text) if exact_key(each.b) == exact_key(text)]
        first = next((each.a for each in leading if each.kind == "rename"), self.spared(text))
        return [first, *(each.a for each in leading if each.a != first)]

    def as_stored(self, entry: Entry) -> Entry:
        """An entry in today's spellings, under the names that it is to be stored with."""
        self.load(keys := entry.keys)
        if self._by_key.keys().isdisjoint(keys):
            return entry
        texts = entry.terms + entry.targets
        return respelled(entry, {text: self.stored_names(text)[0] for text in texts})

    def spared(self, text: str) -> str:
        """The text, marked if a rename would take it for another term."""
        key = term_key(text)
        while term_key(self.renamed(text, cased=False)) != key:
            text += MARK
        return text

    def applied_to(self, entry: Entry) -> Entry | None:
        """The entry with today's spellings, or None if the user removed it."""
        keys = entry.keys
        self.load(keys)
        corrected = entry
        if MARK in "".join(keys) or not self._by_key.keys().isdisjoint(keys):
            texts = entry.terms + entry.targets
            spellings = {
                text: self.renamed(text, entry.cased)
                for text, key in zip(texts, keys, strict=True)
                if key in self._by_key or key.endswith(MARK)
            }
            if tuple(spellings.values()) != tuple(spellings) and entry.kind != "paradigm":
                corrected = remake(respelled(entry, spellings))
                self.load(keys := keys + corrected.keys)
        if entry.source == USER or self._with_entries.isdisjoint(keys):
            return corrected
        removed = {s.b for key in keys for s in self._by_key.get(key, ()) if s.kind == "entry"}
        return corrected if removed.isdisjoint(map(digest_of, (entry, corrected))) else None

    def _file(self, stored: Suppression) -> None:
        a, b = keys_named(stored)
        self._by_key[a].add(stored)
        if b:
            self._by_key[b].add(stored)
        if stored.kind in RENAMES:
            self._renames[stored.a] = stored
            self._renames_to[b].add(stored)
        elif stored.kind == "entry":
            self._with_entries.add(a)


def respelled(entry: Entry, spellings: Mapping[str, str]) -> Entry:
    """The entry with other spellings for its terms. It isn't checked, and may hold one twice."""

    def each(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(spellings.get(text, text) for text in texts)

    by_key = {term_key(old): new for old, new in spellings.items() if new != old}
    details = tuple(
        replace(d, term=spellings.get(d.term) or by_key.get(term_key(d.term), d.term))
        for d in entry.details
    )
    return replace(entry, terms=each(entry.terms), targets=each(entry.targets), details=details)


def _key(name: str) -> str:
    return term_key(name).rstrip(MARK)

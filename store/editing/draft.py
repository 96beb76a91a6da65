"""The user's data with some changes pending: what every edit, import and undo works on."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from hashlib import blake2b
from itertools import chain, filterfalse

import numpy as np
import orjson

from nearword.engine.ragged import runs
from nearword.models.entries import Entry, Suppression
from nearword.models.records import from_record, to_record
from nearword.store.sqlite.connection import Connection, carray, json_text

_ENTRIES = "SELECT e.id, name, body FROM {} nw_entries e {} JOIN nw_sources s ON s.id = source_id"
_fill = object.__setattr__  # Copying each frozen entry instead would add 3% to an import.


def body_of(entry: Entry) -> str:
    """The entry's content as it is stored. Equal content gives equal text."""
    return json_text(to_record(entry))


def digest_of(entry: Entry) -> str:
    return blake2b(body_of(entry).encode(), digest_size=12).hexdigest()


def all_entries(db: Connection) -> list[Entry]:
    rows = db.execute(_ENTRIES.format("", "") + " ORDER BY e.id")
    return [from_record(orjson.loads(body), source, id) for id, source, body in rows]


class Draft:
    """Reads see the stored data with the pending changes on top. Only `write` touches the file."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self.entries: dict[int, Entry | None] = {}  # Pending; None where the entry goes.
        self.suppressions: dict[Suppression, bool] = {}  # Pending; False where it is lifted.
        self.changes = 0  # Counts up, so that a caller can tell whether its edit did anything.
        self._stored: dict[int, Entry | None] = {}
        self._mentions: defaultdict[str, list[int]] = defaultdict(list)  # By pending entries.
        self._bodies: dict[int, str] = {}  # Of new entries, which take time to write again.
        self._next_id = 0

    def get(self, id: int) -> Entry | None:
        if id in self.entries:
            return self.entries[id]
        self.load([id])
        return self._stored[id]

    def load(self, ids: Iterable[int]) -> None:
        """Read stored entries in one statement, ahead of many calls to `get`."""
        if wanted := [id for id in ids if id not in self._stored]:
            self._stored.update(dict.fromkeys(wanted))
            sql = _ENTRIES.format("carray(?) CROSS JOIN", "ON e.id = value")
            for id, source, body in self.db.rows(sql, carray(np.array(wanted, np.int64))):
                self._stored[id] = from_record(orjson.loads(body), source, id)

    def mentioning(self, keys: Collection[str], at_least: int = 1) -> list[Entry]:
        """The entries that hold so many of the keys, oldest first."""
        held, counts = runs(
            np.sort(np.fromiter(chain(*self._mentions_of(keys).values()), np.int64))
        )
        ids = held[counts >= at_least].tolist()
        self.load(filterfalse(self.entries.__contains__, ids))
        return [entry for id in ids if (entry := self.entries.get(id) or self._stored[id])]

    def mentions(self, key: str) -> bool:
        return bool(self._mentions_of([key])[key])

    def suppressions_on(self, keys: Collection[str] | None = None) -> set[Suppression]:
        """Those whose `a` is one of the keys, which includes all within the keys; or all."""
        if keys is None:
            rows = self.db.rows("SELECT kind, a, b FROM nw_suppressions")
        else:
            rows = self.db.rows(
                "SELECT kind, a, b FROM json_each(?) CROSS JOIN nw_suppressions ON a = value",
                json_text(list(keys)),
            )
        found = {*map(Suppression._make, rows)}
        found.update(s for s in self.suppressions if keys is None or s.a in keys)
        return {s for s in found if self.suppressions.get(s, True)}

    def add(self, entry: Entry, source: str | None) -> None:
        """Add an entry under a new id. It must be fresh: the draft fills in its source and id."""
        self.add_all([(body_of(entry), entry)], source)

    def add_all(self, entries: Iterable[tuple[str, Entry]], source: str | None) -> None:
        """As `add`, for entries that come with their bodies."""
        id, mentions = self._next_id or self.db.next_id("nw_entries"), self._mentions
        for body, entry in entries:
            _fill(entry, "source", source)
            _fill(entry, "id", id)
            self.entries[id], self._bodies[id] = entry, body
            for key in {*entry.keys}:
                mentions[key].append(id)
            id += 1
            self.changes += 1
        self._next_id = id

    def put(self, id: int, entry: Entry | None) -> None:
        """Replace the entry with this id, or remove it."""
        if old := self.get(id):
            if old == entry:
                return
            for key in {*old.keys}:
                pending = self._mentions[key]  # Even if empty, it marks the key as touched.
                if id in self.entries:
                    pending.remove(id)
        self.entries[id] = entry
        self._bodies.pop(id, None)
        self.changes += 1
        if entry:
            for key in {*entry.keys}:
                self._mentions[key].append(id)

    def suppress(self, suppression: Suppression, on: bool = True) -> None:
        if suppression in self.suppressions:
            if self.suppressions[suppression] != on:
                del self.suppressions[suppression]
                self.changes += 1
            return
        sql = "SELECT 1 FROM nw_suppressions WHERE kind = ? AND a = ? AND b = ?"
        if bool(self.db.value(sql, *suppression)) != on:
            self.suppressions[suppression] = on
            self.changes += 1

    def touched(self) -> set[str]:
        """Keys such that every term and pair that may have changed lies within them."""
        keys = set(self._mentions)
        for kind, a, b in self.suppressions:
            if kind == "term":
                keys.add(a)
                for entry in self.mentioning([a]):
                    held = entry.keys
                    heads = held[: len(entry.terms)]
                    keys.update(held if a in heads else heads)  # A target pairs with those only.
            elif kind not in ("entry", "rename"):
                keys.update((a, b))
        return keys

    def write(self, revision: int) -> None:
        """Store the changes, and journal what each replaces. The draft is then spent."""
        db, stored = self.db, self._stored.get
        changed = {id: entry for id, entry in self.entries.items() if entry != stored(id)}
        replaced = [old for id in changed if (old := stored(id))]
        journal = "INSERT OR IGNORE INTO nw_journal VALUES (?, ?, ?, ?)"
        for old in replaced:
            db.execute(
                journal, (revision, "entry", old.id, json_text([old.source, to_record(old)]))
            )
            db.execute("DELETE FROM nw_entries WHERE id = ?", (old.id,))
        db.execute(
            "INSERT OR IGNORE INTO nw_journal SELECT ?, 'entry', value, NULL FROM carray(?)",
            (revision, carray(np.fromiter(changed, np.int64))),
        )
        sources, body = dict(db.rows("SELECT name, id FROM nw_sources")), self._bodies.get
        db.executemany(
            "INSERT INTO nw_entries VALUES (?, ?, ?)",
            ((id, sources[e.source], body(id) or body_of(e)) for id, e in changed.items() if e),
        )
        write_mentions(db, self._mentions_of(self._mentions))
        for suppression, on in self.suppressions.items():
            subject = json_text(list(suppression))
            db.execute(journal, (revision, "suppression", subject, None if on else ""))
            db.execute(
                "INSERT INTO nw_suppressions (kind, a, b) VALUES (?, ?, ?)"
                if on
                else "DELETE FROM nw_suppressions WHERE kind = ? AND a = ? AND b = ?",
                suppression,
            )

    def restore(self, kind: str, subject: str, earlier: str | None) -> None:
        """Put back what a row of the journal recorded."""
        if kind == "suppression":
            self.suppress(Suppression(*orjson.loads(subject)), earlier is not None)
        elif earlier is None:
            self.put(int(subject), None)
        else:
            source, record = orjson.loads(earlier)
            self.put(int(subject), from_record(record, source, int(subject)))

    def _mentions_of(self, keys: Collection[str]) -> dict[str, list[int]]:
        found = {key: self._mentions.get(key, []) for key in keys}
        for key, text in self.db.rows(
            "SELECT m.key, entry_ids FROM json_each(?) CROSS JOIN nw_mentions m ON m.key = value",
            json_text(list(keys)),
        ):
            found[key] = [id for id in orjson.loads(text) if id not in self.entries] + found[key]
        return found


def write_mentions(db: Connection, mentions: dict[str, list[int]]) -> None:
    for ids in mentions.values():
        ids.sort()
    text = orjson.dumps(mentions, option=orjson.OPT_SORT_KEYS).decode()
    db.execute("REPLACE INTO nw_mentions SELECT key, value FROM json_each(?)", (text,))
    unmentioned = [(key,) for key, ids in mentions.items() if not ids]
    db.executemany("DELETE FROM nw_mentions WHERE key = ?", unmentioned)

"""The entries and corrections as they were at a revision, read by key as today's are.

The journal has each thing's earlier states, and `index_journal` files those under their keys.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

import orjson

from nearword.engine.update.corrections import MARK, RENAMES, Corrections, keys_named
from nearword.engine.update.draft import INDEXES, Draft, filed_under
from nearword.engine.update.reader import Index, StoredTerm, Versions
from nearword.models.entries import Entry, Suppression
from nearword.models.records import from_record
from nearword.models.stopping import check_stop
from nearword.models.terms import keys_of, term_key
from nearword.store.editing.allowance import CHARACTER, Allowance
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import revisions
from nearword.store.sqlite.connection import Connection

_BLOCK = 1_000  # Entries that are read between two looks at the allowance.


def index_journal(db: Connection, revision: int | None = None) -> None:
    """File a revision's rows, or all of them anew."""
    if revision is None:
        revisions.clear_index(db)
    rows = revisions.to_index(db, revision or 0, revision or revisions.LAST)
    revisions.index(db, ((key, row[0], row[1]) for row in rows for key in _keys(*row)))


def restore(draft: Draft, rows: Iterable[revisions.Row], allowance: Allowance) -> None:
    """Put back the entries and corrections among some rows of the journal."""
    rows = [row for row in rows if row[0] in revisions.DRAFTED]
    allowance.spend(CHARACTER * sum(len(earlier or "") for _, _, earlier in rows))
    draft.load(int(subject) for kind, subject, _ in rows if kind == "entry")
    for row in rows:
        check_stop()
        draft.restore(*row)


def revisions_of(lexicon: Lexicon, key: str) -> set[int]:
    """Those that changed an entry or a correction of a term, under any name that it has had."""
    db, keys = lexicon.db, {key}
    corrections = map(correction_of, revisions.indexed(db, "suppression", keys))
    keys = keys.union(*(keys_named(each) for each in corrections if each.kind in RENAMES))
    entries = revisions.indexed(db, "entry", keys)
    for index in INDEXES:
        entries.update(map(str, chain(*lexicon.entry_ids(index, keys).values())))
    removed = lexicon.entries(lexicon.removed_entry_ids()).items()
    entries.update(str(id) for id, (given, _) in removed if given and keys & {*given.keys})
    return {
        *revisions.touching(db, "entry", entries),
        *revisions.touching(db, "suppression", revisions.indexed(db, "suppression", keys)),
    }


def _keys(kind: str, subject: str, earlier: str | None) -> set[str]:
    if kind == "suppression":
        correction = correction_of(subject)
        return {*keys_named(correction)[: 1 if correction.kind == "entry" else 2]} - {""}
    record = orjson.loads(earlier or "")[1]
    return {key.rstrip(MARK) for key in keys_of(record["terms"] + record.get("targets", []))}


def correction_of(subject: str) -> Suppression:
    return Suppression(*orjson.loads(subject))


def _entry(subject: str, earlier: str) -> Entry:
    source, record = orjson.loads(earlier)
    return from_record(record, source, int(subject))


class PastEntries(Lexicon):
    """Its entries and corrections are those of a revision. It has no profiles of its own.

    With `only`, just those kinds and subjects of the journal are, and the rest are today's.
    """

    def __init__(
        self,
        present: Lexicon,
        revision: int,
        allowance: Allowance,
        only: Collection[tuple[str, str]] | None = None,
    ) -> None:
        super().__init__(present.db, present.settings)
        self._present, self._revision = present, revision
        self._allowance, self._only = allowance, only
        self._differs = revisions.any_after(self.db, revision) if only is None else bool(only)
        self._then = Corrections(self)
        self._versions: dict[int, Versions | None] = {}
        self._searched: set[tuple[Index, str]] = set()
        self._filed: dict[Index, defaultdict[str, list[int]]] = {
            index: defaultdict(list) for index in INDEXES
        }

    def suppressions(self, keys: Collection[str] | None) -> list[Suppression]:
        if keys is None:
            subjects = revisions.all_indexed(self.db, "suppression")
        else:
            keys = set(keys) - {""}  # The second key of a correction that names one term.
            subjects = revisions.indexed(self.db, "suppression", keys)
        earlier = self._earlier("suppression", subjects)
        stood = {correction_of(subject): state is not None for subject, state in earlier.items()}
        found = dict.fromkeys(self._present.suppressions(keys), True) | stood
        return [correction for correction, stands in found.items() if stands]

    def entries(self, ids: Collection[int]) -> dict[int, Versions]:
        wanted = [id for id in ids if id not in self._versions]
        for start in range(0, len(wanted), _BLOCK):
            self._load(wanted[start : start + _BLOCK])
        return {id: versions for id in ids if (versions := self._versions[id])}

    def entry_ids(self, index: Index, keys: Collection[str]) -> dict[str, list[int]]:
        if not self._differs:
            return self._present.entry_ids(index, keys)
        if wanted := {key for key in keys if (index, key) not in self._searched}:
            self._searched.update((index, key) for key in wanted)
            self.entries(self._candidates(index, wanted))
        filed = self._filed[index]
        return {key: filed[key] for key in keys if key in filed}

    def removed_entry_ids(self) -> list[int]:
        keys = {keys_named(each)[0] for each in self._then.stored() if each.kind == "entry"}
        ids = {*self._candidates("mentions", keys), *self._candidates("listings", keys)}
        return [id for id, versions in self.entries(ids).items() if not versions.corrected]

    def terms_of(self, keys: Collection[str]) -> list[StoredTerm]:
        """Only for the keys that nothing has touched since, whose terms are still today's."""
        if not self._differs:
            return self._present.terms_of(keys)
        filed = self._present.entry_ids("mentions", keys)
        changed = set(map(int, self._earlier("entry", [*map(str, chain(*filed.values()))])))
        same = {key for key, ids in filed.items() if changed.isdisjoint(ids)}
        return self._present.terms_of(same - revisions.keys_changed(self.db, self._revision, same))

    def _earlier(self, kind: str, subjects: Collection[str]) -> dict[str, str | None]:
        if self._only is not None:
            subjects = [subject for subject in subjects if (kind, subject) in self._only]
        return revisions.as_of(self.db, self._revision, kind, subjects) if self._differs else {}

    def _candidates(self, index: Index, keys: set[str]) -> set[int]:
        """All the entries that were filed under the keys, among others."""
        self._then.load(keys)
        names = [rename.a for key in keys for rename in self._then.renames_to(key)]
        stored = keys | {term_key(name).rstrip(MARK) for name in names}
        renames = [each for each in self._present.suppressions(stored) if each.kind in RENAMES]
        today = stored.union(*map(keys_named, renames))
        ids = set(map(int, revisions.indexed(self.db, "entry", stored)))
        ids.update(*self._present.entry_ids(index, today).values())
        ids.update(self._present.removed_entry_ids())
        return ids

    def _load(self, ids: list[int]) -> None:
        earlier = self._earlier("entry", list(map(str, ids)))
        same = self._present.entries([id for id in ids if str(id) not in earlier])
        entries = [given for given, _ in same.values() if given]
        entries += [_entry(subject, state) for subject, state in earlier.items() if state]
        self._allowance.spend_on(entries)
        self._versions |= dict.fromkeys(ids) | same
        if not self._differs:
            return
        self._then.load({key for entry in entries for key in entry.keys})
        for given in entries:
            corrected = self._then.applied_to(given)
            self._versions[given.id] = Versions(given, corrected)
            for index, keys in filed_under(corrected) if corrected else ():
                for key in keys:
                    self._filed[index][key].append(given.id)

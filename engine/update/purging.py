"""Forgetting removed terms. Only a digest of each stays, by which later files still lose them."""

from collections.abc import Collection
from functools import partial
from hashlib import blake2b

from nearword.engine.update.corrections import MARK, RENAMES
from nearword.engine.update.draft import Draft
from nearword.engine.update.region import Region
from nearword.engine.update.removals import without
from nearword.models.entries import Entry, Suppression
from nearword.models.terms import exact_key, term_key


def forget_removed(draft: Draft) -> set[str]:
    """Take the removed terms out of all entries and corrections. Returns their spellings."""
    corrections = draft.corrections
    names = [name for kind, name, _ in corrections.on().values() if kind == "term"]
    region = Region(draft, names)
    gone, named, forgotten = set(map(region.capitals.removed, names)), set(names), set(names)

    def is_gone(text: str) -> bool:
        return text in named or region.identity(text) in gone

    revised = []
    for entry in draft.naming(region.keys):
        if held := set(filter(is_gone, entry.terms + entry.targets)):
            forgotten |= held
            revised.append((entry, [*map(corrections.as_stored, without(entry, is_gone))]))
    lifted = []
    for stored in corrections.stored():
        kind, a, b = corrections.today(stored)
        if is_gone(b) if kind in RENAMES else is_gone(a) or is_gone(b):
            lifted.append(stored)
            forgotten.update([a.rstrip(MARK)] if kind in RENAMES else ())
    for entry, parts in revised:
        draft.put(entry.id, parts[0] if parts else None)
        for part in parts[1:]:
            draft.add(part, entry.source)
    for stored in lifted:
        draft.suppress(stored, False)
    for text in forgotten:
        draft.suppress(Suppression("purged", digest_of_name(exact_key(text))))
    return forgotten


def digest_of_name(name: str) -> str:
    return blake2b(name.encode(), digest_size=12, person=b"purged term").hexdigest()


def is_purged(digests: Collection[str], cased: bool, text: str) -> bool:
    """A dictionary's term is known by its spelling, and any other by its key too."""
    names = {exact_key(text)} if cased else {exact_key(text), term_key(text)}
    return any(digest_of_name(name) in digests for name in names)


def without_purged(entry: Entry, digests: Collection[str]) -> list[Entry]:
    is_gone = partial(is_purged, digests, entry.cased)
    spared = entry.kind == "paradigm" or not any(map(is_gone, entry.terms + entry.targets))
    return [entry] if spared else without(entry, is_gone)

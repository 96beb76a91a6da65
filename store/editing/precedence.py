"""Where a file and the user's corrections disagree, the corrections win."""

from collections import Counter

from nearword.engine.update.claims import barred_by
from nearword.engine.update.corrections import RENAMES, respelled
from nearword.engine.update.draft import Draft
from nearword.engine.update.purging import is_purged, without_purged
from nearword.engine.update.region import Region
from nearword.models.entries import PAIR_KINDS, USER, Entry, Suppression
from nearword.models.files import Dictionary
from nearword.models.terms import term_key
from nearword.store.repository import terms
from nearword.store.sqlite.connection import Connection


def as_stored(
    db: Connection, draft: Draft, dictionary: Dictionary, left_out: Counter[str]
) -> list[Entry]:
    """A file's entries as they are to be stored. Its own corrections go into the draft.

    Only a store's export has corrections. Its names are those of its day, so one that a rename of
    its own would change was taken anew, and is spared.
    """
    corrections, brought = draft.corrections, set(dictionary.suppressions)
    corrections.load(None)
    freed = {term_key(a) for kind, a, _ in brought if kind in RENAMES}

    def spared(text: str) -> str:
        return corrections.spared(text) if term_key(text) in freed else text

    new = brought - set(corrections.listed()) if brought else ()
    for each in sorted(new, key=lambda each: (each.kind not in RENAMES, each)):
        if _contradicts(draft, each):
            left_out["removals and renames that your own edits contradict"] += 1
        elif each.kind == "term" or each.kind in PAIR_KINDS:
            draft.suppress(Suppression(each.kind, spared(each.a), spared(each.b)))
        else:
            draft.suppress(each)
    _remove_purged(db, draft, {a for kind, a, _ in new if kind == "purged"})

    entries = dictionary.entries
    if purged := {a for kind, a, _ in corrections.stored() if kind == "purged"}:
        kept = ([e] if e.source == USER else without_purged(e, purged) for e in entries)
        entries = [part for parts in kept for part in parts]
    if freed:
        entries = [
            respelled(entry, {text: spared(text) for text in entry.terms + entry.targets})
            if entry.source and not freed.isdisjoint(entry.keys)
            else entry
            for entry in entries
        ]
    return entries


def _contradicts(draft: Draft, suppression: Suppression) -> bool:
    kind, a, b = suppression
    if kind in RENAMES:
        return draft.corrections.rename_of(a) is not None
    if kind == "term":
        return any(entry.source == USER for entry in draft.mentioning([term_key(a)]))
    if kind not in PAIR_KINDS:
        return False
    region = Region(draft, (a, b))
    barred = set(barred_by(suppression, region.identity))
    return any(e.source == USER and not barred.isdisjoint(own) for e, own in region.claimed)


def _remove_purged(db: Connection, draft: Draft, digests: set[str]) -> None:
    """A digest that an export brings removes its term from the sources that are already here."""
    for _, text in terms.commonest_first(db) if digests else ():
        if is_purged(digests, True, text) and not _contradicts(draft, Suppression("term", text)):
            region = Region(draft, [text])
            region.suppress("term", region.identity(text))

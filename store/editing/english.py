"""Moving a built-in store of version 0.1, which holds WordNet 3.0, to today's dictionary."""

from collections import defaultdict

from nearword.engine.update.draft import Draft
from nearword.engine.update.region import Region
from nearword.models.entries import Entry
from nearword.models.files import Dictionary, Progress
from nearword.store.editing import imports, integrity
from nearword.store.editing.transaction import Transaction
from nearword.store.repository import english, sources
from nearword.store.sqlite.connection import Connection

SOURCE = "wordnet"
REASON = "The built-in dictionary is now Open English WordNet 2024"


def is_outdated(db: Connection) -> bool:
    """Not if the user dropped the source, put a file in its place, or undid the move."""
    body = english.first_body(db, SOURCE)
    if body is None or '"strengths":' in body or sources.format_of(db, SOURCE) != "wordnet":
        return False
    return not sources.places_of(db, SOURCE) and not english.has_revision(db, REASON)


def move(transaction: Transaction, dictionary: Dictionary, progress: Progress) -> None:
    """One revision. Corrections hold over every source, so they hold over the new entries too."""
    integrity.set_weighting(transaction, "usage", progress)
    _keep_entries_removed(transaction.draft, dictionary.entries)
    imports.bring(transaction, dictionary, None, SOURCE, progress)
    transaction.sign(reason=REASON)


def _keep_entries_removed(draft: Draft, entries: list[Entry]) -> None:
    """Version 0.1 knew a removed entry only by its content. Bar the pairs that went with it."""
    removed = defaultdict(set)
    for kind, key, digest in draft.corrections.listed():
        if kind == "entry":
            removed[digest].add(key)
    named = set().union(*removed.values())
    links = [each for each in entries if each.kind != "association"] if named else []
    links = [each for each in links if not named.isdisjoint(each.keys)]
    for keys in removed.values():
        region = Region(draft, keys)
        standing = region.standing()
        for entry in links:
            for pair in entry.pairs(keys):
                if not standing[pair]:
                    region.suppress(entry.family, *pair)  # type: ignore[arg-type]

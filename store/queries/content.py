"""The whole dictionary at once, for those who write it to a file."""

from nearword.engine.update.corrections import Corrections
from nearword.engine.update.draft import Draft
from nearword.engine.update.purging import forget_removed
from nearword.engine.update.removals import apply_corrections
from nearword.models.entries import Entry, Suppression
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import entries, exports


def standing_entries(lexicon: Lexicon) -> list[Entry]:
    """The links that the dictionary states after all corrections: no removed term or pair."""
    found = _in_order(exports.linking_entries(lexicon.db))
    return apply_corrections(found, Corrections(lexicon).on().values())


def entries_and_corrections(lexicon: Lexicon) -> tuple[list[Entry], list[Suppression]]:
    """All that makes an equal store. Removed terms are in it only as digests."""
    draft = Draft(lexicon)
    forget_removed(draft)
    found: dict[int, Entry | None] = {e.id: e for e in entries.all_corrected(lexicon.db)}
    found |= {id: now.corrected for id, _, now in draft.changed_entries()}
    return _in_order([entry for entry in found.values() if entry]), draft.corrections.listed()


def _in_order(found: list[Entry]) -> list[Entry]:
    """The user's version of a source's entry stands in that one's place."""
    return sorted(found, key=lambda entry: abs(entry.id)) if found and found[0].id < 0 else found

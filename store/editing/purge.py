"""Forgetting the history, removed terms and dropped text."""

from nearword.engine.update.purging import forget_removed
from nearword.models.purges import PurgeReport
from nearword.models.terms import term_key
from nearword.store.editing.transaction import Transaction
from nearword.store.repository import layouts, purging
from nearword.store.sqlite.connection import Connection


def purge(transaction: Transaction) -> PurgeReport:
    """Delete the rows. Their bytes stay in the file until it is compacted."""
    db, draft = transaction.db, transaction.draft
    with transaction.step():
        removed = sum(kind == "term" for kind, _, _ in draft.corrections.listed())
        for id in transaction.lexicon.removed_entry_ids():
            draft.put(id, None)
        keys = set(map(term_key, forget_removed(draft)))
        transaction.flush()
        _clean_layouts(db, keys)
        revisions, texts = purging.delete_history(db), purging.delete_dropped(db)
    transaction.record("purge", "Purged the history, removed terms and dropped text")
    transaction.notable = True
    return PurgeReport(transaction.revision, revisions, removed, texts)


def _clean_layouts(db: Connection, keys: set[str]) -> None:
    """A Solr file's comments and order are worth keeping. Any other layout only saves work."""
    from nearword.formats.solr_writer import without_terms

    for name, (format, layout) in layouts.by_source(db).items() if keys else ():
        layouts.set_layout(db, name, without_terms(layout, keys) if format == "solr" else None)

"""What a store holds, in counts."""

from nearword.engine.space.noise import noise
from nearword.models import tables
from nearword.models.results import Info
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import derived, links


def info(lexicon: Lexicon) -> Info:
    db, settings = lexicon.db, lexicon.settings
    linked, opposed = links.counts(db)
    return Info(
        path=str(db.path),
        bytes=db.pragma("page_count") * db.pragma("page_size"),
        language=lexicon.language(),
        dimensions=settings.dimensions,
        nonzeros=settings.nonzeros,
        salt=settings.salt,
        revision=lexicon.revision(),
        terms=derived.count(db, tables.terms),
        entries=derived.count(db, tables.entries) - len(lexicon.removed_entry_ids()),
        links=linked,
        antonyms=opposed,
        cliques=derived.count(db, tables.cliques),
        suppressions=derived.count(db, tables.suppressions),
        noise=noise(settings.dimensions, settings.nonzeros),
    )

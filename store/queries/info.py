"""What a store holds, in counts."""

from nearword.engine.space.noise import noise
from nearword.engine.space.profiles import ANTONYM
from nearword.models.results import Info
from nearword.store.queries.lexicon import Lexicon


def info(lexicon: Lexicon) -> Info:
    db, settings = lexicon.db, lexicon.settings
    pairs, opposed = db.value("SELECT count(*), total(relation = ?) FROM nw_links", ANTONYM)

    def count(table: str) -> int:
        return int(db.value(f"SELECT count(*) FROM nw_{table}"))

    return Info(
        path=str(db.path),
        bytes=db.pragma("page_count") * db.pragma("page_size"),
        language=lexicon.language(),
        dimensions=settings.dimensions,
        nonzeros=settings.nonzeros,
        salt=settings.salt,
        revision=lexicon.revision(),
        terms=count("terms"),
        entries=count("entries"),
        links=(pairs - int(opposed)) // 2,
        antonyms=int(opposed) // 2,
        cliques=count("cliques"),
        suppressions=count("suppressions"),
        noise=noise(settings.dimensions, settings.nonzeros),
    )

"""The entries that hold a term."""

import numpy as np

from nearword.engine.update.draft import Draft
from nearword.engine.update.region import Region
from nearword.models.entries import Entry
from nearword.store.queries.lexicon import Lexicon


def entries_of(lexicon: Lexicon, id: int) -> list[Entry]:
    """Corrected, oldest first, and without those that hold only another term of its key."""
    ((key, spelled),) = lexicon.names(np.array([id]))
    region = Region(Draft(lexicon), [key])
    term = region.identity(spelled)
    return [e for e in region.entries if term in region.capitals.identities(e.terms + e.targets)]

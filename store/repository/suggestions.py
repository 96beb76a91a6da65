"""The reads that only `suggest` makes."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np
from sqlalchemy import ClauseElement, select

from nearword.models.tables import aliases
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_numbers,
    each_number,
)
from nearword.store.sqlite.connection import Connection


def irregular_forms(db: Connection, ids: Collection[int]) -> Mapping[tuple[int, str], list[str]]:
    """By a term's id and part of speech."""
    found = defaultdict(list)
    for id, pos, form in _forms.rows(db, as_numbers(np.fromiter(ids, np.int64, len(ids)))):
        found[id, pos].append(form)
    return found


@Statement
def _forms(ids: Parameter) -> ClauseElement:
    wanted = each_number(ids)
    found = OrderedJoin(wanted, aliases, aliases.c.term_id == wanted.c.value)
    columns = aliases.c.term_id, aliases.c.pos, aliases.c.key
    return select(*columns).select_from(found).where(aliases.c.kind == "form")

"""The reads that only `suggest` makes."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np
from sqlalchemy import ClauseElement, func, literal, select, true

from nearword.models.tables import aliases, entries, mentions
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    as_numbers,
    each_item,
    each_number,
)
from nearword.store.sqlite.connection import Connection


def irregular_forms(db: Connection, ids: Collection[int]) -> Mapping[tuple[int, str], list[str]]:
    """By a term's id and part of speech."""
    found = defaultdict(list)
    for id, pos, form in _forms.rows(db, as_numbers(np.fromiter(ids, np.int64, len(ids)))):
        found[id, pos].append(form)
    return found


def headword_parts(db: Connection, keys: Collection[str]) -> dict[str, set[str]]:
    """The parts of speech that each key has as a headword, where a thesaurus names any.

    A term's own bits also hold those of every headword that lists it.
    """
    found: dict[str, set[str]] = {}
    for key, pos in _headword_parts.rows(db, as_items(keys)):
        if pos:
            found.setdefault(key, set()).update(pos.split(","))
    return found


@Statement
def _headword_parts(keys: Parameter) -> ClauseElement:
    asked, ids = each_item(keys), each_item(mentions.c.entry_ids)
    filed = OrderedJoin(OrderedJoin(asked, mentions, mentions.c.key == asked.c.value), ids, true())
    heads = literal('"terms":[').concat(func.json_quote(asked.c.value)).concat("]")
    return (
        select(asked.c.value, func.json_extract(entries.c.body, "$.pos"))
        .select_from(OrderedJoin(filed, entries, entries.c.id == ids.c.value))
        .where(func.instr(entries.c.body, heads) > 0)
    )


@Statement
def _forms(ids: Parameter) -> ClauseElement:
    wanted = each_number(ids)
    found = OrderedJoin(wanted, aliases, aliases.c.term_id == wanted.c.value)
    columns = aliases.c.term_id, aliases.c.pos, aliases.c.key
    return select(*columns).select_from(found).where(aliases.c.kind == "form")

"""The reads that expand a query."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import ClauseElement, Column, and_, func, literal, or_, select, union_all

from nearword.engine.search.alternatives import Linked
from nearword.engine.space.profiles import ANTONYM, CODE_OF_RELATION
from nearword.models.tables import aliases, entries, links, mentions, terms
from nearword.store.repository.review import filed_entries, has_kind
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    each_item,
)
from nearword.store.sqlite.connection import Connection


def starting(db: Connection, prefixes: list[str], stems: list[str]) -> list[tuple[int, int, bool]]:
    """For each key with one of the `prefixes`: which, its length, and whether it needs accents.

    Each of the `stems` that starts a term with accents gives a row too, with the length 0.
    """
    return _starting.rows(db, as_items(prefixes), as_items(stems))


def linked(db: Connection, ids: Sequence[int], related: bool) -> dict[int, Linked]:
    """The synonyms of these terms and the entries behind them, with `related` ones if asked."""
    return {
        id: Linked(key, term, orjson.loads(f"[{bodies or ''}]"), orjson.loads(others))
        for id, key, term, bodies, others in _linked.run(db, as_items(ids), related)
    }


@Statement
def _starting(prefixes: Parameter, stems: Parameter) -> ClauseElement:
    asked, stem = each_item(prefixes), each_item(stems)
    accented = select(terms.c.id).where(_starts_with(terms.c.loose, stem.c.value)).exists()

    def among(column: Column[str], loose: bool) -> Any:
        found = OrderedJoin(asked, column.table, _starts_with(column, asked.c.value))
        return select(asked.c.key, func.length(column), literal(loose)).select_from(found)

    return union_all(
        among(terms.c.key, False),
        among(aliases.c.key, False),
        among(terms.c.loose, True),
        select(stem.c.key, literal(0), literal(True)).where(accented),
    )


def _starts_with(column: Column[str], prefix: Parameter) -> Parameter:
    return column.between(prefix, prefix.concat("\U0010ffff"))


@Statement
def _linked(ids: Parameter, related: Parameter) -> ClauseElement:
    asked, other = each_item(ids), terms.alias("other")
    bodies = (
        select(func.group_concat(entries.c.body))
        .select_from(filed_entries())
        .where(mentions.c.key == terms.c.key)
        .where(or_(has_kind("group", "list", "rule"), and_(related, has_kind("related"))))
    )
    others = (
        select(func.json_group_object(other.c.key, func.json_array(other.c.term, links.c.relation)))
        .select_from(OrderedJoin(links, other, other.c.id == links.c.other_id))
        .where(links.c.term_id == terms.c.id, links.c.relation > ANTONYM)
        .where(or_(links.c.relation == CODE_OF_RELATION["synonym"], related))
    )
    columns = (
        terms.c.id,
        terms.c.key,
        terms.c.term,
        bodies.scalar_subquery(),
        others.scalar_subquery(),
    )
    return select(*columns).select_from(OrderedJoin(asked, terms, terms.c.id == asked.c.value))

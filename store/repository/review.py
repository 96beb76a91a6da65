"""The reads behind `propose` and `check`."""

from collections.abc import Collection

from sqlalchemy import ClauseElement, func, select, true

from nearword.engine.space.profiles import ANTONYM
from nearword.models.tables import entries, links, mentions, sources, terms
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    each_item,
)
from nearword.store.sqlite.connection import Connection


def antonyms(db: Connection) -> list[tuple[str, str, str, str]]:
    """Each antonym pair once: the key and spelling of one term, then of the other."""
    return _antonyms.rows(db) if _has_antonyms.value(db) else []


def linking(db: Connection, ids: Collection[int]) -> set[int]:
    """Those of these entries that make links, unlike antonyms and associations."""
    return set(_linking.column(db, as_items(ids)))


def keys_from(db: Connection, keys: Collection[str], formats: Collection[str]) -> set[str]:
    """Those of these keys that a source in one of the formats mentions."""
    if not _has_format.value(db, as_items(formats)):
        return set()
    return set(_keys_from.column(db, as_items(keys), as_items(formats)))


@Statement
def _has_antonyms() -> ClauseElement:
    """Far fewer rows to go through than the links."""
    return select(select(entries.c.id).where(has_kind("antonym")).exists())


@Statement
def _antonyms() -> ClauseElement:
    a, b = terms.alias("a"), terms.alias("b")
    pairs = OrderedJoin(
        OrderedJoin(links, a, a.c.id == links.c.term_id), b, b.c.id == links.c.other_id
    )
    found = select(a.c.key, a.c.term, b.c.key, b.c.term).select_from(pairs)
    return found.where(links.c.relation == ANTONYM, links.c.term_id < links.c.other_id)


@Statement
def _linking(ids: Parameter) -> ClauseElement:
    asked = each_item(ids)
    found = select(entries.c.id).select_from(
        OrderedJoin(asked, entries, entries.c.id == asked.c.value)
    )
    return found.where(has_kind("group", "list", "rule", "related"))


def has_kind(*kinds: str) -> Parameter:
    """An entry's body starts with its kind, which spares parsing it."""
    return func.substr(entries.c.body, len('{"kind":"') + 1, 4).in_([kind[:4] for kind in kinds])


def filed_entries() -> OrderedJoin:
    """Each key with each entry that mentions it."""
    ids = each_item(mentions.c.entry_ids)
    return OrderedJoin(OrderedJoin(mentions, ids, true()), entries, entries.c.id == ids.c.value)


def _in_format(formats: Parameter) -> Parameter:
    return sources.c.format.in_(select(each_item(formats).c.value))


@Statement
def _has_format(formats: Parameter) -> ClauseElement:
    return select(select(sources.c.id).where(_in_format(formats)).exists())


@Statement
def _keys_from(keys: Parameter, formats: Parameter) -> ClauseElement:
    wanted = entries.c.source_id.in_(select(sources.c.id).where(_in_format(formats)))
    found = select(mentions.c.key).select_from(filed_entries())
    return found.where(mentions.c.key.in_(select(each_item(keys).c.value)), wanted)

"""Reading the history: revisions, and the journal of what each replaced."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from sqlalchemy import ClauseElement, and_, delete, func, insert, or_, select

from nearword.models.tables import journal, past_mentions, revisions
from nearword.store.repository.statements import (
    OrderedJoin,
    Parameter,
    Statement,
    as_items,
    each_item,
)
from nearword.store.sqlite.connection import Connection

Row = tuple[str, str, str | None]  # Of the journal: kind, subject, and its earlier state.

LAST = 1 << 62  # Past every revision.
DRAFTED = ("entry", "suppression")  # The kinds of row that a draft restores.

_later = revisions.alias("later")
# A revision and the undos that follow from it share an origin, and cancel out in pairs.
_UNDONE_BY = (
    select(func.max(_later.c.id) * func.nullif(func.count() % 2, 0))
    .where(
        _later.c.origin == func.coalesce(revisions.c.origin, revisions.c.id),
        _later.c.id > revisions.c.id,
    )
    .scalar_subquery()
)
_FIELDS = ("id", "time", "action", "summary", "undoes", "recomputed", "author", "reason")


def between(
    db: Connection,
    after: int,
    before: int,
    limit: int = -1,
    author: str | None = None,
    among: Collection[int] | None = None,
) -> list[Any]:
    """The `_FIELDS` of each, and the undo that holds it back, latest first."""
    return _between.rows(
        db, after, before, limit, author, None if among is None else as_items(among)
    )


def baseline(db: Connection) -> int:
    """The revision that edits are measured from: the purge, else the first import, else 0."""
    return int(_baseline.value(db) or 0)


def earliest(db: Connection) -> int:
    """The first revision whose state is still known: the purge, or 0."""
    id, action = _first.value(db) or (0, "")
    return id if action == "purge" else 0


def last_edit(db: Connection, author: str, unsigned: bool) -> int | None:
    """The author's latest that is no undo and isn't undone. `unsigned` ones may count as theirs."""
    return _last_edit.value(db, author, unsigned)  # type: ignore[no-any-return]


def at_time(db: Connection, time: str) -> int:
    return int(_at_time.value(db, time) or 0)


def standing_on(db: Connection, revision: int) -> list[int]:
    """The later revisions that touched what this one did, and still stand. Latest first."""
    return _standing_on.column(db, revision)


def replaced(db: Connection, after: int, last: int) -> list[Row]:
    """Each thing that the revisions in a range touched, as it was before them."""
    return [row[:3] for row in _replaced.run(db, after, last)]


def any_after(db: Connection, revision: int) -> bool:
    """Whether anything has changed since, a batch that is under way included."""
    return bool(_any_after.value(db, revision))


def count_rows(db: Connection, after: int, last: int, most: int) -> int:
    """The journal's rows in a range of revisions. It stops counting at `most`."""
    return int(_count_rows.value(db, after, last, most))


def as_of(db: Connection, revision: int, kind: str, subjects: Collection[str]) -> dict[str, Any]:
    """The state at a revision, of those of the subjects that have changed since."""
    return {row[0]: row[1] for row in _as_of.run(db, revision, kind, as_items(subjects))}


def touching(db: Connection, kind: str, subjects: Collection[str]) -> list[int]:
    return _touching.column(db, kind, as_items(subjects))


def to_index(db: Connection, first: int, last: int) -> Iterator[Row]:
    """The rows of a range of revisions that hold an entry or a correction."""
    return _to_index.run(db, first, last)


def index(db: Connection, rows: Iterable[tuple[str, str, str]]) -> None:
    """File each kind and subject under a key."""
    _index.run_many(db, rows)


def clear_index(db: Connection) -> None:
    _clear_index.run(db)


def indexed(db: Connection, kind: str, keys: Collection[str]) -> set[str]:
    """The journal's subjects that are filed under the keys."""
    return set(_indexed.column(db, kind, as_items(keys)))


def keys_changed(db: Connection, after: int, keys: Collection[str]) -> set[str]:
    """Those with something filed under them that has changed since a revision."""
    return set(_keys_changed.column(db, after, as_items(keys)))


def all_indexed(db: Connection, kind: str) -> set[str]:
    return set(_all_indexed.column(db, kind))


@Statement
def _between(
    after: Parameter, before: Parameter, limit: Parameter, author: Parameter, among: Parameter
) -> ClauseElement:
    return (
        select(*(revisions.c[name] for name in _FIELDS), _UNDONE_BY)
        .where(
            revisions.c.id > after,
            revisions.c.id < before,
            or_(author.is_(None), revisions.c.author == author),
            or_(among.is_(None), revisions.c.id.in_(select(each_item(among).c.value))),
        )
        .order_by(revisions.c.id.desc())
        .limit(limit)
    )


@Statement
def _baseline() -> ClauseElement:
    starts = select(revisions.c.id).where(revisions.c.action.in_(["import", "purge"]))
    return starts.order_by(revisions.c.id).limit(1)


@Statement
def _first() -> ClauseElement:
    return select(revisions.c.id, revisions.c.action).order_by(revisions.c.id).limit(1)


@Statement
def _last_edit(author: Parameter, unsigned: Parameter) -> ClauseElement:
    own = or_(revisions.c.author == author, and_(unsigned, revisions.c.author.is_(None)))
    standing = revisions.c.undoes.is_(None), _UNDONE_BY.is_(None), revisions.c.action != "purge"
    edits = select(revisions.c.id).where(own, *standing)
    return edits.order_by(revisions.c.id.desc()).limit(1)


@Statement
def _at_time(time: Parameter) -> ClauseElement:
    earlier = select(revisions.c.id).where(revisions.c.time <= time)
    return earlier.order_by(revisions.c.id.desc()).limit(1)


@Statement
def _standing_on(revision: Parameter) -> ClauseElement:
    latest = (
        select(func.max(revisions.c.id).label("id"))
        .where(revisions.c.id > revision)
        .group_by(func.coalesce(revisions.c.origin, revisions.c.id))
        .having(func.count() % 2 == 1)
        .subquery()
    )
    later, this = journal.alias("later"), journal.alias("this")
    same = and_(this.c.kind == later.c.kind, this.c.subject == later.c.subject)
    shared = (
        select(later.c.kind)
        .select_from(OrderedJoin(later, this, same))
        .where(later.c.revision_id == latest.c.id, this.c.revision_id == revision)
    )
    return select(latest.c.id).where(shared.exists()).order_by(latest.c.id.desc())


@Statement
def _replaced(after: Parameter, last: Parameter) -> ClauseElement:
    # With `min`, SQLite takes the other columns from the row that has it.
    return (
        select(
            journal.c.kind, journal.c.subject, journal.c.earlier, func.min(journal.c.revision_id)
        )
        .where(journal.c.revision_id > after, journal.c.revision_id <= last)
        .group_by(journal.c.kind, journal.c.subject)
    )


@Statement
def _any_after(revision: Parameter) -> ClauseElement:
    return select(select(journal.c.kind).where(journal.c.revision_id > revision).exists())


@Statement
def _count_rows(after: Parameter, last: Parameter, most: Parameter) -> ClauseElement:
    rows = select(journal.c.kind).where(
        journal.c.revision_id > after, journal.c.revision_id <= last
    )
    return select(func.count()).select_from(rows.limit(most).subquery())


def _of_subjects(kind: Parameter, subjects: Parameter) -> OrderedJoin:
    wanted = each_item(subjects)
    on = and_(journal.c.subject == wanted.c.value, journal.c.kind == kind)
    return OrderedJoin(wanted, journal, on)


@Statement
def _as_of(revision: Parameter, kind: Parameter, subjects: Parameter) -> ClauseElement:
    return (
        select(journal.c.subject, journal.c.earlier, func.min(journal.c.revision_id))
        .select_from(_of_subjects(kind, subjects))
        .where(journal.c.revision_id > revision)
        .group_by(journal.c.subject)
    )


@Statement
def _touching(kind: Parameter, subjects: Parameter) -> ClauseElement:
    return select(journal.c.revision_id).select_from(_of_subjects(kind, subjects)).distinct()


@Statement
def _to_index(first: Parameter, last: Parameter) -> ClauseElement:
    kind, earlier = journal.c.kind, journal.c.earlier
    return select(kind, journal.c.subject, earlier).where(
        journal.c.revision_id.between(first, last),
        or_(kind == "suppression", and_(kind == "entry", earlier.is_not(None))),
    )


@Statement
def _index(key: Parameter, kind: Parameter, subject: Parameter) -> ClauseElement:
    return (
        insert(past_mentions).prefix_with("OR IGNORE").values(key=key, kind=kind, subject=subject)
    )


@Statement
def _clear_index() -> ClauseElement:
    return delete(past_mentions)


@Statement
def _indexed(kind: Parameter, keys: Parameter) -> ClauseElement:
    wanted = each_item(keys)
    on = and_(past_mentions.c.key == wanted.c.value, past_mentions.c.kind == kind)
    return select(past_mentions.c.subject).select_from(OrderedJoin(wanted, past_mentions, on))


@Statement
def _keys_changed(after: Parameter, keys: Parameter) -> ClauseElement:
    wanted = each_item(keys)
    filed = OrderedJoin(wanted, past_mentions, past_mentions.c.key == wanted.c.value)
    same = and_(
        journal.c.subject == past_mentions.c.subject, journal.c.kind == past_mentions.c.kind
    )
    rows = select(past_mentions.c.key).select_from(OrderedJoin(filed, journal, same))
    return rows.where(journal.c.revision_id > after)


@Statement
def _all_indexed(kind: Parameter) -> ClauseElement:
    return select(past_mentions.c.subject).where(past_mentions.c.kind == kind)

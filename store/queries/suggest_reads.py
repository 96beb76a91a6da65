"""The reads behind a suggestion. Each is one statement, for a whole list of keys."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np
import orjson

from nearword.engine.space.profiles import (
    ANTONYM,
    CELL,
    RELATION_OF_CODE,
)
from nearword.engine.suggest.ranking import Link
from nearword.engine.suggest.senses import Record, Sense, Tie, senses_of
from nearword.models.entries import USER
from nearword.models.terms import term_key
from nearword.store.sqlite.connection import Connection, carray, damaged, json_text

_TERMS = "FROM json_each(?1) CROSS JOIN nw_terms t ON t.key = value"
_ENTRIES = "FROM nw_mentions m, json_each(entry_ids) j CROSS JOIN nw_entries e ON e.id = j.value"
_COMPLETIONS = 5_000  # Terms looked at, so that one letter is as quick in a million as here.


def known(db: Connection, keys: Collection[str]) -> dict[str, list[tuple[str, str, str]]]:
    """For each key that finds terms: their keys; `term`, `form` or `hidden`; and a form's pos."""
    found: dict[str, list[tuple[str, str, str]]] = {}
    for asked, key, kind, pos in db.rows(
        f"SELECT value, value, 'term', '' {_TERMS} UNION ALL SELECT value, t.key, kind, pos"
        " FROM json_each(?1) CROSS JOIN nw_aliases a ON a.key = value"
        " CROSS JOIN nw_terms t ON t.id = term_id",
        json_text(list(keys)),
    ):
        found.setdefault(asked, []).append((key, kind, pos))
    return found


def starting(db: Connection, prefix: str) -> list[str]:
    """Terms that start so, the most used first."""
    return db.column(
        "SELECT term FROM (SELECT * FROM nw_terms WHERE key >= ?1 AND key < ?1 || char(1114111)"
        " LIMIT ?2) ORDER BY frequency DESC, senses DESC, key",
        prefix,
        _COMPLETIONS,
    )


def senses(db: Connection, key: str) -> list[Sense]:
    text = db.value(
        "SELECT group_concat('[' || (source_id IS (SELECT id FROM nw_sources WHERE name = ?2))"
        f" || ',' || body || ']') {_ENTRIES} WHERE m.key = ?1",
        key,
        USER,
    )
    return senses_of(key, orjson.loads(f"[{text or ''}]"))


def groups(db: Connection, ties: Iterable[Tie]) -> dict[str, Record]:
    """The groups that ties name, each found through its longest term, as likely its rarest."""
    keys = {tie.ref: term_key(max(tie.terms, key=len)) for tie in ties if tie.ref}
    if not keys:
        return {}
    rows = db.rows(
        f"SELECT g.key, (SELECT body {_ENTRIES} WHERE m.key = g.value"
        """ AND instr(body, '"ref":' || json_quote(g.key))) FROM json_each(?) g""",
        json_text(keys),
    )
    return {ref: orjson.loads(body) for ref, body in rows if body}


def forms(db: Connection, keys: Collection[str]) -> Mapping[tuple[str, str], list[str]]:
    """The irregular forms of terms, by key and part of speech."""
    found = defaultdict(list)
    for key, pos, form in db.rows(
        f"SELECT t.key, pos, a.key {_TERMS}"
        " CROSS JOIN nw_aliases a ON term_id = t.id WHERE kind = 'form'",
        json_text(list(keys)),
    ):
        found[key, pos].append(form)
    return found


class Links:
    """The links of a word's terms and of the words around it, as they stand after all edits."""

    def __init__(self, db: Connection, own: set[str], context: set[str]) -> None:
        self._db = db
        self.spellings: dict[str, str] = {}
        self._own: dict[str, dict[int, list[int]]] = {}
        self._opposed: set[int] = set()
        self._context: list[list[int]] = []
        for key, term, blob in db.rows(
            f"SELECT t.key, term, cells {_TERMS} CROSS JOIN nw_profiles ON term_id = t.id",
            json_text(sorted(own | context)),
        ):
            cells = np.frombuffer(blob, CELL)
            if key in own:
                self.spellings[key] = term
                self._own[key] = {
                    id: [code, count]
                    for id, count, code in cells[["term", "cliques", "relation"]].tolist()
                    if code > ANTONYM
                }
                self._opposed.update(cells["term"][cells["relation"] == ANTONYM].tolist())
            else:
                self._context.append(cells["term"].tolist())
        if len(self._own) < len(own):
            raise damaged(db.path, "a profile is missing")

    def among(self, key: str, others: Collection[str]) -> dict[str, Link]:
        """Those of `others` that the term is linked to, and that oppose no reading of the word."""
        cells = self._own[key]
        return {
            other: (term, RELATION_OF_CODE[cell[0]], cell[1], frequency)
            for other, id, term, frequency in self._db.rows(
                f"SELECT t.key, t.id, term, frequency {_TERMS}", json_text(list(others))
            )
            if (cell := cells.get(id)) and id not in self._opposed
        }

    def shared(self) -> Iterator[tuple[str, int]]:
        """Each term that the word shares with one around it, and how many links that one has."""
        own = set().union(*self._own.values())
        pairs = [(id, len(ids)) for ids in self._context for id in own.intersection(ids)]
        ids = carray(np.array([id for id, _ in pairs], np.int64))
        sql = "SELECT key FROM carray(?) CROSS JOIN nw_terms ON id = value"
        keys = self._db.column(sql, ids) if pairs else ()
        return zip(keys, (size for _, size in pairs), strict=False)

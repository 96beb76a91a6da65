"""The reads behind a suggestion. Each is one statement, for a whole list of keys."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

import numpy as np
import orjson

from nearword.engine.profiles import ANTONYM, CELL_TYPE, RELATION, RELATION_OF_CODE, TERM
from nearword.engine.writing.ranking import Usage, P
from nearword.engine.writing.senses import Record, Sense, Tie, senses_of
from nearword.models.entries import USER
from nearword.models.terms import term_key
from nearword.store.connection import Connection, carray, json_text

Links = dict[int, tuple[int, int]]  # By term id: the cliques shared, and the relation's code.


def known(db: Connection, keys: Collection[str]) -> dict[str, list[tuple[str, str, str]]]:
    """For each key that finds terms: their keys, `term`, `form` or `hidden`, and a form's pos."""
    found = defaultdict(list)
    for asked, *row in db.rows(
        "SELECT value, value, 'term', '' FROM json_each(?1) CROSS JOIN nw_terms t ON t.key = value"
        " UNION ALL SELECT value, t.key, kind, pos FROM json_each(?1)"
        " CROSS JOIN nw_aliases a ON a.key = value CROSS JOIN nw_terms t ON t.id = term_id",
        json_text(list(keys)),
    ):
        found[asked].append(tuple(row))
    return dict(found)


def senses(db: Connection, key: str) -> list[Sense]:
    text = db.value(
        "SELECT group_concat('[' || (source_id IS (SELECT id FROM nw_sources WHERE name = ?2))"
        " || ',' || body || ']') FROM nw_mentions m, json_each(entry_ids) j"
        " CROSS JOIN nw_entries e ON e.id = j.value WHERE m.key = ?1",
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
        "SELECT g.key, (SELECT body FROM nw_mentions m, json_each(entry_ids) j"
        " CROSS JOIN nw_entries e ON e.id = j.value"
        " WHERE m.key = g.value AND instr(body, '\"ref\":' || json_quote(g.key))) FROM json_each(?) g",
        json_text(keys),
    )
    return {ref: orjson.loads(body) for ref, body in rows if body}


def links(db: Connection, keys: Collection[str]) -> dict[str, np.ndarray]:
    """The cells of each term's profile that are links. Keys that are no terms are left out."""
    rows = db.rows(
        "SELECT t.key, cells FROM json_each(?) CROSS JOIN nw_terms t ON t.key = value"
        " CROSS JOIN nw_profiles ON term_id = t.id",
        json_text(list(keys)),
    )
    return {key: np.frombuffer(blob, CELL_TYPE).reshape(-1, 4) for key, blob in rows}


def usages(db: Connection, cells: np.ndarray, keys: Collection[str]) -> dict[str, Usage]:
    """Those of the keys that a profile's term is linked to, after all edits."""
    linked = {id: (count, code) for id, count, _, code in cells.tolist() if code > ANTONYM}
    return {
        key: Usage(term, RELATION_OF_CODE[link[1]], link[0], senses, frequency)  # type: ignore[arg-type]
        for key, id, term, senses, frequency in db.rows(
            "SELECT t.key, t.id, term, senses, frequency FROM json_each(?)"
            " CROSS JOIN nw_terms t ON t.key = value",
            json_text(list(keys)),
        )
        if (link := linked.get(id))
    }


def shared(db: Connection, own: np.ndarray, others: Iterable[np.ndarray]) -> dict[str, float]:
    """The terms that a word shares with the words around it. A word with many links says less."""
    mine = set(own[own[:, RELATION] > ANTONYM, TERM].tolist())
    weights: dict[int, float] = defaultdict(float)
    for cells in others:
        for id in mine.intersection(cells[:, TERM].tolist()):
            weights[id] += P["sh"] * len(cells) ** -0.5
    if not weights:
        return {}
    sql = "SELECT key FROM carray(?) CROSS JOIN nw_terms ON id = value"
    keys = db.column(sql, carray(np.array(list(weights), np.int64)))
    return dict(zip(keys, weights.values(), strict=True))


def forms(db: Connection, keys: Collection[str]) -> Mapping[tuple[str, str], list[str]]:
    """The irregular forms of terms, by key and part of speech."""
    found = defaultdict(list)
    for key, pos, form in db.rows(
        "SELECT t.key, pos, a.key FROM json_each(?) CROSS JOIN nw_terms t ON t.key = value"
        " CROSS JOIN nw_aliases a ON term_id = t.id WHERE kind = 'form'",
        json_text(list(keys)),
    ):
        found[key, pos].append(form)
    return found

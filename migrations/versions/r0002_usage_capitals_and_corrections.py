"""Strengths, capitals, corrections as a layer, authors, requests and tokens.

The derived data is only marked as stale here. The store rebuilds it on opening.
"""

import json
from typing import Any

from alembic import context, op
from sqlalchemy import Connection

from nearword.models.terms import term_key

revision = "0002"
down_revision = "0001"

CHANGES = """
ALTER TABLE nw_settings ADD COLUMN weighting TEXT NOT NULL DEFAULT 'cliques';
ALTER TABLE nw_settings ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;
ALTER TABLE nw_sources ADD COLUMN layout TEXT;
ALTER TABLE nw_entries ADD COLUMN given TEXT;
CREATE INDEX nw_entries_removed ON nw_entries (id) WHERE body = 'null';
ALTER TABLE nw_suppressions ADD COLUMN a_key TEXT NOT NULL DEFAULT '';
ALTER TABLE nw_suppressions ADD COLUMN b_key TEXT NOT NULL DEFAULT '';
CREATE INDEX nw_suppressions_a ON nw_suppressions (a_key);
CREATE INDEX nw_suppressions_b ON nw_suppressions (b_key);
ALTER TABLE nw_revisions ADD COLUMN author TEXT;
ALTER TABLE nw_revisions ADD COLUMN reason TEXT;
CREATE INDEX nw_journal_subject ON nw_journal (subject);
ALTER TABLE nw_terms ADD COLUMN variant TEXT NOT NULL DEFAULT '';
DROP INDEX nw_terms_key;
CREATE UNIQUE INDEX nw_terms_key ON nw_terms (key, variant);
ALTER TABLE nw_links ADD COLUMN direction INTEGER NOT NULL DEFAULT 0;
UPDATE nw_suppressions SET a_key = a, b_key = b;
UPDATE nw_settings SET stale = EXISTS (SELECT 1 FROM nw_revisions);
"""

BY_KEY = "(key TEXT NOT NULL PRIMARY KEY, entry_ids TEXT NOT NULL) WITHOUT ROWID"
TABLES = {
    "nw_listings": BY_KEY,
    "nw_paradigms": BY_KEY,
    "nw_past_mentions": """(
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (key, kind, subject)
) WITHOUT ROWID""",
    "nw_requests": """(
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    summary TEXT NOT NULL,
    edits TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT,
    reviewer TEXT,
    reviewed TEXT,
    reply TEXT,
    revision INTEGER
);
CREATE INDEX nw_requests_state ON nw_requests (state)""",
    "nw_access_tokens": """(
    name TEXT NOT NULL PRIMARY KEY,
    role TEXT NOT NULL,
    digest BLOB NOT NULL,
    time TEXT NOT NULL
) WITHOUT ROWID""",
}

VIEWS = """
DROP VIEW synonyms;
CREATE VIEW synonyms AS
    SELECT a.term AS term, b.term AS synonym, a.key AS key, term_id, other_id AS synonym_id,
        CASE direction WHEN 0 THEN 'both' WHEN 1 THEN 'forward' ELSE 'backward' END AS direction
    FROM nw_links JOIN nw_terms a ON a.id = term_id JOIN nw_terms b ON b.id = other_id
    WHERE relation = 2;
DROP VIEW history;
CREATE VIEW history AS
    SELECT id AS revision, time, action, summary, undoes,
        (SELECT count(*) % 2 FROM nw_revisions later
            WHERE later.origin = coalesce(this.origin, this.id) AND later.id > this.id) AS undone,
        author, reason
    FROM nw_revisions this;
"""

MARK = "\x01"  # Ends a name that a rename had freed, and that a new term then took.


def upgrade() -> None:
    connection = op.get_bind()
    run = connection.exec_driver_sql
    run(CHANGES + VIEWS)
    if "settings" in context.config.attributes:  # A new store.
        run("UPDATE nw_settings SET weighting = 'usage'")
    for _, old, new in run("SELECT kind, a, b FROM nw_suppressions WHERE kind = 'rename'").all():
        sql = "UPDATE nw_suppressions SET b_key = ? WHERE kind = 'rename' AND a = ?"
        run(sql, (term_key(new), old))
        if term_key(new) != old:
            _mark_reuses(connection, old)
    for table, columns in TABLES.items():
        run(f"CREATE TABLE {table} {columns}")


def _mark_reuses(connection: Connection, old: str) -> None:
    """A rename now applies to all stored data, so spare what took the old name after it."""
    run = connection.exec_driver_sql

    def marked(text: str) -> str:
        return text + MARK * (term_key(text) == old)

    def marked_record(record: dict[str, Any]) -> dict[str, Any]:
        for side in record.keys() & {"terms", "targets"}:
            record[side] = list(map(marked, record[side]))
        for detail in record.get("details", ()):
            detail["term"] = marked(detail["term"])
        return record

    def text_of(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    for id, body in run(
        "SELECT e.id, body FROM nw_mentions m, json_each(entry_ids) j"
        " JOIN nw_entries e ON e.id = j.value WHERE m.key = ?",
        (old,),
    ).all():
        (given,) = run("SELECT given FROM nw_entries WHERE id = ?", (id,)).one()
        record = marked_record(json.loads(given or body))
        run("UPDATE nw_entries SET given = ? WHERE id = ?", (text_of(record), id))

    rule = text_of(["rename", old])[:-1] + ","
    sql = "SELECT min(revision_id) FROM nw_journal WHERE subject > ?1 AND subject < ?1 || '#'"
    renamed = run(sql, (rule,)).scalar() or 0
    for at, subject, earlier in run(
        "SELECT revision_id, subject, earlier FROM nw_journal"
        " WHERE revision_id > ? AND kind = 'entry' AND earlier IS NOT NULL",
        (renamed,),
    ).all():
        source, record = json.loads(earlier)
        if (text := text_of([source, marked_record(record)])) != earlier:
            where = "revision_id = ? AND kind = 'entry' AND subject = ?"
            run(f"UPDATE nw_journal SET earlier = ? WHERE {where}", (text, at, subject))

    for kind, a, b in run(
        "SELECT kind, a, b FROM nw_suppressions WHERE kind != 'rename' AND ? IN (a, b)", (old,)
    ).all():
        sql = "UPDATE nw_suppressions SET a = ?, b = ? WHERE (kind, a, b) = (?, ?, ?)"
        run(sql, (marked(a), marked(b), kind, a, b))
        sql = "UPDATE nw_journal SET subject = ? WHERE subject = ? AND revision_id >= ?"
        run(sql, (text_of([kind, marked(a), marked(b)]), text_of([kind, a, b]), renamed))

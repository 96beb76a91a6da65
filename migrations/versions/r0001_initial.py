"""The first schema."""

from alembic import context, op

from nearword.migrations import APPLICATION_ID, VECTOR_TABLE

revision = "0001"
down_revision = None

TABLES = """
CREATE TABLE nw_settings (
    id INTEGER NOT NULL PRIMARY KEY,
    dimensions INTEGER NOT NULL,
    nonzeros INTEGER NOT NULL,
    salt TEXT NOT NULL,
    language TEXT
);
CREATE TABLE nw_sources (
    id INTEGER NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    format TEXT NOT NULL
);
CREATE UNIQUE INDEX nw_sources_name ON nw_sources (name);
CREATE TABLE nw_places (
    place TEXT NOT NULL PRIMARY KEY,
    source TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE nw_entries (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES nw_sources (id),
    body TEXT NOT NULL
);
CREATE INDEX nw_entries_source ON nw_entries (source_id);
CREATE TABLE nw_suppressions (
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (a, b, kind)
) WITHOUT ROWID;
CREATE TABLE nw_revisions (
    id INTEGER NOT NULL PRIMARY KEY,
    time TEXT NOT NULL,
    action TEXT NOT NULL,
    summary TEXT NOT NULL,
    undoes INTEGER REFERENCES nw_revisions (id),
    origin INTEGER REFERENCES nw_revisions (id),
    recomputed TEXT NOT NULL
);
CREATE INDEX nw_revisions_origin ON nw_revisions (origin) WHERE origin IS NOT NULL;
CREATE TABLE nw_journal (
    revision_id INTEGER NOT NULL REFERENCES nw_revisions (id),
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    earlier TEXT,
    PRIMARY KEY (revision_id, kind, subject)
) WITHOUT ROWID;
CREATE TABLE nw_mentions (
    key TEXT NOT NULL PRIMARY KEY,
    entry_ids TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE nw_terms (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    term TEXT NOT NULL,
    loose TEXT,
    seed INTEGER NOT NULL,
    senses INTEGER NOT NULL,
    frequency INTEGER NOT NULL
);
CREATE UNIQUE INDEX nw_terms_key ON nw_terms (key);
CREATE INDEX nw_terms_loose ON nw_terms (loose) WHERE loose IS NOT NULL;
CREATE TABLE nw_aliases (
    term_id INTEGER NOT NULL REFERENCES nw_terms (id),
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    pos TEXT NOT NULL,
    PRIMARY KEY (term_id, key, kind, pos)
) WITHOUT ROWID;
CREATE INDEX nw_aliases_key ON nw_aliases (key);
CREATE TABLE nw_links (
    term_id INTEGER NOT NULL REFERENCES nw_terms (id),
    other_id INTEGER NOT NULL REFERENCES nw_terms (id),
    relation INTEGER NOT NULL,
    PRIMARY KEY (term_id, other_id)
) WITHOUT ROWID;
CREATE TABLE nw_cliques (
    id INTEGER NOT NULL PRIMARY KEY,
    members TEXT NOT NULL
);
CREATE TABLE nw_memberships (
    term_id INTEGER NOT NULL REFERENCES nw_terms (id),
    clique_id INTEGER NOT NULL REFERENCES nw_cliques (id),
    PRIMARY KEY (term_id, clique_id)
) WITHOUT ROWID;
CREATE TABLE nw_profiles (
    term_id INTEGER NOT NULL PRIMARY KEY REFERENCES nw_terms (id),
    cells BLOB NOT NULL
);
CREATE TABLE nw_norms (
    stamp INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    page INTEGER NOT NULL,
    data BLOB NOT NULL
);
CREATE UNIQUE INDEX nw_norms_page ON nw_norms (page);
CREATE TABLE nw_texts (
    id INTEGER NOT NULL PRIMARY KEY,
    digest BLOB NOT NULL,
    words INTEGER NOT NULL,
    sentences INTEGER NOT NULL
);
CREATE UNIQUE INDEX nw_texts_digest ON nw_texts (digest);
CREATE TABLE nw_passages (
    id INTEGER NOT NULL PRIMARY KEY,
    text_id INTEGER NOT NULL REFERENCES nw_texts (id),
    body BLOB NOT NULL
);
CREATE INDEX nw_passages_text ON nw_passages (text_id);
CREATE TABLE nw_learned (
    name TEXT NOT NULL PRIMARY KEY,
    text_id INTEGER NOT NULL REFERENCES nw_texts (id),
    place TEXT
) WITHOUT ROWID;
CREATE INDEX nw_learned_text ON nw_learned (text_id);
CREATE INDEX nw_learned_place ON nw_learned (place);
CREATE TABLE nw_tokens (
    passage_id INTEGER NOT NULL PRIMARY KEY REFERENCES nw_passages (id),
    words TEXT NOT NULL,
    tokens BLOB NOT NULL
);
CREATE TABLE nw_signatures (
    stamp INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    page INTEGER NOT NULL,
    data BLOB NOT NULL
);
CREATE UNIQUE INDEX nw_signatures_page ON nw_signatures (page);
CREATE TABLE nw_architectures (
    name TEXT NOT NULL PRIMARY KEY
) WITHOUT ROWID;
CREATE TABLE nw_orthographic_vectors (
    architecture TEXT NOT NULL REFERENCES nw_architectures (name),
    term_id INTEGER NOT NULL REFERENCES nw_terms (id),
    vector BLOB NOT NULL
);
CREATE UNIQUE INDEX nw_orthographic_vectors_term ON nw_orthographic_vectors (architecture, term_id);
INSERT INTO nw_sources VALUES (1, 'user', 'edits');
"""

VIEWS = """
CREATE VIEW terms AS
    SELECT id, term, key, frequency FROM nw_terms;
CREATE VIEW links AS
    SELECT a.term AS term, b.term AS other,
        CASE relation WHEN 2 THEN 'synonym' WHEN 3 THEN 'similar' WHEN 4 THEN 'broader'
            WHEN 5 THEN 'narrower' WHEN 6 THEN 'see_also' ELSE 'related' END AS relation,
        a.key AS key, term_id, other_id
    FROM nw_links JOIN nw_terms a ON a.id = term_id JOIN nw_terms b ON b.id = other_id
    WHERE nw_links.relation > 1;
CREATE VIEW synonyms AS
    SELECT a.term AS term, b.term AS synonym, a.key AS key, term_id, other_id AS synonym_id
    FROM nw_links JOIN nw_terms a ON a.id = term_id JOIN nw_terms b ON b.id = other_id
    WHERE relation = 2;
CREATE VIEW antonyms AS
    SELECT a.term AS term, b.term AS antonym, a.key AS key, term_id, other_id AS antonym_id
    FROM nw_links JOIN nw_terms a ON a.id = term_id JOIN nw_terms b ON b.id = other_id
    WHERE relation = 1;
CREATE VIEW clique_members AS
    SELECT clique_id, term, key, term_id
    FROM nw_memberships JOIN nw_terms ON id = term_id;
CREATE VIEW history AS
    SELECT id AS revision, time, action, summary, undoes,
        (SELECT count(*) % 2 FROM nw_revisions later
            WHERE later.origin = coalesce(this.origin, this.id) AND later.id > this.id) AS undone
    FROM nw_revisions this;
"""

# Our own writers run with triggers off, so these stop every other client and cost us nothing.
GUARD = """
CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} BEGIN SELECT RAISE(ABORT,
'Only Nearword writes {table}, to keep the vectors in step. Use nearword add, remove or import.');
END
"""


def upgrade() -> None:
    connection = op.get_bind()
    run = connection.exec_driver_sql
    settings = context.config.attributes.get("settings", (2500, 100, "nearword", None))
    run(TABLES + VIEWS)
    run("INSERT INTO nw_settings VALUES (1, ?, ?, ?, ?)", settings)
    run(VECTOR_TABLE.format(dimensions=settings[0]))
    ours = run("SELECT name FROM pragma_table_list WHERE type = 'table' AND name GLOB 'nw_*'")
    for table in sorted(ours.scalars()):
        for verb in ("insert", "update", "delete"):
            run(GUARD.format(table=table, verb=verb))
    run(f"PRAGMA application_id = {APPLICATION_ID}")

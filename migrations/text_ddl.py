"""The first revision's tables for spelling and learned text."""

TABLES = """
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
"""

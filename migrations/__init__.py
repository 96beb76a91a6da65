"""Alembic revisions: the only way a schema is made."""

# Oldest first. Opening a store reads this, so that a current one never imports Alembic.
REVISIONS: tuple[str, ...] = ("0001", "0002")
APPLICATION_ID = 0x4E577264  # "NWrd", in the header of every store.

# Small chunks make one vector cheap to rewrite, and scans are no slower.
VECTOR_TABLE = (
    "CREATE VIRTUAL TABLE term_vectors"
    " USING vec0(embedding int8[{dimensions}] distance_metric=cosine, chunk_size=8)"
)

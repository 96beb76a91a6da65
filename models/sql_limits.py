"""The limit on the user's SQL (docs/limits.md)."""

RESULT_BYTES = 500_000_000  # of rows that are held in memory at once

"""SQLite itself: APSW, locks, the DB-API adapter, vec0 and the user's SQL."""

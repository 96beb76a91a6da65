"""Transactions, and all that writes in one: edits, imports, undo and rebuilding."""

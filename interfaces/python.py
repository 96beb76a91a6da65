"""Nearword: a synonym dictionary and its semantic space in one SQLite file."""

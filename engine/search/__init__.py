"""Queries for a search engine: their words, and the syntax of each engine."""

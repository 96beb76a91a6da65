"""Comparing two states of a dictionary."""

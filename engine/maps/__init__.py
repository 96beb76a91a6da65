"""Laying out a map of senses."""

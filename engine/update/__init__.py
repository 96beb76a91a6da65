"""From entries and corrections to terms, links, cliques and profiles, one edit at a time."""

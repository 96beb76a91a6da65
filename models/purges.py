"""What `purge` returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PurgeReport:
    revision: int  # The purge's own, with which the history now starts.
    revisions: int  # How many were forgotten.
    terms: int  # Removed ones, of which only digests are left.
    texts: int  # Dropped ones.

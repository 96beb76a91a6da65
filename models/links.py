"""What `links` returns."""

from dataclasses import dataclass
from typing import Literal

from nearword.models.entries import Relation

Direction = Literal["both", "to", "from"]


@dataclass(frozen=True, slots=True)
class Link:
    """A term that the dictionary pairs with the one asked about, after all corrections."""

    term: str
    relation: Relation  # What it is to the one asked about.
    direction: Direction  # A one-way rule leads only `to` this term, or only `from` it.
    labels: tuple[str, ...]  # All that the pair's entries put on this term...
    own_labels: tuple[str, ...]  # ...and those of them that `label_term` gave.
    offensive: bool

"""Nearword: a synonym dictionary and its semantic space in one SQLite file.

This module is installed as `nearword/__init__.py`.
"""

from nearword.models.entries import Detail, Entry, Suppression
from nearword.models.errors import (
    ConflictError,
    FormatError,
    InputError,
    LimitError,
    NearwordError,
    NotFoundError,
    SqlError,
    StoreError,
    UnknownTermError,
)
from nearword.models.files import ExportReport, ImportReport
from nearword.models.maps import Map
from nearword.models.results import Change, Neighbor, Revision, Sense
from nearword.models.suggestions import Suggestion, Word
from nearword.models.terms import term_key
from nearword.models.text_results import LearnReport, Spelling
from nearword.store.store import Store

__all__ = [
    "Change",
    "ConflictError",
    "Detail",
    "Entry",
    "ExportReport",
    "FormatError",
    "ImportReport",
    "InputError",
    "LearnReport",
    "LimitError",
    "Map",
    "NearwordError",
    "Neighbor",
    "NotFoundError",
    "Revision",
    "Sense",
    "Spelling",
    "SqlError",
    "Store",
    "StoreError",
    "Suggestion",
    "Suppression",
    "UnknownTermError",
    "Word",
    "term_key",
]

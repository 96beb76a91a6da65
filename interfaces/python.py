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
from nearword.models.history import BlockedUndoError, Diff, Encounter, ImportPreview, Pair, Revision
from nearword.models.maps import Map
from nearword.models.results import Change, Neighbor, Sense
from nearword.models.stopping import StoppedError, stop_when
from nearword.models.suggestions import Suggestion, Word
from nearword.models.team import Activity, Call, Request, Token
from nearword.models.terms import term_key
from nearword.models.text_results import LearnReport, Spelling
from nearword.store.api.history import diff_files
from nearword.store.api.sql import Rows, RowStream
from nearword.store.sqlite.guard import include_name
from nearword.store.store import Store

__all__ = [
    "Activity",
    "BlockedUndoError",
    "Call",
    "Change",
    "ConflictError",
    "Detail",
    "Diff",
    "Encounter",
    "Entry",
    "ExportReport",
    "FormatError",
    "ImportPreview",
    "ImportReport",
    "InputError",
    "LearnReport",
    "LimitError",
    "Map",
    "NearwordError",
    "Neighbor",
    "NotFoundError",
    "Pair",
    "Request",
    "Revision",
    "RowStream",
    "Rows",
    "Sense",
    "Spelling",
    "SqlError",
    "StoppedError",
    "Store",
    "StoreError",
    "Suggestion",
    "Suppression",
    "Token",
    "UnknownTermError",
    "Word",
    "diff_files",
    "include_name",
    "stop_when",
    "term_key",
]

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
from nearword.models.files import ExportReport, ImportReport, Skipped
from nearword.models.history import BlockedUndoError, Diff, Encounter, ImportPreview, Pair, Revision
from nearword.models.links import Link
from nearword.models.maps import Label, Line, Map, Region
from nearword.models.purges import PurgeReport
from nearword.models.results import (
    Change,
    Drift,
    Explanation,
    Finding,
    Info,
    Match,
    Neighbor,
    NeighborColumns,
    Noise,
    Proposal,
    Sense,
    Separation,
    Share,
    Shift,
    SimilarityMatrix,
    Source,
)
from nearword.models.search import Problem, Span
from nearword.models.stopping import StoppedError, stop_when
from nearword.models.suggestions import Meaning, Suggestion, Word
from nearword.models.synonyms import Opposite, Synonym
from nearword.models.team import Activity, Call, Request, Token
from nearword.models.terms import term_key
from nearword.models.text_results import (
    Collocation,
    Contexonym,
    IndexInfo,
    LearnedText,
    LearnReport,
    SimilarSentence,
    SimilarWord,
    Spelling,
)
from nearword.store.api.base import Batch
from nearword.store.api.history import diff_files
from nearword.store.api.search import lint
from nearword.store.api.sql import Rows, RowStream
from nearword.store.sqlite.guard import include_name
from nearword.store.store import Store

__all__ = [
    "Activity",
    "Batch",
    "BlockedUndoError",
    "Call",
    "Change",
    "Collocation",
    "ConflictError",
    "Contexonym",
    "Detail",
    "Diff",
    "Drift",
    "Encounter",
    "Entry",
    "Explanation",
    "ExportReport",
    "Finding",
    "FormatError",
    "ImportPreview",
    "ImportReport",
    "IndexInfo",
    "Info",
    "InputError",
    "Label",
    "LearnReport",
    "LearnedText",
    "LimitError",
    "Line",
    "Link",
    "Map",
    "Match",
    "Meaning",
    "NearwordError",
    "Neighbor",
    "NeighborColumns",
    "Noise",
    "NotFoundError",
    "Opposite",
    "Pair",
    "Problem",
    "Proposal",
    "PurgeReport",
    "Region",
    "Request",
    "Revision",
    "RowStream",
    "Rows",
    "Sense",
    "Separation",
    "Share",
    "Shift",
    "SimilarSentence",
    "SimilarWord",
    "SimilarityMatrix",
    "Skipped",
    "Source",
    "Span",
    "Spelling",
    "SqlError",
    "StoppedError",
    "Store",
    "StoreError",
    "Suggestion",
    "Suppression",
    "Synonym",
    "Token",
    "UnknownTermError",
    "Word",
    "diff_files",
    "include_name",
    "lint",
    "stop_when",
    "term_key",
]

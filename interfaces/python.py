"""Nearword: a synonym dictionary and its semantic space in one SQLite file.

This module is installed as `nearword/__init__.py`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from nearword.store.api.base import Batch
    from nearword.store.api.history import diff_files
    from nearword.store.api.search import lint
    from nearword.store.api.sql import Rows, RowStream
    from nearword.store.sqlite.guard import include_name
    from nearword.store.store import Store
else:
    # These load when first named, since the command has to set up its process before they do.
    _MODULE_OF = {
        "Batch": "api.base",
        "diff_files": "api.history",
        "lint": "api.search",
        "Rows": "api.sql",
        "RowStream": "api.sql",
        "include_name": "sqlite.guard",
        "Store": "store",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'nearword' has no attribute {name!r}")
        return getattr(import_module(f"nearword.store.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_MODULE_OF]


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

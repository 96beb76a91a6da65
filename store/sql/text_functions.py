"""Spelling, orthography and learned text as SQL functions, named and set as in `Store`."""

from contextlib import nullcontext
from dataclasses import astuple, fields
from types import SimpleNamespace
from typing import Any, cast

from nearword.models import text_results as results
from nearword.store.api.text import LearnedTexts, Orthography
from nearword.store.database import Database
from nearword.store.queries.lexicon import Lexicon
from nearword.store.sqlite.virtual_tables import TableFunction


class _InStatement(Orthography, LearnedTexts):
    """The methods that only read, on the connection that runs the statement."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._database = cast(Database, SimpleNamespace(reading=lambda: nullcontext(lexicon)))


def _table(name: str, result: type[Any], first: str, *options: str) -> TableFunction:
    def rows(lexicon: Lexicon, **given: Any) -> list[tuple[Any, ...]]:
        subject = given.pop(first, None)
        if not isinstance(subject, str) or not subject.strip():
            return []
        return [*map(astuple, getattr(_InStatement(lexicon), name)(subject, **given))]

    columns = tuple(field.name for field in fields(result))
    return TableFunction(name, columns, (first, "k", *options), rows)


def _similarity(lexicon: Lexicon, *arguments: Any) -> float:
    return _InStatement(lexicon).orthographic_similarity(*arguments)


_SPACE = ("architecture", "spacing", "edge_weight")
_BLEND = ("architecture", "weight")
_FREQUENCIES = ("min_frequency", "max_frequency")

TABLES = (
    _table("spell", results.Spelling, "query"),
    _table("orthographic_neighbors", results.SimilarWord, "query", *_SPACE),
    _table("blended_neighbors", results.SimilarWord, "query", *_BLEND, "meaning", *_FREQUENCIES),
    _table("corpus_neighbors", results.SimilarWord, "query", "method", *_FREQUENCIES),
    _table("contexonyms", results.Contexonym, "query", *_FREQUENCIES),
    _table("collocations", results.Collocation, "query", *_FREQUENCIES),
    _table("similar_sentences", results.SimilarSentence, "text", *_BLEND, *_FREQUENCIES),
)
SCALARS = {"orthographic_similarity": (_similarity, (2, 3))}

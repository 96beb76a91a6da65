"""What the API offers. Each endpoint has the name and the parameters of a function of the store.

Nothing here may take a file path or SQL.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from nearword.interfaces.drawing import svg
from nearword.models.maps import Map
from nearword.models.results import Info
from nearword.store.store import Store

Function = Callable[..., Any]


@dataclass(frozen=True, slots=True)
class DrawnMap(Map):
    svg: str


def _then(method: Function, finish: Function, result: object) -> Function:
    """`method`, with its result passed through `finish` to give a `result`."""

    @wraps(method)
    def adapted(store: Store, **arguments: Any) -> object:
        return finish(method(store, **arguments))

    adapted.__annotations__ = method.__annotations__ | {"return": result}
    return adapted


def _drawn(map: Map) -> DrawnMap:
    return DrawnMap(map.head, map.regions, map.senses, map.width, map.height, svg(map))


def _numbers(vector: Any) -> list[float]:
    return vector.view(vector.real.dtype).tolist()  # type: ignore[no-any-return]


def info(store: Store) -> Info:
    """The store's settings and counts. `path` is the file's name alone."""
    return replace(store.info(), path=store.path.name)


QUERIES: dict[str, tuple[Function, ...]] = {
    "Dictionary": (
        Store.neighbors,
        Store.lookup,
        Store.terms,
        Store.senses,
        Store.opposites,
        _then(Store.map, _drawn, DrawnMap),
        Store.cliques,
        Store.similarity,
        Store.distance,
        Store.matrix,
        Store.neighborhood,
        Store.overlap,
        Store.separation,
        Store.explain,
        _then(Store.vector, _numbers, list[float]),
    ),
    "Review": (
        Store.entries,
        _then(Store.suppressions, lambda found: [s._asdict() for s in found], list[dict[str, str]]),
        Store.history,
        Store.drift,
        Store.propose,
        Store.check,
        Store.sources,
        info,
    ),
    "Spelling": (
        Store.spell,
        Store.orthographic_neighbors,
        Store.orthographic_similarity,
        _then(Store.orthographic_vector, _numbers, list[float]),
        Store.blended_neighbors,
        Store.indexes,
    ),
    "Learned text": (
        Store.corpus_neighbors,
        _then(Store.corpus_vector, _numbers, list[float]),
        Store.contexonyms,
        Store.collocations,
        Store.similar_sentences,
    ),
}

# Queries that are sent as a body, since a document is too long for a URL.
DOCUMENT_QUERIES: tuple[Function, ...] = (Store.suggest, Store.word_at, Store.complete)

EDITS: tuple[Function, ...] = (
    Store.add_synonym,
    Store.add_clique,
    Store.add_related,
    Store.add_antonym,
    Store.remove_synonym,
    Store.remove_clique,
    Store.remove_related,
    Store.remove_antonym,
    Store.remove_link,
    Store.remove_term,
    Store.rename_term,
    Store.edit_entry,
    Store.remove_entry,
    Store.drop_source,
    Store.undo,
)

"""The methods that ask about terms."""

from collections.abc import Iterable
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from nearword.engine.space import algebra
from nearword.engine.space.clustering import Linkage
from nearword.models.entries import PartOfSpeech
from nearword.models.errors import InputError
from nearword.models.results import (
    Explanation,
    Match,
    Method,
    Neighbor,
    Order,
    Sense,
    Separation,
    SimilarityMatrix,
)
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import graph, listing, lookup, neighbors, senses
from nearword.store.queries.filters import Filters
from nearword.store.sqlite import vectors


class Queries(Methods):
    def __contains__(self, term: str) -> bool:
        """Whether this very term is in the store. `lookup` also tries looser matches."""
        with self._database.reading() as lexicon:
            try:
                return lexicon.id_of(lookup.key_of(term)) is not None
            except InputError:
                return False

    @query
    def lookup(self, term: str) -> Match:
        """The term that queries take a text for.

        Args:
            term: A word or phrase as people type it: inflected, without its accents, in capitals.

        Returns:
            The term and how it was found, with the other terms that the text is a form of, and
            those that differ from it in capitals only.

        Raises:
            UnknownTermError: No term fits, or several fit with other accents.

        >>> store.lookup("cities").term, store.lookup("running").bases
        ('city', ('run',))
        """
        with self._database.reading() as lexicon:
            return lookup.find(lexicon, term)

    @query
    def complete_term(self, text: str, k: int = 10, *, offensive: bool = False) -> list[Match]:
        """The terms to offer under a search box.

        Args:
            text: What has been typed so far. If empty, the commonest terms are given.
            k: How many terms, at most.
            offensive: Also offer offensive terms that only start with the text.

        Returns:
            The terms that the whole text stands for, as in `lookup`. Then, found `by` "prefix",
            those that start with it, accents aside, commonest first.

        >>> [match.term for match in store.complete_term("mice", 2)]
        ['mouse', 'micelle']
        """
        with self._database.reading() as lexicon:
            return listing.complete_term(lexicon, text, k, offensive)

    @query
    def terms(
        self,
        prefix: str = "",
        limit: int | None = None,
        *,
        offset: int = 0,
        pattern: str | None = None,
        pos: PartOfSpeech | None = None,
        order: Order = "alphabet",
        offensive: bool = False,
    ) -> list[str]:
        """The dictionary's terms, or a page of them.

        Args:
            prefix: Only terms that start so, whatever their capitals.
            limit: How many terms, at most.
            offset: How many to skip first.
            pattern: Only terms that match this, with `*`, `?` and `[abc]`.
            pos: Only terms with this part of speech.
            order: By `alphabet`, or by `usage`, the commonest first.
            offensive: Also list the terms that are offensive in all their senses.

        >>> store.terms("happi", 2)
        ['happily', 'happiness']
        """
        with self._database.reading() as lexicon:
            only = listing.Selection(prefix, pattern, pos, offensive)
            return listing.terms(lexicon, only, order, offset, limit)

    @query
    def count_terms(
        self,
        prefix: str = "",
        *,
        pattern: str | None = None,
        pos: PartOfSpeech | None = None,
        offensive: bool = False,
    ) -> int:
        """How many terms `terms` gives with these filters, over all its pages.

        >>> store.count_terms("happi")
        2
        """
        with self._database.reading() as lexicon:
            return listing.count_terms(lexicon, listing.Selection(prefix, pattern, pos, offensive))

    @query
    def cliques(self, term: str) -> list[tuple[str, ...]]:
        """The maximal cliques that hold the term, sorted."""
        with self._database.reading() as lexicon:
            return graph.cliques(lexicon, term)

    @query
    def vector(self, term: str) -> NDArray[np.float32]:
        """The term's projection, at unit length."""
        with self._database.reading() as lexicon:
            stored = vectors.read(lexicon.db, lookup.term_ids(lexicon, [term]))
            return np.asarray(algebra.unit(stored.astype(np.float64))[0], np.float32)

    @query
    def neighbors(
        self,
        term: str | Iterable[str],
        k: int = 20,
        method: Method = "exact",
        without: str | Iterable[str] = (),
        *,
        pos: PartOfSpeech | None = None,
        prefix: str | None = None,
        pattern: str | None = None,
        relation: str | None = None,
        among: Iterable[str] | None = None,
        min_similarity: float = 0.0,
    ) -> list[Neighbor]:
        """The k most similar terms with a positive similarity; never the term or its antonyms.

        Several terms stand for their centroid. `without` subtracts terms' meanings from the query.
        The filters apply before the top k are taken; `pattern` takes `*`, `?` and `[abc]`. Ties
        fall in the order of the terms' identities.
        """
        filtered = pos or relation or prefix is not None or pattern is not None or among is not None
        filters = Filters(pos, prefix, pattern, relation, among) if filtered else None
        with self._database.reading() as lexicon:
            rows = neighbors.neighbors(lexicon, term, k, method, without, filters, min_similarity)
        return list(starmap(Neighbor, rows))

    @query
    def senses(
        self,
        term: str,
        method: Method = "exact",
        without: str | Iterable[str] = (),
        *,
        threshold: float | None = None,
        linkage: Linkage = "average",
    ) -> list[Sense]:
        """The members of the term's cliques in clusters, largest first.

        Clusters merge while they are more similar than `threshold`, so a higher one gives finer
        senses. It defaults to 0.1, or to 0.4 for the paper's `single` linkage.
        """
        with self._database.reading() as lexicon:
            return senses.senses(lexicon, term, method, without, threshold, linkage)

    @query
    def similarity(self, a: str, b: str, method: Method = "exact") -> float:
        """The cosine of the two term vectors, from -1 to 1."""
        with self._database.reading() as lexicon:
            return neighbors.similarity(lexicon, a, b, method)

    @query
    def distance(self, a: str, b: str, method: Method = "exact") -> float:
        """The Euclidean distance between the two unit vectors, from 0 to 2."""
        return algebra.distance(self.similarity(a, b, method))

    @query
    def matrix(self, terms: Iterable[str], method: Method = "exact") -> SimilarityMatrix:
        """The similarity of each term to each, in the order given."""
        with self._database.reading() as lexicon:
            return neighbors.matrix(lexicon, terms, method)

    @query
    def neighborhood(self, term: str) -> list[str]:
        """The paper's D_i: the terms of all the cliques that hold this one, itself included."""
        with self._database.reading() as lexicon:
            return graph.neighborhood(lexicon, term)

    @query
    def overlap(self, a: str, b: str) -> int:
        """The paper's overlap similarity: how many terms the two neighbourhoods share."""
        with self._database.reading() as lexicon:
            return graph.overlap(lexicon, a, b)

    @query
    def separation(self, a: str, b: str) -> Separation:
        """The fewest links that lead from one term to the other, and such a path."""
        with self._database.reading() as lexicon:
            return graph.separation(lexicon, a, b)

    @query
    def explain(self, a: str, b: str) -> Explanation:
        """The shared terms and cliques behind the exact similarity."""
        with self._database.reading() as lexicon:
            return graph.explain(lexicon, a, b)

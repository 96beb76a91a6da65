"""The methods that compare terms. Each raises `UnknownTermError` for a text that no term fits."""

from collections.abc import Iterable

from nearword.engine.space import algebra
from nearword.models.results import Explanation, Method, Separation, SimilarityMatrix
from nearword.store.api.base import Methods
from nearword.store.api.operations import query
from nearword.store.queries import graph, neighbors


class Comparisons(Methods):
    @query
    def similarity(self, a: str, b: str, method: Method = "exact") -> float:
        """The cosine of two terms, from -1 to 1.

        Args:
            a: A word or phrase.
            b: Another.
            method: Compare the `exact` profiles, or their projected `vectors`.

        Raises:
            UnknownTermError: No term fits one of them. `similarities` gives NaN instead.

        >>> store.similarity("sofa", "couch") > store.similarity("sofa", "car")
        True
        """
        with self._database.reading() as lexicon:
            return neighbors.similarity(lexicon, a, b, method)

    @query
    def distance(self, a: str, b: str, method: Method = "exact") -> float:
        """The Euclidean distance between two terms' unit vectors, from 0 to 2.

        The arguments and errors are those of `similarity`.

        >>> store.distance("sofa", "sofa")
        0.0
        """
        return algebra.distance(self.similarity(a, b, method))

    @query
    def matrix(self, terms: Iterable[str], method: Method = "exact") -> SimilarityMatrix:
        """The similarity of each term to each, in the order given.

        Args:
            terms: Up to 2,000 words or phrases.
            method: Compare the `exact` profiles, or their projected `vectors`.

        Raises:
            UnknownTermError: No term fits one of them.

        >>> store.matrix(["sofa", "couch"]).similarities[0][0]
        1.0
        """
        with self._database.reading() as lexicon:
            return neighbors.matrix(lexicon, terms, method)

    @query
    def overlap(self, a: str, b: str) -> int:
        """The paper's overlap similarity: how many terms the two neighbourhoods share.

        >>> store.overlap("sofa", "aardvark")
        0
        """
        with self._database.reading() as lexicon:
            return graph.overlap(lexicon, a, b)

    @query
    def separation(self, a: str, b: str, *, offensive: bool = False) -> Separation:
        """The fewest links that lead from one term to the other, and such a path.

        Of equally short paths, it takes one through common words. It passes no offensive term
        unless `offensive` is set. With no path, `degree` is None.

        >>> store.separation("sofa", "couch")
        Separation(degree=1, path=('sofa', 'couch'))
        """
        with self._database.reading() as lexicon:
            return graph.separation(lexicon, a, b, offensive)

    @query
    def explain(self, a: str, b: str, *, offensive: bool = False) -> Explanation:
        """The shared terms and cliques behind the exact similarity of two terms.

        Offensive terms are only counted, in `hidden`, unless `offensive` is set.

        >>> store.explain("sofa", "couch").relation
        'synonym'
        """
        with self._database.reading() as lexicon:
            return graph.explain(lexicon, a, b, offensive)

"""The methods that ask what is near a term."""

from collections.abc import Iterable

from nearword.engine.space.clustering import Linkage
from nearword.models.entries import PartOfSpeech
from nearword.models.results import Method, Neighbor, Sense
from nearword.store.api.columns import Columns
from nearword.store.api.comparisons import Comparisons
from nearword.store.api.operations import query
from nearword.store.api.terms import Terms
from nearword.store.queries import graph, lookup, neighbors, senses
from nearword.store.queries.filters import Filters


class Queries(Terms, Comparisons, Columns):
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
        offensive: bool = False,
    ) -> list[Neighbor]:
        """The terms that are closest to a term in the semantic space.

        Args:
            term: A word or phrase. Several stand for their centroid.
            k: How many neighbours, at most. The filters apply before they are counted.
            method: Compare the `exact` profiles, or their projected `vectors`.
            without: Terms whose meanings are subtracted from the query.
            pos: Only terms with this part of speech.
            prefix: Only terms that start so.
            pattern: Only terms that match this, with `*`, `?` and `[abc]`.
            relation: Only terms that are this to the query: `synonym`, `broader`, `indirect`...
            among: Only these terms.
            min_similarity: Only terms that are at least this similar.
            offensive: Also give offensive terms, marked.

        Returns:
            Terms with a positive similarity, the closest first, and of equals the commoner. The
            term itself and its antonyms are never among them.

        Raises:
            UnknownTermError: No term fits `term` or `without`.
            InputError: `without` leaves nothing of the query.

        >>> store.neighbors("sofa", k=1)[0].term
        'couch'
        """
        filtered = pos or relation or prefix is not None or pattern is not None or among is not None
        filters = Filters(pos, prefix, pattern, relation, among) if filtered else None
        with self._database.reading() as lexicon:
            return neighbors.neighbors(
                lexicon, term, k, method, without, filters, min_similarity, offensive
            )

    @query
    def senses(
        self,
        term: str,
        method: Method = "exact",
        without: str | Iterable[str] = (),
        *,
        threshold: float | None = None,
        linkage: Linkage = "average",
        offensive: bool = False,
    ) -> list[Sense]:
        """A term's senses: those that the dictionary states, or else clusters of its linked terms.

        Args:
            term: A word or phrase.
            method: Compare the `exact` profiles, or their projected `vectors`.
            without: Senses to leave out, by their names or by terms that are in or near them.
            threshold: Cluster all the linked terms, merging while clusters are more similar than
                this: from 0 (coarse) to 1 (fine). Unstated senses take 0.1.
            linkage: `single` clusters all the linked terms as the paper does, at 0.4 by default.
            offensive: Also give offensive senses and terms, marked.

        Returns:
            The usual sense first, each with a name, a part of speech, its terms and its cohort.

        Raises:
            UnknownTermError: No term fits `term` or `without`.
            LimitError: The term has more than 2,000 links.

        >>> [sense.pos for sense in store.senses("table")][:2]
        ['noun', 'noun']
        """
        options = senses.Options(method, threshold, linkage, offensive)
        with self._database.reading() as lexicon:
            found = senses.senses(lexicon, lookup.term_id(lexicon, term), without, options)
        return [each.sense for each in found]

    @query
    def cliques(self, term: str, *, offensive: bool = False) -> list[tuple[str, ...]]:
        """The maximal cliques that hold a term, in alphabetical order.

        Offensive members are left out of them, unless `offensive` is set.

        >>> store.cliques("aardvark")[0]
        ('aardvark', 'ant bear', 'anteater', 'eutherian', 'eutherian mammal', ...)
        """
        with self._database.reading() as lexicon:
            return graph.cliques(lexicon, term, offensive)

    @query
    def neighborhood(self, term: str, *, offensive: bool = False) -> list[str]:
        """The paper's D_i: the terms of all the cliques that hold this one, itself included.

        They come in alphabetical order, without offensive ones unless `offensive` is set.

        >>> "couch" in store.neighborhood("sofa")
        True
        """
        with self._database.reading() as lexicon:
            return graph.neighborhood(lexicon, term, offensive)

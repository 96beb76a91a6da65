"""The methods that change how a store weighs its dictionary, and what it remembers."""

from nearword.models.entries import Weighting
from nearword.models.files import Progress, no_progress
from nearword.store.api.base import Methods
from nearword.store.editing import integrity


class Weighing(Methods):
    @property
    def weighting(self) -> Weighting:
        """`usage` if strengths and associations count, and `cliques` for the paper's model."""
        with self._database.reading() as lexicon:
            return lexicon.weighting()

    def set_weighting(self, weighting: Weighting, progress: Progress = no_progress) -> None:
        """Weigh pairs by `usage`, or by `cliques` as the paper does.

        It rebuilds a store that has strengths or associations, and is no revision. A wordnet that
        version 0.1 imported has no strengths until it is imported again.
        """
        with self._database.writing() as transaction:
            integrity.set_weighting(transaction, weighting, progress)

"""The methods that change how a store weighs its dictionary, and what it remembers."""

from typing import Unpack

from nearword.models.authors import Signature
from nearword.models.entries import Weighting
from nearword.models.files import Progress, no_progress
from nearword.models.purges import PurgeReport
from nearword.store.api.upkeep import Upkeep
from nearword.store.editing import integrity, purge


class Keeping(Upkeep):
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

    def purge(self, **signature: Unpack[Signature]) -> PurgeReport:
        """Forget the history, removed terms and dropped text for good, down to the file's bytes.

        The dictionary stays as it is, and your corrections still hold: of a removed term, a digest
        is kept. Nothing before the purge can be undone or compared. It can't be part of a batch.
        """
        self._refuse_in_batch("purge")
        with self._database.writing() as transaction:
            transaction.sign(**signature)
            report = purge.purge(transaction)
        self._erase_deleted()
        return report

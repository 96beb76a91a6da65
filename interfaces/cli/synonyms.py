"""Commands that answer as a thesaurus does."""

from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.queries import ASK, By, show_ranked


@command(ASK)
def opposites(run: Run, term: Term, k: K = 20, method: By = "exact") -> None:
    """A term's antonyms, then the terms most opposed to it."""
    show_ranked(run, run.store.opposites(term, k, method))

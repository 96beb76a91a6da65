"""Synonyms for a search engine: expanding a query, and checking a file of rules."""

from collections.abc import Iterable
from typing import get_args, overload

from nearword.engine.search.dialects import render
from nearword.models.checks import checked_choice
from nearword.models.search import Dialect, Problem, Span
from nearword.store.api.base import Methods, PathLike
from nearword.store.api.operations import query
from nearword.store.queries.expand import expand


class Search(Methods):
    @overload
    def expand(
        self, query: str, dialect: None = None, *, related: bool = False, offensive: bool = False
    ) -> list[Span]: ...

    @overload
    def expand(
        self, query: str, dialect: Dialect, *, related: bool = False, offensive: bool = False
    ) -> str: ...

    @query
    def expand(
        self,
        query: str,
        dialect: Dialect | None = None,
        *,
        related: bool = False,
        offensive: bool = False,
    ) -> list[Span] | str:
        """Find the dictionary's terms in a search query, and what else to search for.

        The longest phrase wins, and a term is found through its forms. A rule works in its own
        direction only. From a wordnet or a thesaurus, only a word's usual senses count.

        Args:
            query: Free text. Nothing in it is taken for an operator.
            dialect: `fts5`, `tsquery` or `lucene`, to get a query for that engine.
            related: Also take similar, narrower and broader terms, with weights below 1.
            offensive: Also take offensive terms.

        Returns:
            A span for each word or phrase, with its `text`, `alternatives` and `weights`. With a
            dialect, a string that asks for one alternative of each span.

        Raises:
            LimitError: The query has more than 10,000 characters.

        Example:
            store.expand("red sofa", "fts5")  # '"red" AND ("sofa" OR "couch")'
        """
        if dialect is not None:
            checked_choice(dialect, get_args(Dialect), "dialect")
        with self._database.reading() as lexicon:
            spans = expand(lexicon, query, related, offensive)
        return spans if dialect is None else render(spans, dialect)


def lint(
    file: PathLike, *, encoding: str | None = None, stop_words: Iterable[str] | None = None
) -> list[Problem]:
    """Check a Solr or Elasticsearch synonym file. No store is needed.

    Args:
        file: The file's path. It may be gzipped.
        encoding: The file's encoding, if it isn't UTF-8.
        stop_words: Those of your analyser. The default is Lucene's English list.

    Returns:
        The problems in the order of their lines, each with `line`, `kind`, `severity` and
        `message`. An `error` is a line that can't be what its author meant.

    Raises:
        FormatError: The file can't be read, or is in another format.

    Example:
        errors = [found for found in lint("synonyms.txt") if found.severity == "error"]
    """
    from nearword.formats.lint import lint

    return lint(file, encoding, stop_words)

"""Synonyms for a search engine: expanding a query, and checking a file of rules."""

from collections.abc import Iterable

from nearword.models.search import Problem
from nearword.store.api.base import PathLike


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

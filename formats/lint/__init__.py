"""Finding the faults of a Solr synonym file, as Lucene would read it."""

import os
from collections.abc import Iterable
from pathlib import Path

from nearword.formats import detection
from nearword.formats.input import InputFile, codec, unpacked
from nearword.formats.lint import lines, rules, spellings
from nearword.formats.solr_analysis import STOP_WORDS
from nearword.models.errors import FormatError
from nearword.models.search import Problem
from nearword.models.terms import term_key


def lint(
    path: str | os.PathLike[str], encoding: str | None, stop_words: Iterable[str] | None
) -> list[Problem]:
    """The problems in the order of their lines, errors first."""
    if encoding is not None and not codec(encoding):
        raise FormatError(f"No encoding {encoding!r}: --encoding takes names such as cp1252.")
    file = InputFile(os.fspath(path), encoding=encoding and codec(encoding), skip_bad=True)
    stops = STOP_WORDS if stop_words is None else frozenset(map(term_key, stop_words))
    try:
        with Path(path).open("rb") as stream, unpacked(stream, file.name) as file.stream:
            detection.detect(file, "solr")
            good, problems = lines.read(file, stops)
    except OSError as error:
        raise FormatError(f"Can't read {file.name}: {error.strerror or error}.") from None
    index = rules.Index(good)
    for check in (rules.duplicates, rules.chains, rules.dropped, rules.bridges, spellings.twins):
        problems += check(index)
    return sorted(problems, key=lambda problem: (problem.line, problem.severity))

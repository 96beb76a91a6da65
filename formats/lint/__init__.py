"""Finding the faults of a Solr synonym file, as Lucene would read it."""

import os
from collections.abc import Iterable
from pathlib import Path

from nearword.formats import detection
from nearword.formats.lint import lines, rules, spellings
from nearword.formats.reader import opened
from nearword.formats.solr_analysis import STOP_WORDS
from nearword.models.search import Problem
from nearword.models.terms import term_key


def lint(
    path: str | os.PathLike[str], encoding: str | None, stop_words: Iterable[str] | None
) -> list[Problem]:
    """The problems in the order of their lines, errors first."""
    stops = STOP_WORDS if stop_words is None else frozenset(map(term_key, stop_words))
    with opened(path, encoding) as file:
        if Path(path).is_dir():
            raise file.error(None, "This is a folder. Name the synonym files in it.")
        file.skip_bad, file.guessed = True, False
        file.dictionary.format = detection.detect(file, "solr")
        good, problems = lines.read(file, stops)
    index = rules.Index(good)
    for check in (rules.duplicates, rules.chains, rules.dropped, rules.bridges, spellings.twins):
        problems += check(index)
    return sorted(problems, key=lambda problem: (problem.line, problem.severity))

"""PostgreSQL's synonym (.syn) and thesaurus (.ths) dictionaries.

Both replace a term by one other, in documents and queries alike. So each group is mapped to one
of its terms, and a term belongs to the first rule or group that takes it.
"""

import re
from collections import Counter
from collections.abc import Callable

from nearword.formats.output import Output
from nearword.formats.solr_writer import plain_rules
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import keys_of

# What PostgreSQL's parser reads as one word, and as a row of words.
_WORD = re.compile(r"[^\W_]+|[^\W\d_][^\W_]*(?:-[^\W\d_][^\W_]*)+")
_PHRASE = re.compile(rf"{_WORD.pattern}|[^\W_]+(?: [^\W_]+)+")
_HEADING = (
    "# A thesaurus for PostgreSQL, written by Nearword.",
    "# Its subdictionary must have no stop words: `simple`, or a stemmer made without StopWords.",
)


def write_synonyms(dictionary: Dictionary, output: Output) -> ExportReport:
    mapping, lost = _mapping(dictionary, _WORD.fullmatch, "phrases and terms with punctuation")
    output.write_lines(f"{term} {other}" for term, other in mapping.items())
    return output.report(len(mapping), lost)


def write_thesaurus(dictionary: Dictionary, output: Output) -> ExportReport:
    mapping, lost = _mapping(dictionary, _PHRASE.fullmatch, "terms with punctuation")
    output.write_lines([*_HEADING, *(f"{term} : {other}" for term, other in mapping.items())])
    return output.report(len(mapping), lost)


def _mapping(
    dictionary: Dictionary, fits: Callable[[str], object], misfits: str
) -> tuple[dict[str, str], Counter[str]]:
    """Each term's replacement. That maps to itself, or a later stemmer would part it from them."""
    rules, lost = plain_rules(dictionary)
    mapping: dict[str, str] = {}
    unfit: set[str] = set()
    grouped: set[str] = set()  # Replacements that a group has, so that no other joins it.

    def fitting(terms: tuple[str, ...]) -> list[str]:
        keys = dict.fromkeys(keys_of(terms))
        unfit.update(key for key in keys if not fits(key))
        return [key for key in keys if key not in unfit]

    def assign(terms: list[str], replacement: str) -> None:
        free = [term for term in terms if term != replacement and term not in mapping]
        if free and mapping.setdefault(replacement, replacement) == replacement:
            mapping.update(dict.fromkeys(free, replacement))
        overlaps = any(mapping.get(term) != replacement for term in terms)
        lost["rules that share a term with another, in part"] += overlaps

    for rule in rules:
        if len({*keys_of(rule.targets)}) > 1:
            lost["rules with several targets"] += 1
        elif (targets := fitting(rule.targets)) and (terms := fitting(rule.terms)) != targets:
            assign(terms, targets[0])
    for rule in rules:
        if not rule.targets and len(terms := fitting(rule.terms)) > 1:
            targets = [t for t in terms if mapping.get(t) == t and t not in grouped]
            replacement = next(iter(targets or [t for t in terms if t not in mapping] or terms))
            assign(terms, replacement)
            grouped.add(replacement)
    lost[misfits] = len(unfit)
    return mapping, lost

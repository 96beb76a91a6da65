"""What Lucene's usual analysers do to a term."""

import regex

_KEPT = regex.compile(r"[\p{L}\p{Nd}\p{Nl}\p{Extended_Pictographic}\p{Regional_Indicator}]")

ERASED = "terms that Lucene's StandardAnalyzer erases"  # The reason, in an export's report.
_ENGLISH = (  # EnglishAnalyzer's list, which Elasticsearch calls `_english_`.
    "a an and are as at be but by for if in into is it no not of on or such that the their then "
    "there these they this to was will with"
)
STOP_WORDS = frozenset(_ENGLISH.split())


def is_erased(term: str) -> bool:
    """Whether StandardAnalyzer finds no word in the term. It then refuses the whole file."""
    return not (term[:1].isalpha() or _KEPT.search(term))

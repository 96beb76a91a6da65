"""Which labels and words make a term or a sense unfit to offer unasked."""

import re
from collections.abc import Iterable

# The labels of WordNet and of LibreOffice's thesauri, with their abbreviations.
_LABEL = re.compile(
    r"\b(?:obscen|(?:ethnic )?slur|disparag|offensi|derog|p[eé][jyi]ora|taboo|profan|racist|vulg"
    r"|wulg|вульг|derb\b|abwert|beleidig|diskriminier|rassist|schimpf|injuri|grossier|obsc[eè]n"
    r"|despect|deprec|peior|volg|spreg|obraźl|pogard|slabšal|nizko\b|hanliv|zhrub|nedsætt|nedsett"
    r"|nedsätt|ondsindet|niðrandi|durva\b|бран|груб|лайл|знев|зневажл|презр)",
    re.IGNORECASE,
)
# WordNet labels only some senses of these, and the French thesaurus has no labels at all.
_WORDS = {
    "en": re.compile(
        r"fuck|shit(?!ake|tah|tim)|\b(?:ass(?:hole)?|arse(?:hole)?|bitch(?:y|iness)?|blowjob"
        r"|cocksuck\w*|cunt|dickhead|fag(?:got)?|jack off|jerk off|nigg(?:er|a)|negress"
        r"|negro(?:id)?|piss\w*|pussy|retard(?:ed|ate)?|slut\w*|twat|wank\w*|whore\w*)\b"
    ),
    "fr": re.compile(
        r"\b(?:bicot|bougnoul\w*|chi(?:er|ant|otte)s?|con(?:ne|nard|nasse|nerie)?|couill\w+"
        r"|encul\w+|emmerd\w+|foutre|gouine|merd\w+|nègre|négresse|niquer|pédé|pétasse|pouffiasse"
        r"|putain|pute|salope|tantouse|youpin\w*)\b"
    ),
}


def offends(labels: Iterable[str]) -> bool:
    return any(map(_LABEL.search, labels))


def is_taboo(key: str, language: str | None) -> bool:
    pattern = _WORDS.get(language or "")
    return bool(pattern and pattern.search(key))

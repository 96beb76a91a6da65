"""`a` or `an`, which goes by the sound that follows."""

import re
from typing import NamedTuple

# Quotes and emphasis, in Markdown or LaTeX, may stand between an article and its word.
_ARTICLE = re.compile(
    r"""(?<![\w'’\\-])(an?)((?:\s|~|&nbsp;)+(?:<\w+>|[*_"“‘'(\[{`]|\\[a-z]+\{)*)\Z""", re.IGNORECASE
)
_VOWEL_SOUND = re.compile(
    r"hour|honest|honou?r|heir|yt|[fhlmnrsx](?:[-. ]|$)|8|1[18](?:\D|$)|unin|unim|unid(?!ir)"
    r"|(?!eu|ew|onc?e\b|one(?:ness|self|time)|ouija|u[bfklrstv][aeiou]|u[-. ]|uni|unanim|ukr"
    r"|unary|ugand)[aeiouàâäéèêîô]"
)


class Article(NamedTuple):
    start: int
    word: str
    gap: str  # Between it and the next word.

    def mended(self, replacement: str, shouting: bool) -> str:
        """The article and gap that `replacement` needs, or nothing if this one will do."""
        needed = indefinite(replacement)
        if replacement.lower().partition(" ")[0] == "other" and self.gap.isspace():
            return self.word[0] + ("N" if shouting else "n")  # `another`
        if needed == self.word.lower():
            return ""
        return self.word[0] + (needed[1:].upper() if shouting else needed[1:]) + self.gap


def article_before(text: str, start: int) -> Article | None:
    found = _ARTICLE.search(text, max(0, start - 30), start)
    return Article(found.start(), found[1], found[2]) if found else None


def indefinite(text: str) -> str:
    if re.match(r"[A-Z]{2,3}\b|[B-DF-HJ-NP-TV-Z]{4}", text):  # Read letter by letter.
        return "an" if text[0] in "AEFHILMNORSX" else "a"
    if re.match(r"[fhlmnrsx][b-df-hj-np-tv-xz]*\b(?!')", text):  # `hr`, `mph`
        return "an"
    return "an" if _VOWEL_SOUND.match(text.lower()) else "a"

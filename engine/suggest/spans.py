"""What a cursor may be on: a word, or a phrase through it."""

from nearword.engine.suggest.tokens import APOSTROPHES, Sentence, Span

_ELIDING = ("fr", "it", "ca")
_CLITICS = ("s", "ll", "d", "ve", "re", "m", "t")


def at_cursor(sentence: Sentence, language: str | None) -> tuple[list[Span], Span | None]:
    """The phrases, longest first, and the single word."""
    if sentence.in_code:
        return [], None
    at, chunk = sentence.cursor(), sentence.chunk()
    odd = [chunk] if chunk and chunk.end > chunk.start else []
    if at is None:
        return odd, None
    words, gaps = sentence.words, sentence.gaps
    if language == "en":
        if at and gaps[at] in APOSTROPHES and words[at] in _CLITICS:
            at -= 1
    elif gaps[at + 1] in APOSTROPHES and words[at + 1 :] and language in _ELIDING:
        at += 1
    word = sentence.span(at, at)
    if language == "fr" and at and gaps[at] in APOSTROPHES and _is_whole(words[at - 1]):
        word = sentence.span(at - 1, at)
    phrases = [span for span in dict.fromkeys([*sentence.phrases(at), *odd]) if span != word]
    phrases.sort(key=lambda span: span.start - span.end)
    negated = language == "en" and gaps[at + 1] in APOSTROPHES and words[at + 1 : at + 2] == ["t"]
    return phrases, None if negated else word


def selected(sentence: Sentence, end: int) -> Span | None:
    """From the sentence's offset to `end`, less the white space at both ends."""
    chosen = sentence.text[sentence.offset : end]
    start, length = end - len(chosen.lstrip()), len(chosen.strip())
    span = sentence.between(start, start + length)
    # A selection is the writer's own word, even in code, but it can't run past its sentence.
    return span if length and span.first <= span.last + 1 <= len(sentence.words) else None


def _is_whole(start: str) -> bool:
    """Whether French letters before an apostrophe are part of one word, as in `aujourd'hui`."""
    return len(start) > 1 and not start.endswith("qu")

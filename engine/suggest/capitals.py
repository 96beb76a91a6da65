"""How a word's capitals pass to its replacement."""

from typing import Literal

Case = Literal["lower", "first", "title", "upper"]


def case_of(typed: str, spelled: str, opens_sentence: bool) -> Case:
    """The writer's own capitals. Those that the term always has (`Haus`, `TV`) don't count."""
    if typed.isupper() and sum(map(str.isupper, typed)) > 1 and not spelled.isupper():
        return "upper"
    if not typed[:1].isupper():
        return "lower"
    if spelled[:1].isupper():
        return "first" if opens_sentence and not spelled.isupper() else "lower"
    words = typed.split()
    return "title" if words[1:] and words[-1][0].isupper() else "first"


def in_case(text: str, case: Case, language: str | None = None) -> str:
    if case == "lower":
        return text
    if case == "title":
        return " ".join(in_case(word, "first", language) for word in text.split(" "))
    if case == "first" and text[1:2].isupper():  # iPod
        return text
    head, tail = (text, "") if case == "upper" else (text[:1], text[1:])
    return (head.replace("i", "İ") if language in ("tr", "az") else head).upper() + tail

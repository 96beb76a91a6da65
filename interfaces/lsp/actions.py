"""Code actions and completions, as JSON: lsprotocol's classes would cost as much as the search."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from nearword.interfaces.lsp.documents import Document
from nearword.interfaces.lsp.markup import escaped
from nearword.models.suggestions import Suggestion
from nearword.models.terms import term_key

Json = dict[str, Any]

ADD, REMOVE = "nearword.addSynonym", "nearword.removeSynonym"
PICK, UNDO = "nearword.pickTerm", "nearword.undo"
REWRITE, FIX = "refactor.rewrite", "quickfix"

_WORDS = r"[^\W_](?:[^\s,/=.;:!?]| (?=\w)){0,60}"
_PAIR = re.compile(rf"\s*({_WORDS}) *[,/=] *({_WORDS})\s*")
_TEXT = 1  # CompletionItemKind.Text


def edits(document: Document, suggestions: Sequence[Suggestion]) -> list[Json]:
    ranges = {span: document.range(*span) for span in {(s.start, s.end) for s in suggestions}}
    return [
        {
            "range": ranges[each.start, each.end],
            "newText": each.article
            + escaped(each.replacement[len(each.article) :], document.markup),
        }
        for each in suggestions
    ]


def replacements(document: Document, suggestions: Sequence[Suggestion]) -> Iterator[Json]:
    for each, edit in zip(suggestions, edits(document, suggestions), strict=True):
        verb, kind = "Replace with", REWRITE
        if each.relation == "spelling":
            verb, kind = "Correct to", FIX
        elif each.original and " " in each.original:
            verb = f'Replace "{each.original}" with'
        labels = f" ({escaped(', '.join(each.labels), 'text')})" if each.labels else ""
        yield {
            "title": f'{verb} "{each.replacement[len(each.article) :]}"{labels}',
            "kind": kind,
            "edit": {"changes": {document.uri: [edit]}},
        }


def removals(suggestions: Sequence[Suggestion]) -> Iterator[Json]:
    for each in suggestions:
        if each.original:
            title = f'Remove "{each.term}" as a synonym of "{each.original}"'
            yield command(title, REMOVE, each.original, each.term)


def additions(term: str, picked: str | None) -> Iterator[Json]:
    """The protocol can't ask for a word, so a synonym is added in two steps, a word at a time."""
    if picked and term_key(picked) != term_key(term):
        yield addition(picked, term)
    yield command(f'Pick "{term}" to give it a synonym', PICK, term)


def addition(term: str, synonym: str) -> Json:
    return command(f'Add "{synonym}" as a synonym of "{term}"', ADD, term, synonym)


def pair_in(selected: str) -> tuple[str, str] | None:
    """The two terms of a selection such as `big, huge`, `big/huge` or `big = huge`."""
    found = _PAIR.fullmatch(selected)
    return (found[1], found[2]) if found and selected.strip().isprintable() else None


def command(title: str, name: str, *arguments: object) -> Json:
    """A bare `Command`: clients built on lsprotocol misread a `CodeAction` that holds one."""
    return {"title": title, "command": name, "arguments": arguments}


def completions(document: Document, suggestions: Sequence[Suggestion]) -> Json:
    items = [
        {"label": each.replacement, "kind": _TEXT, "sortText": f"{at:03}", "textEdit": edit}
        for at, (each, edit) in enumerate(
            zip(suggestions, edits(document, suggestions), strict=True)
        )
    ]
    return {"isIncomplete": True, "items": items}

"""Code actions and completions, as JSON: lsprotocol's classes would cost as much as the search."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from nearword.interfaces.lsp.documents import Document, Markup
from nearword.interfaces.lsp.markup import escaped
from nearword.models.suggestions import Suggestion
from nearword.models.terms import term_key

Json = dict[str, Any]

ADD, REMOVE = "nearword.addSynonym", "nearword.removeSynonym"
PICK, UNDO, REPLACE = "nearword.pickTerm", "nearword.undo", "nearword.replace"
REWRITE, FIX = "refactor.rewrite", "quickfix"

_WORDS = r"[^\W_](?:[^\s,/=.;:!?]| (?=\w)){0,60}"
_PAIR = re.compile(rf"\s*({_WORDS}) *[,/=] *({_WORDS})\s*")
_TEXT = 1  # CompletionItemKind.Text


def edits(document: Document, suggestions: Sequence[Suggestion]) -> list[Json]:
    ranges = {span: document.range(*span) for span in {(s.start, s.end) for s in suggestions}}
    return [
        {"range": ranges[each.start, each.end], "newText": _new_text(each, document.markup)}
        for each in suggestions
    ]


def _new_text(suggestion: Suggestion, markup: Markup) -> str:
    """Only the word is the dictionary's. What stands around it is the document's own text."""
    word = suggestion.replacement.removeprefix(suggestion.article).removesuffix(suggestion.tail)
    return suggestion.article + escaped(word, markup) + suggestion.tail


def replacements(
    document: Document, suggestions: Sequence[Suggestion], versioned: bool
) -> Iterator[Json]:
    """A `versioned` edit is refused by the editor once the text has changed."""
    name = {"uri": document.uri, "version": document.version}
    for each, edit in zip(suggestions, edits(document, suggestions), strict=True):
        yield {
            "title": _title(each),
            "kind": FIX if each.relation == "spelling" else REWRITE,
            "edit": {"documentChanges": [{"textDocument": name, "edits": [edit]}]}
            if versioned
            else {"changes": {document.uri: [edit]}},
        }


def _title(suggestion: Suggestion) -> str:
    word = " ".join(suggestion.replacement[len(suggestion.article) :].split())
    if suggestion.relation == "spelling":
        return f'Did you mean "{word}"?'
    labels = f" ({escaped(', '.join(suggestion.labels), 'text')})" if suggestion.labels else ""
    if not suggestion.ready:
        return f'Insert "{word}"{labels}, then mend the grammar yourself'
    phrase = f' "{suggestion.original}"' if " " in (suggestion.original or "") else ""
    return f'Replace{phrase} with "{word}"{labels}'


def as_command(action: Json) -> Json:
    """For an editor that takes no `CodeAction`: a command, by which we then ask for the edit."""
    return command(action["title"], REPLACE, action["edit"]) if "edit" in action else action


def removals(suggestions: Sequence[Suggestion], uri: str) -> Iterator[Json]:
    for each in suggestions:
        if each.original:
            title = f'Remove "{each.term}" as a synonym of "{each.original}"'
            yield command(title, REMOVE, each.original, each.term, uri)


def additions(term: str, picked: str | None, uri: str) -> Iterator[Json]:
    """The protocol can't ask for a word, so a synonym is added in two steps, a word at a time."""
    if picked and term_key(picked) != term_key(term):
        yield addition(picked, term, uri)
    yield command(f'Pick "{term}" to give it a synonym', PICK, term)


def addition(term: str, synonym: str, uri: str) -> Json:
    return command(f'Add "{synonym}" as a synonym of "{term}"', ADD, term, synonym, uri)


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

"""The server's handlers: from a position to a call of `Store`, and back."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial, reduce
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from nearword.interfaces.lsp import actions
from nearword.interfaces.lsp.actions import Json
from nearword.interfaces.lsp.documents import Document, Markup
from nearword.interfaces.lsp.hover import card
from nearword.interfaces.lsp.opening import Opening, tell
from nearword.interfaces.lsp.protocol import Protocol
from nearword.models.errors import ConflictError, NearwordError
from nearword.models.results import Change
from nearword.models.suggestions import Model
from nearword.store.store import Store

T = TypeVar("T")

SELECTION = 100  # Characters. A longer one is no term, and gets no action.
COMPLETIONS = 30


class Session:
    """One editor's use of its stores."""

    def __init__(
        self, server: LanguageServer, openings: Sequence[Opening], k: int, offensive: bool
    ) -> None:
        assert isinstance(server.protocol, Protocol)
        self._server, self._documents = server, server.protocol.documents
        self._openings, self._latest = openings, openings[0]
        self._k, self._offensive = k, offensive
        self._picked: str | None = None
        self._edits: list[tuple[Opening, Change]] = []  # Others' edits are not its to undo.
        self._editing = asyncio.Lock()

    async def start(self, _: types.InitializedParams) -> None:
        for opening in self._openings:
            try:
                store = await opening.store()
                # Loads the lemmas and the spelling index before the first request wants them.
                store.suggest("nearwords", 0)
            except NearwordError as error:
                opening.complain(error)

    async def finish(self, *_: object) -> None:
        """Edits that are under way get their replies before `shutdown` gets its own."""
        async with self._editing:
            pass

    async def hover(self, params: types.HoverParams) -> Json | None:
        formats = self._takes("text_document.hover.content_format")
        markup: Markup = "text" if formats and "markdown" not in formats else "markdown"

        def answer(store: Store, document: Document, offset: int) -> Json | None:
            word = store.word_at(document.text, offset, offensive=self._offensive)
            if not word or not word.term:
                return None
            kind = "markdown" if markup == "markdown" else "plaintext"
            return {
                "contents": {"kind": kind, "value": card(store, word, word.term, markup)},
                "range": document.range(word.start, word.end),
            }

        return await self._answer(params.text_document.uri, params.position, answer)

    async def code_actions(self, params: types.CodeActionParams) -> list[Json]:
        def answer(store: Store, document: Document, offset: int) -> list[Json]:
            start, end = sorted((offset, document.offset(params.range.end)))
            return self._actions(store, document, start, end) if end - start <= SELECTION else []

        found = await self._answer(params.text_document.uri, params.range.start, answer) or []
        if only := params.context.only:
            kinds = tuple(f"{getattr(kind, 'value', kind)}." for kind in only)
            found = [each for each in found if f"{each.get('kind')}.".startswith(kinds)]
        if self._takes("text_document.code_action.code_action_literal_support"):
            return found
        if self._takes("workspace.apply_edit"):
            return list(map(actions.as_command, found))
        return [each for each in found if "command" in each]

    async def completions(self, params: types.CompletionParams) -> Json | None:
        def answer(store: Store, document: Document, offset: int) -> Json:
            found = store.complete(document.text, offset, COMPLETIONS, offensive=self._offensive)
            return actions.completions(document, found)

        if any(each.building for each in self._openings):  # Typing must not wait.
            return None
        return await self._answer(params.text_document.uri, params.position, answer)

    async def replace(self, edit: types.WorkspaceEdit) -> None:
        await self._server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))

    async def add(self, term: str, synonym: str, *uri: str) -> None:
        self._picked = None
        await self._edit(uri, lambda store: store.add_synonym(term, synonym))

    async def remove(self, term: str, synonym: str, *uri: str) -> None:
        """Of any kind of link: a suggestion may be a related term, or both."""
        await self._edit(uri, lambda store: store.remove_link(term, synonym))

    async def pick(self, term: str) -> None:
        self._picked = term
        tell(self._server, f'Go to a synonym of "{term}", or type one, and open the actions there.')

    async def undo(self) -> None:
        async with self._editing:
            if not self._edits:
                tell(self._server, "This editor has made no edit to undo.")
                return
            opening, last = self._edits[-1]
            outcome = await self._commit(opening, lambda store: store.undo(last.revision))
            if isinstance(outcome, Change | ConflictError):  # A busy store, though, will pass.
                self._edits.pop()

    def _takes(self, capability: str) -> Any:
        """What the editor said of itself under a dotted name, or None."""
        return reduce(
            lambda parent, name: getattr(parent, name, None),
            capability.split("."),
            cast(Any, self._server.client_capabilities),
        )

    def _actions(self, store: Store, document: Document, start: int, end: int) -> list[Json]:
        text, uri, offensive = document.text, document.uri, self._offensive
        if pair := actions.pair_in(text[start:end]):
            return [actions.addition(*pair, uri)]
        # In Helix the cursor is a selection of one character.
        selected = end if end - start > 1 else None
        found = store.suggest(text, start, self._k, offensive=offensive, end=selected)
        if selected and text[start:end].isalpha():
            # In Eglot it is a selection of one word, which may be part of a phrase.
            word = store.word_at(text, start, offensive=offensive)
            if word and word.term and word.end - word.start > end - start:
                found = store.suggest(text, start, self._k, offensive=offensive) + found
                found.sort(key=lambda each: not each.ready)
        term = found[0].original if found else None
        if not term and (word := store.word_at(text, start, offensive=offensive, end=selected)):
            term = word.term if word.term and not word.respelled else " ".join(word.text.split())
        versioned = bool(self._takes("workspace.workspace_edit.document_changes"))
        offered = list(actions.replacements(document, found, versioned))
        if term and term.isprintable():
            offered += actions.additions(term, self._picked, uri)
        offered += actions.removals(found, uri)
        if self._edits:
            offered.append(actions.command(f"Undo: {self._edits[-1][1].summary}", actions.UNDO))
        return offered

    async def _opening_for(self, document: Document | None) -> Opening:
        """The store that knows most of the document's words. Of equals, the one named first."""
        if document and self._openings[1:]:
            known = {}
            for opening in self._openings:
                try:
                    known[opening] = (await opening.store()).coverage(document.text)
                except NearwordError as error:
                    opening.complain(error)
            self._latest = max(known, key=known.__getitem__, default=self._latest)
        return self._latest

    async def _answer(
        self, uri: str, position: types.Position, answer: Callable[[Store, Document, int], T]
    ) -> T | None:
        if not (document := self._documents.get(uri)):
            return None
        text, offset = document.text, document.offset(position)
        if not document.is_prose(offset):
            return None
        opening = await self._opening_for(document)
        try:
            store = await opening.store()
            # Positions are void if the writer typed on while the store was being built.
            result = answer(store, document, offset) if document.text is text else None
        except NearwordError as error:
            opening.complain(error)
            return None
        opening.complain(None)
        return result

    async def _edit(self, uri: Sequence[str], edit: Callable[[Store], Change]) -> None:
        """In the store of the document that is named, if one is, and else in the last one used."""
        async with self._editing:
            opening = await self._opening_for(self._documents.get(str(uri[0])) if uri else None)
            outcome = await self._commit(opening, edit)
            if isinstance(outcome, Change) and outcome.revision is not None:
                self._edits.append((opening, outcome))

    async def _commit(
        self, opening: Opening, edit: Callable[[Store], Change]
    ) -> Change | NearwordError:
        try:
            store = await opening.store()
            change = await asyncio.to_thread(edit, store)  # It may wait for another writer.
        except NearwordError as error:
            tell(self._server, error)
            return error
        done = f"{change.summary} (revision {change.revision} of {store.path})"
        tell(self._server, "The dictionary says so already." if change.revision is None else done)
        return change


def serve(paths: Sequence[Path | None], k: int, offensive: bool, model: Model) -> bool:
    """Speak LSP on standard input and output. Says whether the editor shut down before it left.

    `None` among the paths is the built-in store.
    """
    server = LanguageServer("nearword", version("nearword"), protocol_cls=Protocol)
    openings = [Opening(server, path, model) for path in paths]
    session = Session(server, openings, k, offensive)
    kinds = types.CodeActionOptions([actions.REWRITE, actions.FIX])
    for register, method in (
        (server.feature(types.INITIALIZED), session.start),
        (server.feature(types.SHUTDOWN), session.finish),
        (server.feature(types.TEXT_DOCUMENT_HOVER), session.hover),
        (server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds), session.code_actions),
        (server.feature(types.TEXT_DOCUMENT_COMPLETION), session.completions),
        (server.command(actions.REPLACE), session.replace),
        (server.command(actions.ADD), session.add),
        (server.command(actions.REMOVE), session.remove),
        (server.command(actions.PICK), session.pick),
        (server.command(actions.UNDO), session.undo),
    ):
        register(partial(method))  # pygls sets attributes on a handler, which a method refuses.
    try:
        server.start_io()
    finally:
        for opening in openings:
            opening.close()
    assert isinstance(server.protocol, Protocol)
    return server.protocol.shut_down

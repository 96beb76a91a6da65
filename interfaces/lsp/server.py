"""The server's handlers: from a position to a call of `Store`, and back."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from nearword.interfaces.lsp import actions
from nearword.interfaces.lsp.actions import Json
from nearword.interfaces.lsp.documents import Document, Markup
from nearword.interfaces.lsp.hover import card
from nearword.interfaces.lsp.markup import escaped
from nearword.interfaces.lsp.opening import Opening
from nearword.models.errors import ConflictError, NearwordError
from nearword.models.results import Change
from nearword.store.store import Store

T = TypeVar("T")

SELECTION = 100  # Characters. A longer one is no term, and gets no action.
COMPLETIONS = 30


class _Protocol(LanguageServerProtocol):
    """Keeps our own `Document`s in the place of pygls's."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.documents: dict[str, Document] = {}

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        self.documents[params.text_document.uri] = Document(params.text_document, encoding)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            for change in params.content_changes:
                document.change(change)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.documents.pop(params.text_document.uri, None)


class Session:
    """One editor's use of one store."""

    def __init__(self, server: LanguageServer, path: Path | None, k: int, offensive: bool) -> None:
        assert isinstance(server.protocol, _Protocol)
        self._server, self._documents = server, server.protocol.documents
        self.opening = Opening(server, path)
        self._k, self._offensive = k, offensive
        self._picked: str | None = None
        self._edits: list[Change] = []  # Its own, for undo: others' edits are not its to undo.
        self._complaint = ""

    async def start(self, _: types.InitializedParams) -> None:
        try:
            store = await self.opening.store()
            # Loads the lemmas and the spelling index before the first request wants them.
            store.suggest("nearwords", 0)
        except NearwordError as error:
            self._complain(error)

    async def hover(self, params: types.HoverParams) -> Json | None:
        capabilities = self._server.client_capabilities.text_document
        formats = capabilities and capabilities.hover and capabilities.hover.content_format
        markup: Markup = "text" if formats and "markdown" not in formats else "markdown"

        def answer(store: Store, document: Document) -> Json | None:
            offset = document.offset(params.position)
            word = store.word_at(document.text, offset, offensive=self._offensive)
            if not word or not word.term:
                return None
            kind = "markdown" if markup == "markdown" else "plaintext"
            return {
                "contents": {"kind": kind, "value": card(store, word, word.term, markup)},
                "range": document.range(word.start, word.end),
            }

        return await self._answer(params.text_document.uri, answer)

    async def code_actions(self, params: types.CodeActionParams) -> list[Json]:
        def answer(store: Store, document: Document) -> list[Json]:
            start, end = sorted(map(document.offset, (params.range.start, params.range.end)))
            return self._actions(store, document, start, end) if end - start <= SELECTION else []

        found = await self._answer(params.text_document.uri, answer) or []
        if only := params.context.only:
            kinds = tuple(f"{getattr(kind, 'value', kind)}." for kind in only)
            return [each for each in found if f"{each.get('kind')}.".startswith(kinds)]
        return found

    async def completions(self, params: types.CompletionParams) -> Json | None:
        def answer(store: Store, document: Document) -> Json:
            offset = document.offset(params.position)
            found = store.complete(document.text, offset, COMPLETIONS, offensive=self._offensive)
            return actions.completions(document, found)

        if self.opening.building:  # Typing must not wait.
            return None
        return await self._answer(params.text_document.uri, answer)

    async def add(self, term: str, synonym: str) -> None:
        self._picked = None
        if change := await self._edit(lambda store: store.add_synonym(term, synonym)):
            self._edits.append(change)

    async def remove(self, term: str, synonym: str) -> None:
        """Of any kind of link: a suggestion may be a related term, or both."""
        if change := await self._edit(lambda store: store.remove_link(term, synonym)):
            self._edits.append(change)

    async def pick(self, term: str) -> None:
        self._picked = term
        self.opening.tell(f'Go to a synonym of "{term}", or type one, and open the actions there.')

    async def undo(self) -> None:
        if not self._edits:
            self.opening.tell("This editor has made no edit to undo.")
            return
        last = self._edits[-1]

        def reverse(store: Store) -> Change:
            try:
                return store.undo(last.revision)
            except ConflictError:  # Unlike a busy store, this won't pass.
                self._edits.remove(last)
                raise

        if await self._edit(reverse):
            self._edits.remove(last)

    def _actions(self, store: Store, document: Document, start: int, end: int) -> list[Json]:
        text, offensive = document.text, self._offensive
        if pair := actions.pair_in(text[start:end]):
            return [actions.addition(*pair)]
        # In Helix the cursor is a selection of one character.
        selected = end if end - start > 1 else None
        found = store.suggest(text, start, self._k, offensive=offensive, end=selected)
        if selected and text[start:end].isalpha():
            # In Eglot it is a selection of one word, which may be part of a phrase.
            wider = store.suggest(text, start, self._k, offensive=offensive)
            own = {each.original for each in found}
            found = [each for each in wider if each.original not in own] + found
        term = found[0].original if found else None
        if not term and (word := store.word_at(text, start, offensive=offensive, end=selected)):
            term = word.term if word.term and not word.respelled else " ".join(word.text.split())
        offered = list(actions.replacements(document, found))
        if term and term.isprintable():
            offered += actions.additions(term, self._picked)
        offered += actions.removals(found)
        if self._edits:
            offered.append(actions.command(f"Undo: {self._edits[-1].summary}", actions.UNDO))
        return offered

    async def _answer(self, uri: str, answer: Callable[[Store, Document], T]) -> T | None:
        if not (document := self._documents.get(uri)):
            return None
        text = document.text
        try:
            store = await self.opening.store()
            # Positions are void if the writer typed on while the store was being built.
            result = answer(store, document) if document.text is text else None
        except NearwordError as error:
            self._complain(error)
            return None
        self._complaint = ""
        return result

    async def _edit(self, edit: Callable[[Store], Change]) -> Change | None:
        try:
            store = await self.opening.store()
            change = await asyncio.to_thread(edit, store)  # It may wait for another writer.
        except NearwordError as error:
            self.opening.tell(escaped(str(error), "text"), types.MessageType.Error)
            return None
        if change.revision is None:
            self.opening.tell("The dictionary says so already.")
            return None
        self.opening.tell(f"{change.summary} (revision {change.revision} of {store.path})")
        return change

    def _complain(self, error: NearwordError) -> None:
        """Once, however often the cursor moves."""
        if str(error) != self._complaint:
            self._complaint = str(error)
            self.opening.tell(escaped(str(error), "text"), types.MessageType.Error)


def serve(path: Path | None, k: int, offensive: bool) -> None:
    """Speak LSP on standard input and output until the editor leaves."""
    server = LanguageServer("nearword", version("nearword"), protocol_cls=_Protocol)
    session = Session(server, path, k, offensive)
    kinds = types.CodeActionOptions([actions.REWRITE, actions.FIX])
    for register, method in (
        (server.feature(types.INITIALIZED), session.start),
        (server.feature(types.TEXT_DOCUMENT_HOVER), session.hover),
        (server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds), session.code_actions),
        (server.feature(types.TEXT_DOCUMENT_COMPLETION), session.completions),
        (server.command(actions.ADD), session.add),
        (server.command(actions.REMOVE), session.remove),
        (server.command(actions.PICK), session.pick),
        (server.command(actions.UNDO), session.undo),
    ):
        register(partial(method))  # pygls sets attributes on a handler, which a method refuses.
    try:
        server.start_io()
    finally:
        session.opening.close()

"""Where we depart from pygls's handling of the protocol."""

from collections.abc import Generator
from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol, lsp_method

from nearword.interfaces.lsp.documents import Document


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.documents: dict[str, Document] = {}  # Ours, in the place of pygls's.
        self._started = False

    @property
    def shut_down(self) -> bool:
        return self._shutdown

    def handle_message(self, message: Any) -> None:
        """A request before `initialize` or after `shutdown` gets an error. pygls sends none."""
        method = getattr(message, "method", None)
        self._started |= method == types.INITIALIZE
        if method in (None, types.EXIT) or (self._started and not self._shutdown):
            super().handle_message(message)
        elif hasattr(message, "id"):
            error = (
                types.ResponseError(types.ErrorCodes.InvalidRequest, "The server has shut down.")
                if self._started
                else types.ResponseError(types.ErrorCodes.ServerNotInitialized, "Initialize first.")
            )
            self._send_response(message.id, error=error)

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    def lsp_workspace__execute_command(
        self, params: types.ExecuteCommandParams
    ) -> Generator[Any, Any, Any]:
        """A command can't be cancelled, since its edit would commit all the same."""
        reply = self._request_futures.get(self.msg_id or 0)
        if isinstance(reply, Future):
            reply.set_running_or_notify_cancel()
        return (yield from super().lsp_workspace__execute_command(params))

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        self.documents[params.text_document.uri] = Document(params.text_document, encoding)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            document.version = params.text_document.version
            for change in params.content_changes:
                document.change(change)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.documents.pop(params.text_document.uri, None)

"""A store of the server's, which may have to be built first, or may not open at all."""

import asyncio
import threading
import time
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from nearword.interfaces.lsp.markup import escaped
from nearword.models.errors import NearwordError, StoreError
from nearword.models.suggestions import Model
from nearword.store.store import Store, english_path

TIMEOUT = 10.0  # Seconds that an edit waits for another writer.
_TOKEN = "nearword/build"
_RETRY = 60.0  # Seconds before a build that failed is tried again.


def tell(server: LanguageServer, message: str | BaseException) -> None:
    failed = isinstance(message, BaseException)
    level = types.MessageType.Error if failed else types.MessageType.Info
    text = f"Nearword: {escaped(str(message), 'text')}"
    server.window_show_message(types.ShowMessageParams(level, text))


class Opening:
    def __init__(self, server: LanguageServer, path: Path | None, model: Model) -> None:
        """With no `path`, the store is the built-in English one."""
        self._server, self._path, self._model = server, path, model
        self._store: Store | None = None
        self._build: asyncio.Task[None] | None = None
        self._failed_at: float | None = None
        self._complaint = ""

    @property
    def building(self) -> bool:
        return self._build is not None and not self._build.done()

    async def store(self) -> Store:
        """After a failure, a later call tries again: the user may have mended the cause."""
        if self._store is None and self._path is None and not english_path().exists():
            due = self._failed_at is not None and time.monotonic() > self._failed_at + _RETRY
            if self._build is None or (self._build.done() and due):
                self._build = asyncio.create_task(self._build_english())
            await asyncio.shield(self._build)  # The editor may cancel its request, not the build.
        if self._store is None:
            if self._path is None:
                await asyncio.to_thread(lambda: Store.english().close())  # It may be out of date.
            self._open()
        assert self._store is not None
        return self._store

    def complain(self, error: NearwordError | None) -> None:
        """Once, however often the cursor moves. `None` says that all is well again."""
        if error and str(error) != self._complaint:
            tell(self._server, error)
        self._complaint = str(error or "")

    def close(self) -> None:
        if self._store is not None:
            self._store.close()

    def _open(self) -> None:
        if self._store is not None:  # Another request was first.
            return
        loop = asyncio.get_running_loop()

        def loaded(error: BaseException | None) -> None:
            if error and not loop.is_closed():
                loop.call_soon_threadsafe(tell, self._server, error)

        self._store = Store.open(self._path or english_path(), timeout=TIMEOUT)
        self._store.use_model(self._model, then=loaded)

    async def _build_english(self) -> None:
        first = self._failed_at is None
        if first:
            tell(self._server, "Building the English store, once. Answers wait for it.")
        loop, bar = asyncio.get_running_loop(), self._server.work_done_progress
        outcome: asyncio.Future[None] = loop.create_future()
        shown = False

        def report(stage: str, done: int, total: int | None) -> None:
            if shown and not done:
                bar.report(_TOKEN, types.WorkDoneProgressReport(message=stage))

        def build() -> None:
            try:
                Store.english(progress=report).close()
            except Exception as error:
                self._failed_at = time.monotonic()
                failure = StoreError(f"The English store could not be built. {error}")
                loop.call_soon_threadsafe(outcome.set_exception, failure)
            else:
                loop.call_soon_threadsafe(outcome.set_result, None)

        # A daemon, so that closing the editor ends it. The next build clears what it leaves.
        threading.Thread(target=build, daemon=True).start()
        window = self._server.client_capabilities.window
        if first and window and window.work_done_progress:
            with suppress(JsonRpcException, TimeoutError):
                await asyncio.wait_for(bar.create_async(_TOKEN), 5)
                bar.begin(_TOKEN, types.WorkDoneProgressBegin("Building the English store"))
                shown = True
        try:
            await outcome
        finally:
            if shown:
                bar.end(_TOKEN, types.WorkDoneProgressEnd())
        tell(self._server, "The English store is ready.")

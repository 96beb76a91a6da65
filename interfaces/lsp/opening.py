"""The server's store, which may have to be built first, or may not open at all."""

import asyncio
import threading
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from nearword.store.store import Store, english_path

TIMEOUT = 10.0  # Seconds that an edit waits for another writer.
_TOKEN = "nearword/build"


class Opening:
    def __init__(self, server: LanguageServer, path: Path | None) -> None:
        """With no `path`, the store is the built-in English one."""
        self._server, self._path = server, path
        self._store: Store | None = None
        self._build: asyncio.Task[None] | None = None

    @property
    def building(self) -> bool:
        return self._build is not None and not self._build.done()

    async def store(self) -> Store:
        """After a failure, the next call tries again: the user may have made the store since."""
        if self._store is None and self._path is None and not english_path().exists():
            if self._build is None or self._build.done():
                self._build = asyncio.create_task(self._build_english())
            await asyncio.shield(self._build)  # The editor may cancel its request, not the build.
        if self._store is None:
            self._store = Store.open(self._path or english_path(), timeout=TIMEOUT)
        return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()

    def tell(self, message: str, level: types.MessageType = types.MessageType.Info) -> None:
        self._server.window_show_message(types.ShowMessageParams(level, f"Nearword: {message}"))

    async def _build_english(self) -> None:
        self.tell("Building the English store, once. Answers wait for it.")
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
                loop.call_soon_threadsafe(outcome.set_exception, error)
            else:
                loop.call_soon_threadsafe(outcome.set_result, None)

        # A daemon, so that closing the editor ends it. The next build clears what it leaves.
        threading.Thread(target=build, daemon=True).start()
        window = self._server.client_capabilities.window
        if window and window.work_done_progress:
            with suppress(JsonRpcException, TimeoutError):
                await asyncio.wait_for(bar.create_async(_TOKEN), 5)
                bar.begin(_TOKEN, types.WorkDoneProgressBegin("Building the English store"))
                shown = True
        try:
            await outcome
        finally:
            if shown:
                bar.end(_TOKEN, types.WorkDoneProgressEnd())
        self.tell("The English store is ready.")

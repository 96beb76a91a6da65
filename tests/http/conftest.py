import os
import shutil
from contextlib import ExitStack

import httpx
import pytest
from local_server import TOKEN, served

from nearword import Store


@pytest.fixture(scope="session")
def dictionary(blank, tmp_path_factory):
    """The store that the servers share. A test that edits it brings words of its own."""
    path = shutil.copy(blank, tmp_path_factory.mktemp("private") / "served.db")
    with Store.open(path) as store:
        with store.batch():
            store.add_clique(["big", "large", "huge"])
            store.add_clique(["big", "grown", "adult"])
            store.add_synonym("huge", "vast")
            store.add_synonym("small", "little")
            store.add_antonym("big", "small")
        yield store


@pytest.fixture(scope="session")
def url(dictionary):
    with served(dictionary.path, "--allow-origin", "app://Editor.example/") as url:
        yield url


@pytest.fixture(scope="session")
def locked_url(dictionary):
    with served(dictionary.path, "--read-only") as url:
        yield url


@pytest.fixture(scope="session")
def connect():
    """A client of a server: by default with its own token, and with None as a guest."""
    with ExitStack() as clients:

        def connect(url, token=TOKEN):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            client = httpx.Client(
                base_url=f"{url}/api/", headers=headers, trust_env=False, timeout=30
            )
            return clients.enter_context(client)

        yield connect


@pytest.fixture(scope="session")
def api(url, connect):
    return connect(url)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no `chromium` on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)

import os
import shutil

import httpx
import pytest
from local_server import served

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
    with served(dictionary.path, "--token", "open-sesame", "--read-only") as url:
        yield url


@pytest.fixture(scope="session")
def api(url):
    with httpx.Client(base_url=f"{url}/api/", trust_env=False, timeout=20) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no `chromium` on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)

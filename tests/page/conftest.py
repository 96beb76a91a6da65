import os
import shutil
from itertools import count

import pytest
from local_server import served
from playwright.sync_api import expect, sync_playwright

from nearword import Store

_numbers = count(1)


@pytest.fixture(scope="package")
def program():
    """Find a program on the PATH. Without it the test is skipped, except in CI."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        return stop(f"no `{names[0]}` on PATH")

    return find


@pytest.fixture(scope="package")
def browser(program):
    path = program("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def dictionary(tmp_path_factory):
    """The store that the tests share. One that edits it brings words of its own."""
    with Store.create(tmp_path_factory.mktemp("page") / "words.db", 64, 8, "en") as store:
        with store.batch():
            store.add_clique(["big", "large", "huge"], pos="adjective")
            store.add_clique(["big", "grown", "adult"], pos="adjective")
            store.add_synonym("huge", "vast", pos="adjective")
            store.add_synonym("small", "little", pos="adjective")
            store.add_antonym("big", "small")
            store.add_clique(["house", "home", "dwelling"], pos="noun")
        yield store


@pytest.fixture(scope="package")
def url(dictionary):
    with served(dictionary.path, "--public") as url:
        yield url


@pytest.fixture(scope="package")
def english_url(english):
    with served(english.path, "--read-only") as url:
        yield url


@pytest.fixture
def author():
    """A name that no other test has, so that this one's edits are the only ones of its own."""
    return f"writer{next(_numbers)}"


@pytest.fixture
def visit(browser, dictionary, url, author):
    """Open the page, in a browser of its own. It must raise no error, and ask no other host.

    By default it is signed in as `author`, an editor. With `role=None` it is a guest.
    """
    contexts, faults = [], []

    def watch(page, server):
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: server in r.url or faults.append(r.url))
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))

    def open_page(place="", *, role="editor", token=None, server=url, wait=True, **options):
        if role and not token:
            token = dictionary.add_token(f"{author}-{role}" if contexts else author, role)
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        contexts[-1].on("page", lambda page: watch(page, server))
        page = contexts[-1].new_page()
        page.goto(f"{server}/#{place}" + (f"&token={token}" if token else ""))
        if wait:
            expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

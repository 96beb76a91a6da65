"""What the tests do on the page again and again."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def term(page, where, text):
    """The element for a term, within the element with the id `where`."""
    return page.locator(f'#{where} [data-term="{text}"]')


def expect_word(page, word):
    expect(page.locator("#headword")).to_have_text(word)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def expect_said(page, text):
    expect(page.locator("#toast")).to_contain_text(text)


def start_editing(page):
    page.locator("#edit").click()
    expect(page.locator("#desk")).to_be_attached()


def add(page, text, kind="a synonym"):
    page.get_by_label(f"Add {kind}").fill(text)
    page.keyboard.press("Enter")
    expect_said(page, text.split(",")[0])


def hold(page, key, times=10):
    """Keep a key down, as it repeats."""
    *modifiers, last = key.split("+")
    for each in [*modifiers, *[last] * times]:
        page.keyboard.down(each)
    for each in [last, *modifiers]:
        page.keyboard.up(each)


def slow_double_click(page, control, settled):
    """Click twice on one spot, the second time after the first has had its effect."""
    control.hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        settled()


@contextmanager
def held_back(page, endpoint):
    """Calls of the endpoint wait for the end of the block."""
    waiting, released = [], []
    page.route(
        f"**/api/{endpoint}?*",
        lambda route: route.continue_() if released else waiting.append(route),
    )
    yield
    released.append(True)
    for route in waiting:
        route.continue_()


@contextmanager
def failing(page, endpoint, status=None):
    """Calls of the endpoint get a proxy's page with this status, or else no answer."""
    pattern = f"**/api/{endpoint}?*"
    page.route(
        pattern, lambda r: r.fulfill(status=status, body="<h1>Oh</h1>") if status else r.abort()
    )
    yield
    page.unroute(pattern)


def posts(page):
    """A list that grows by the endpoint of each POST from now on, completions aside."""
    sent = []

    def note(request):
        if request.method == "POST" and "complete_term" not in request.url:
            sent.append(re.search(r"api/(\w+)", request.url)[1])

    page.on("request", note)
    return sent


def settle(page):
    """Wait for the page's next two looks at the server, by when it has sent all that it will."""
    for _ in range(2):
        page.wait_for_event("requestfinished", lambda request: "/api/state" in request.url)


def linked(store, word):
    return {link.term: link.relation for link in store.links(word)}

"""A narrow window, and a finger."""

import pytest
from playwright.sync_api import expect

from page.steps import PHONE, button, expect_said, expect_word, linked, posts, term

LONG = "antidisestablishmentarianism and all that followed from it"

FAULTS = """() => {
    const scope = document.querySelector("dialog") ?? document;
    const controls = "a, button, summary, select, input:not([type=checkbox]), .check";
    const small = [...scope.querySelectorAll(controls)].filter(node => {
        const {width, height} = node.getBoundingClientRect();
        return width && Math.min(width, height) < 43.5;
    });
    const cut = [...scope.querySelectorAll("[data-term]:not(svg *), nav a, h1, h3")].filter(node =>
        node.scrollWidth > node.clientWidth + 1 || node.getBoundingClientRect().right > 360);
    const wide = document.documentElement.scrollWidth > 360 ? ["The page is too wide"] : [];
    return [...small, ...cut].map(node => node.outerHTML).concat(wide);
}"""


@pytest.fixture(scope="module")
def ox(dictionary):
    dictionary.add_clique(["bullock", "ox", LONG], pos="noun")


@pytest.mark.parametrize(
    "place", ["", "term=bullock", "term=bulock", "view=history", "view=review", "view=files"]
)
def test_every_target_fits_a_finger_and_no_term_is_cut(visit, ox, place):
    page = visit(place, **PHONE)
    assert page.evaluate(FAULTS) == []

    button(page, "Edit").tap()
    expect(page.locator("#desk" if "term" in place else "#edit-bar")).to_be_visible()
    assert page.evaluate(FAULTS) == []


def test_a_tap_anywhere_on_a_short_word_opens_it(visit, ox):
    page = visit("term=bullock", **PHONE)
    sent = posts(page)
    word = term(page, "senses", "ox")

    word.tap(position={"x": word.bounding_box()["width"] - 3, "y": 20})

    expect_word(page, "ox")
    assert sent == []


def test_a_link_is_removed_by_touch_in_two_steps(visit, dictionary):
    dictionary.add_clique(["ewe", "ram", "tup"])
    page = visit("term=ram", **PHONE)
    button(page, "Edit").tap()

    term(page, "desk", "ewe").tap()
    assert page.evaluate(FAULTS) == []
    assert "ewe" in linked(dictionary, "ram")
    button(page, "Remove link").tap()
    expect_said(page, "Removed")
    assert "ewe" not in linked(dictionary, "ram")

    button(page.locator("#toast"), "Undo").tap()
    expect(term(page, "desk", "ewe")).to_be_visible()


def test_a_tap_on_the_map_leads_to_that_sense(visit):
    page = visit("term=big", **PHONE)

    term(page, "map", "adult").tap()

    expect(term(page, "senses", "adult")).to_be_in_viewport()
    expect_word(page, "big")


def test_a_word_is_replaced_and_restored_by_touch(visit):
    page = visit("view=write", **PHONE)
    text = page.locator("#text")
    text.fill("Vast halls")

    text.tap(position={"x": 30, "y": 26})
    expect(button(page, "Huge")).to_be_in_viewport()
    assert page.evaluate(FAULTS) == []
    button(page, "Huge").tap()
    expect(text).to_have_value("Huge halls")
    button(page, "Undo").tap()
    expect(text).to_have_value("Vast halls")

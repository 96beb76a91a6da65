import re
from itertools import combinations
from urllib.parse import quote

import pytest
from local_server import served
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def visit(browser, url):
    """Open the page. It must raise no error or dialog, and ask no other host."""
    contexts, faults = [], []

    def open_page(term="", server=url, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda r: r.url.startswith(server) or faults.append(r.url))
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
        page.goto(f"{server}/#term={quote(term)}")
        expect(page.locator("main")).not_to_have_attribute("data-view", "loading")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def on_map(page, term):
    return page.locator("#map").get_by_role("link", name=term, exact=True)


def add(page, term):
    page.get_by_label("Word to add").fill(term)
    page.keyboard.press("Enter")
    expect(on_map(page, term)).to_be_visible()


def test_search_completes_and_shows_senses_cohorts_and_opposites(visit):
    page = visit()

    page.keyboard.type("bi")
    expect(page.get_by_role("option", name="big")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")

    expect(page.locator("#headword")).to_have_text("big")
    expect(page.locator("#map .region")).to_have_count(2)
    expect(page.locator(".sense").last).to_contain_text("Near: vast")
    expect(page.locator("#opposites a").first).to_have_text("small")


def test_a_misspelling_leads_to_the_word(visit):
    page = visit("lagre")

    page.locator("#spellings").get_by_text("large").click()

    expect(on_map(page, "huge")).to_be_visible()


def test_a_click_subtracts_a_sense_and_back_restores_it(visit):
    page = visit("big")

    page.locator(".region", has_text="adult").locator(".badge").click()
    expect(on_map(page, "adult")).to_have_count(0)
    expect(on_map(page, "large")).to_be_visible()

    page.go_back()
    expect(on_map(page, "adult")).to_be_visible()


def test_subtracting_all_of_a_word_says_so_and_keeps_the_map(visit, dictionary):
    dictionary.add_synonym("twin", "double")
    page = visit("twin")

    page.get_by_role("button", name="Subtract").click()

    expect(page.locator("#toast")).to_contain_text("Nothing is left")
    expect(on_map(page, "double")).to_be_visible()


def test_edits_of_another_process_light_up_and_are_not_undone(visit, dictionary):
    dictionary.add_synonym("lamp", "light")
    page = visit("lamp")
    expect(page.locator("#undo")).to_be_disabled()
    add(page, "lantern")

    dictionary.add_synonym("lamp", "torch")
    expect(on_map(page, "torch").locator(".lit")).to_be_visible()
    page.reload()
    page.locator("#undo").click()

    expect(on_map(page, "lantern")).to_have_count(0)
    expect(page.locator("#undo")).to_be_disabled()
    assert dictionary.neighborhood("lamp") == ["lamp", "light", "torch"]


def test_the_keyboard_alone_walks_the_map_removes_a_link_and_undoes(visit, dictionary):
    dictionary.add_clique(["path", "trail", "track"])
    page = visit("path")
    press = page.keyboard.press
    page.get_by_role("button", name="Add", exact=True).focus()

    press("Tab")
    reached = set()
    for key in ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"):
        press(key)
        reached.add(page.locator(":focus").get_attribute("aria-label"))
    assert reached == {"track", "trail"}

    for key in ("Tab", "Tab", "ArrowRight"):
        press(key)
    expect(page.locator("#senses :focus")).to_have_text("trail")
    press("Delete")
    expect(page.locator("#senses .chip a")).to_have_text(["track"])
    press("Control+z")
    expect(page.locator("#senses .chip a")).to_have_text(["track", "trail"])

    press("Home")
    press("Enter")
    expect(page.locator("#headword")).to_have_text("track")


def test_a_term_that_looks_like_markup_stays_text(visit, dictionary):
    dictionary.add_synonym("picture", "image")
    page = visit("picture")

    add(page, MARKUP)
    page.locator("#text").fill(f"{MARKUP} picture")
    expect(page.locator("#replacements")).to_contain_text(MARKUP)
    page.locator("#search").fill("<img")
    page.get_by_role("option", name=MARKUP).click()

    expect(page.locator("#headword")).to_have_text(MARKUP)
    expect(page.locator("#history")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(1)  # The logo.


def test_a_clicked_word_is_replaced_in_place_after_astral_characters(visit):
    page = visit()
    text = page.locator("#text")
    text.fill("😀😀😀😀😀😀 Vast\nhalls 😀")

    word = page.evaluate(
        """() => {
            const range = new Range(), copy = document.getElementById("highlight");
            copy.normalize();
            range.setStart(copy.firstChild, 14);
            range.collapse(true);
            return range.getBoundingClientRect().toJSON();
        }"""
    )
    page.mouse.click(word["x"], word["y"] + word["height"] / 2)
    expect(page.locator("#highlight mark")).to_have_text("Vast")
    page.locator("#replacements").get_by_text("Huge").click()

    expect(text).to_have_value("😀😀😀😀😀😀 Huge\nhalls 😀")
    page.keyboard.press("Control+z")
    expect(text).to_have_value("😀😀😀😀😀😀 Vast\nhalls 😀")


def test_a_locked_read_only_server_asks_for_its_token_and_offers_no_edits(visit, locked_url):
    page = visit("big", locked_url)

    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("not this server's token")
    page.get_by_label("Token").fill("open-sesame")
    page.keyboard.press("Enter")

    expect(on_map(page, "large")).to_be_visible()
    expect(page.locator("#add")).to_be_hidden()


def test_the_page_follows_the_system_theme_until_told_otherwise(visit):
    page = visit(color_scheme="dark")
    dark, light = re.compile(r"rgb\(\d\d, "), re.compile(r"rgb\(2\d\d, ")

    expect(page.locator("body")).to_have_css("background-color", dark)
    page.locator("#theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_real_maps_fit_the_screen_and_no_text_collides(visit, english):
    with served(english.path, "--read-only") as server:
        for term, width in (("house", 1360), ("give up", 360)):
            page = visit(term, server, viewport={"width": width, "height": 800})
            boxes = page.locator("#map .label").evaluate_all(
                """labels => labels.map(label => {
                    const texts = [...label.querySelectorAll("text")];
                    const lines = texts.map(text => text.getBoundingClientRect());
                    const side = (name, pick) => pick(...lines.map(line => line[name]));
                    return [side("left", Math.min), side("top", Math.min),
                            side("right", Math.max), side("bottom", Math.max)];
                })"""
            )

            assert len(boxes) > 30
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            for a, b in combinations(boxes, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]

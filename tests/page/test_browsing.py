import re
from itertools import combinations

import pytest
from local_server import TOKEN
from playwright.sync_api import expect

from page.steps import (
    button,
    expect_word,
    failing,
    held_back,
    posts,
    settle,
    slow_double_click,
    term,
)


def subtract_button(page, word):
    return page.locator(".sense", has=page.locator(f'[data-term="{word}"]')).locator(
        ".heading button"
    )


def test_a_word_leads_with_its_synonyms_by_sense(visit):
    page = visit()

    page.keyboard.type("bi")
    expect(page.get_by_role("option", name="big")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")

    expect_word(page, "big")
    senses = [
        set(each.locator(".strong").all_inner_texts()) for each in page.locator(".sense").all()
    ]
    assert {"large", "huge"} in senses and {"grown", "adult"} in senses
    expect(page.locator("main h2:visible").first).to_have_text("Synonyms")
    expect(page.locator("#map .region")).to_have_count(2)
    expect(page.locator("#opposites a").first).to_have_text("small")


def test_the_home_screen_offers_words_and_filters_all_of_them(visit, dictionary):
    dictionary.add_clique([f"zed{number:03}" for number in range(130)])
    page = visit("order=alphabet")
    expect(page.locator("main")).to_contain_text("This is a thesaurus")
    expect(page.locator("#everyday a").first).to_be_visible()

    page.get_by_label("Filter the words").press_sequentially("zed")
    expect(page.locator("#all-words")).to_contain_text("130 words")
    button(page, "Next").click()
    expect(page.locator("#terms a")).to_have_text([f"zed{n}" for n in range(120, 130)])

    page.get_by_label("Filter the words").fill("ho*e")
    page.get_by_label("Part of speech").select_option("noun")
    page.reload()
    expect(page.locator("#terms a")).to_have_text(["home", "house"])


def test_a_misspelling_leads_to_the_word(visit):
    page = visit("term=lagre")

    term(page, "spellings", "large").click()

    expect_word(page, "large")


def test_no_key_edits_outside_the_editing_mode(visit):
    page = visit("term=big")
    sent = posts(page)

    term(page, "senses", "huge").focus()
    for key in ("Backspace", "Delete", "Control+z"):
        page.keyboard.press(key)

    settle(page)
    assert sent == []


def test_a_subtraction_is_in_the_address_and_applies_once(visit):
    page = visit("term=big")

    gone = expect(term(page, "map", "adult"))
    slow_double_click(page, subtract_button(page, "adult"), lambda: gone.to_have_count(0))

    assert page.url.count("without=") == 1
    expect(page.locator(":focus")).to_have_text("Restore")
    expect(page.locator(":focus")).to_be_in_viewport()
    other = page.context.new_page()
    other.goto(page.url)
    expect(term(other, "map", "large")).to_be_visible()
    expect(other.locator('[data-term="adult"]')).to_have_count(0)
    page.go_back()
    expect(term(page, "map", "adult")).to_be_visible()


def test_the_opposites_of_a_subtracted_sense_go_with_it(visit, english_url):
    page = visit("term=cold", server=english_url, token=TOKEN)
    expect(term(page, "opposites", "warm")).to_be_visible()

    subtract_button(page, "chilly").first.click()

    expect(term(page, "opposites", "warm")).to_have_count(0)
    expect(term(page, "opposites", "passionate")).to_be_visible()


def test_with_every_sense_subtracted_the_page_says_so(visit):
    page = visit("term=big")

    for word in ("adult", "large"):
        subtract_button(page, word).click()
        expect(term(page, "senses", word)).to_have_count(0)

    expect(page.locator("#map")).to_contain_text("You have subtracted all of this word")
    page.get_by_role("button", name="Restore").first.click()
    expect(page.locator("#map .region")).to_have_count(1)


def test_the_dropdown_has_the_word_that_a_form_stands_for(visit, english_url):
    page = visit(server=english_url, token=TOKEN)

    for typed, word in {"children": "child", "went": "go", "mice": "mouse"}.items():
        page.locator("#search").fill(typed)
        expect(page.get_by_role("listbox").get_by_text(word, exact=True)).to_be_visible()


def test_back_takes_one_step_and_restores_the_scroll_and_the_search_box(visit, english_url):
    page = visit("term=run", server=english_url, token=TOKEN)
    page.get_by_role("button", name="more senses").click()
    last = page.locator("#senses a").last
    last.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")

    for _ in range(2):
        page.locator("#search").fill("house")
        page.keyboard.press("Enter")
        expect_word(page, "house")
    assert page.evaluate("scrollY") == 0
    page.go_back()

    expect_word(page, "run")
    expect(page.locator("#search")).to_have_value("run")
    assert page.evaluate("scrollY") == scrolled > 500


def test_a_slow_look_up_shows_a_sign_and_lets_the_next_word_be_typed(visit):
    page = visit("term=big")

    with held_back(page, "synonyms"):
        term(page, "senses", "huge").click()
        expect(page.locator(".word")).to_have_css("opacity", "0.4")
        page.locator("#search").fill("sma")

    expect_word(page, "huge")
    expect(page.locator("#search")).to_be_focused()


@pytest.mark.parametrize("status", [None, 503])
def test_a_failed_look_up_takes_the_old_word_away_and_can_be_tried_again(visit, status):
    page = visit("term=big")

    with failing(page, "map", status):
        term(page, "senses", "huge").click()
        expect(page.locator("h1")).to_have_text("This didn't load")
    button(page, "Try again").click()

    expect_word(page, "huge")


def test_a_page_that_loads_while_the_server_is_down_says_so_and_recovers(visit):
    page = visit("term=big")

    with failing(page, "*", 503):
        page.reload()
        expect(button(page, "Try again")).to_be_visible()
        settle(page)

    expect_word(page, "big")


def test_the_keyboard_walks_the_lists_and_lands_on_the_new_word(visit):
    page = visit("term=big", viewport={"width": 700, "height": 400})
    press = page.keyboard.press

    for _ in range(2):  # The senses are one stop, and the map is the next.
        press("Tab")
    reached = set()
    for key in ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"):
        press(key)
        reached.add(page.locator("#map :focus").get_attribute("aria-label"))
    assert len(reached) > 1
    for _ in range(2):
        press("Tab")
    expect(page.locator("#opposites :focus")).to_have_text("small")
    press("Enter")

    expect(page.locator("h1:focus")).to_have_text("small")
    expect(page.locator(":focus")).to_be_in_viewport()


def test_offensive_words_are_hidden_until_asked_for_and_then_marked(visit, dictionary):
    dictionary.add_synonym("villager", "rustic")
    dictionary.add_synonym("villager", "yokel", labels=["offensive"])
    page = visit("term=villager")
    expect(term(page, "senses", "rustic")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("yokel")

    button(page, "Settings").click()
    page.get_by_label("Show offensive words").check()
    page.keyboard.press("Escape")

    for where in ("senses", "closest"):
        expect(term(page, where, "yokel").locator(".offensive")).to_have_text("offensive")


def test_the_colours_follow_the_system_until_told_otherwise(visit):
    page = visit(color_scheme="dark")
    dark, light = re.compile(r"rgb\(\d\d, "), re.compile(r"rgb\(2\d\d, ")

    expect(page.locator("body")).to_have_css("background-color", dark)
    button(page, "Settings").click()
    page.get_by_label("Colours").select_option("light")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


@pytest.mark.parametrize(("word", "width"), [("house", 1360), ("give up", 360)])
def test_real_maps_fit_the_window_and_no_text_collides(visit, english_url, word, width):
    size = {"width": width, "height": 800}
    page = visit(f"term={word}", server=english_url, token=TOKEN, viewport=size)

    boxes = page.locator("#map .label").evaluate_all(
        """labels => labels.map(label => {
            const lines = [...label.querySelectorAll("text")].map(t => t.getBoundingClientRect());
            const side = (name, pick) => pick(...lines.map(line => line[name]));
            return [side("left", Math.min), side("top", Math.min),
                    side("right", Math.max), side("bottom", Math.max)];
        })"""
    )

    assert len(boxes) > 20
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]

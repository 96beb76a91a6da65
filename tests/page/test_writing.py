import pytest
from local_server import TOKEN
from playwright.sync_api import expect

from page.steps import (
    add,
    button,
    failing,
    held_back,
    linked,
    slow_double_click,
    start_editing,
)

LONG_TEXT = "\n\n".join(["It was a big house on a small hill. " * 12] * 28)


def offer(page, text):
    return button(page.locator("#offers"), text)


def writing(visit, text, **options):
    page = visit("view=write", **options)
    page.keyboard.insert_text(text)
    return page, page.locator("#text")


def test_a_clicked_word_is_replaced_in_place_after_astral_characters(visit):
    page, text = writing(visit, "😀" * 1500 + "\n😀😀 Vast")
    spot = page.locator("#highlight mark").bounding_box()
    page.keyboard.type("\nhalls")

    text.evaluate("field => field.setSelectionRange(3007, 3007)")
    expect(page.locator("#highlight mark")).to_have_text("Vast")
    offer(page, "Huge").click()

    assert spot["width"] > 10
    expect(text).to_have_value("😀" * 1500 + "\n😀😀 Huge\nhalls")


def test_undo_restores_a_replaced_word_and_typing_goes_on_after_it(visit):
    page, text = writing(visit, "It is vast")
    page.keyboard.press("ArrowLeft")
    offer(page, "huge").click()

    page.keyboard.press("Control+z")
    page.keyboard.type(" and cold")

    expect(text).to_have_value("It is vast and cold")


def test_undo_takes_a_word_at_a_time_by_key_or_button_and_redo_brings_it_back(visit):
    page = visit("view=write")
    text = page.locator("#text")
    page.keyboard.type("One big house")

    page.keyboard.press("Control+z")
    expect(text).to_have_value("One big ")
    button(page, "Undo").click()
    expect(text).to_have_value("One ")
    button(page, "Redo").click()
    page.keyboard.press("Control+Shift+z")
    expect(text).to_have_value("One big house")


def test_undo_after_a_double_click_on_a_replacement_is_for_the_text(visit, dictionary):
    page = visit("term=quill")
    start_editing(page)
    add(page, "pen")
    page.get_by_role("link", name="Write").click()
    text = page.locator("#text")
    text.fill("My quill")

    slow_double_click(
        page, offer(page, "pen"), lambda: expect(offer(page, "quill")).to_be_visible()
    )
    expect(text).to_have_value("My pen")
    page.keyboard.press("Control+z")

    expect(text).to_have_value("My quill")
    assert linked(dictionary, "quill") == {"pen": "synonym"}


def test_the_text_outlasts_its_tab_and_no_older_tab_overwrites_it(visit):
    page, _ = writing(visit, "First")
    older, address = page.context.new_page(), page.url
    older.goto(address)
    page.locator("#text").press_sequentially(" draft")
    expect(older.locator("#text")).to_have_value("First draft")
    context = page.context
    page.close()
    older.close()

    later = context.new_page()
    later.goto(address)

    expect(later.locator("#text")).to_have_value("First draft")


def test_a_text_that_the_browser_cannot_keep_is_warned_of(visit):
    page = visit("view=write")
    page.evaluate("() => localStorage.setItem('ballast', 'x'.repeat(5_242_000))")

    page.keyboard.insert_text("word " * 400)

    expect(page.locator("#kept")).to_contain_text("Download it before you leave")


def test_tab_and_enter_right_after_a_move_never_change_the_previous_word(visit):
    page, text = writing(visit, "house is vast")
    expect(offer(page, "huge")).to_be_visible()

    with held_back(page, "suggest"):
        for key in ("Home", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(text).to_have_value("house is vast")

    expect(page.locator("#offers :focus")).to_have_text(["home"])
    page.keyboard.press("Enter")
    expect(text).to_have_value("home is vast")


def test_without_the_server_no_old_list_stays(visit):
    page, _ = writing(visit, "house is vast")
    expect(offer(page, "huge")).to_be_visible()

    with failing(page, "suggest"):
        page.keyboard.press("Home")
        expect(page.locator("#offers")).to_contain_text("can't be reached")
        expect(offer(page, "huge")).to_have_count(0)
    button(page, "Try again").click()

    expect(offer(page, "home")).to_be_visible()


def test_with_no_offers_tab_stays_in_the_pane_and_escape_returns(visit):
    page, text = writing(visit, "Qwxzt")
    expect(page.locator("#offers-title")).to_have_text("No replacement for “Qwxzt”")

    page.keyboard.press("Tab")
    expect(page.get_by_label("Replacements")).to_be_focused()
    page.keyboard.press("Escape")
    expect(text).to_be_focused()


@pytest.mark.parametrize("size", [(1280, 720), (360, 400)])
def test_in_a_long_text_the_word_and_its_replacements_are_seen_together(visit, size):
    page, text = writing(
        visit, LONG_TEXT, viewport=dict(zip(("width", "height"), size, strict=True))
    )
    page.keyboard.press("Control+Home")

    for _ in range(4):
        page.keyboard.press("PageDown")
    cursor = text.evaluate("field => field.selectionStart")
    for _ in range(LONG_TEXT.index("big", cursor) - cursor + 1):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")

    assert cursor > 500
    expect(page.locator("#offers :focus")).to_be_in_viewport(ratio=1)
    expect(page.locator("#highlight mark")).to_have_text("big")
    expect(page.locator("#highlight mark")).to_be_in_viewport(ratio=0.9)


def test_selecting_a_paragraph_is_no_error(visit):
    page, _ = writing(visit, LONG_TEXT)

    page.keyboard.press("Control+a")

    expect(page.locator("#offers")).to_have_text("Select one word or a short phrase.")
    expect(page.locator(".fault, .failure")).to_have_count(0)


def test_a_spelling_is_a_question(visit):
    page, text = writing(visit, "Two dwelings")

    expect(page.locator("#offers-title")).to_have_text("Did you mean")
    offer(page, "dwellings").click()

    expect(offer(page, "homes")).to_be_visible()
    expect(text).to_have_value("Two dwellings")


def test_the_writer_gets_more_on_demand_and_chooses_a_sense(visit, english_url):
    page, _ = writing(visit, "She is very bright", server=english_url, token=TOKEN)
    offers = page.locator("#offers .chip")
    expect(offers).to_have_count(10)

    button(page, "More").click()
    expect(offers.nth(10)).to_be_visible()

    senses = page.get_by_label("Sense")
    lists = set()
    for index in (1, 2):
        with page.expect_response(lambda response: "/suggest" in response.url) as answer:
            senses.select_option(index=index)
        expected = [each["replacement"] for each in answer.value.json()]
        expect(offers).to_contain_text(expected)
        lists.add(tuple(expected))
    assert len(lists) == 2


def test_a_replacement_whose_form_is_unknown_is_shown_but_not_inserted(visit):
    page = visit("view=write")

    def doubt_the_forms(route):
        route.fulfill(json=[each | {"ready": False} for each in route.fetch().json()])

    page.route("**/api/suggest?*", doubt_the_forms)
    page.keyboard.insert_text("Two houses")

    expect(page.locator(".unready")).to_contain_text("home")
    expect(page.locator("#offers button")).to_have_count(0)

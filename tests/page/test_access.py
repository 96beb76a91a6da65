from local_server import TOKEN, served
from playwright.sync_api import expect

from page.steps import button, expect_word, failing, posts, settle, start_editing, term


def test_a_token_is_asked_for_taken_as_pasted_and_lost_when_revoked(visit, dictionary, author):
    token = dictionary.add_token(author, "editor")
    with served(dictionary.path) as server:
        page = visit("term=big", role=None, server=server)

        page.keyboard.type("wrong\n")
        expect(page.get_by_role("alert")).to_have_text("That token isn't right.")
        page.get_by_label("Token").fill(f" {token}\u200b ")
        page.keyboard.press("Enter")
        expect_word(page, "big")
        expect(page.locator("body")).not_to_contain_text("isn't right")

        dictionary.revoke_token(author)
        expect(page.locator("h1")).to_have_text("Sign in to this dictionary")
        page.get_by_label("Token").fill(f"{server}/#token={TOKEN}")
        page.keyboard.press("Enter")
        expect_word(page, "big")


def test_the_token_leaves_the_address(visit):
    page = visit("term=big")

    assert page.url.endswith("/#term=big")
    expect(button(page, "Edit")).to_be_visible()


def test_a_reader_sends_no_edit_even_from_a_tab_that_was_editing(visit, dictionary, author):
    page = visit("term=big")
    start_editing(page)
    sent = posts(page)

    page.goto(f"{page.url}&token={dictionary.add_token(f'{author}-reads', 'reader')}")
    term(page, "senses", "huge").focus()
    for key in ("Delete", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)

    settle(page)
    assert sent == []
    expect(page.locator("#edit")).to_be_hidden()
    expect(page.locator("#edit-bar")).to_be_hidden()


def test_a_lost_connection_is_shown_and_what_was_missed_is_caught_up(visit, dictionary):
    dictionary.add_synonym("ship", "vessel")
    page = visit("term=ship")

    with failing(page, "*"):
        expect(page.locator("#offline")).to_contain_text("No connection")
        dictionary.add_synonym("ship", "boat")

    expect(term(page, "senses", "boat")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


def test_on_a_public_server_a_revoked_token_leaves_a_guest(visit, dictionary, author):
    page = visit("term=big")

    dictionary.revoke_token(author)

    expect(page.locator("#edit")).to_have_text("Suggest")
    expect_word(page, "big")

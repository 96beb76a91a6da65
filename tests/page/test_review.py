from playwright.sync_api import expect

from page.steps import button, expect_said, hold, linked, settle, start_editing


def request_synonym(page, word):
    page.get_by_label("Add a synonym").fill(word)
    page.keyboard.press("Enter")
    page.get_by_label("Reason").fill(f"I say {word}")
    page.get_by_label("Your name").fill("Gus")
    button(page, "Send request").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_guest_requests_and_an_editor_decides_by_keyboard(visit, dictionary):
    dictionary.add_synonym("tired", "weary")
    guest = visit("term=tired", role=None)
    start_editing(guest)
    expect(guest.locator("#edit-bar")).to_contain_text("You can request changes")
    for word in ("sleepy", "purple", "drowsy"):
        request_synonym(guest, word)
    expect_said(guest, "Nothing changes until an editor accepts it")
    assert linked(dictionary, "tired").keys() == {"weary"}

    page = visit("view=review")
    expect(page.locator("#waiting")).to_have_text("3")
    current = page.locator("#queue .current")
    expect(current).to_contain_text("Gus")
    expect(current.locator(".diff")).to_contain_text("sleepy")
    page.keyboard.down("a")
    expect(current.locator(".diff")).to_contain_text("purple")
    hold(page, "a")
    page.keyboard.down("r")
    expect(page.get_by_label("Reason")).to_be_focused()
    hold(page, "r")
    page.keyboard.type("It is a colour\n")
    expect(current.locator(".diff")).to_contain_text("drowsy")
    page.keyboard.press("a")

    expect(page.locator("#queue")).to_have_text("No request is waiting.")
    assert linked(dictionary, "tired").keys() == {"weary", "sleepy", "drowsy"}
    guest.goto(guest.url.replace("term=tired", "view=review&list=decided"))
    expect(guest.locator("#queue > li", has_text="purple")).to_contain_text("It is a colour")
    expect(button(guest, "Accept")).to_have_count(0)


def test_proposals_are_accepted_or_rejected_for_good(visit, dictionary):
    with dictionary.batch():
        for pair in (("sofa", "settee"), ("shop", "store")):
            for number in range(12):
                for word in pair:
                    dictionary.add_synonym(word, f"{pair[0]} {number}")
    page = visit("view=review&list=proposals")

    for pair, key, said in (("sofa", "a", "Added"), ("shop", "r", "won't be proposed")):
        page.locator("#queue .opener", has_text=pair).first.click()
        page.keyboard.press(key)
        expect_said(page, said)

    settle(page)
    assert linked(dictionary, "sofa")["settee"] == "synonym"
    assert "store" not in [each.synonym for each in dictionary.propose("shop")]
    expect(page.locator("#queue")).not_to_contain_text("store")

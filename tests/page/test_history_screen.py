from playwright.sync_api import expect

from page.steps import (
    add,
    button,
    expect_said,
    hold,
    linked,
    settle,
    slow_double_click,
    start_editing,
    term,
)


def test_a_change_shows_its_author_its_reason_and_its_diff(visit, dictionary):
    dictionary.add_clique(["brook", "creek", "rill"], author="ada", reason="seen on a walk")
    dictionary.add_synonym("pond", "pool", author="bob")
    page = visit("view=history")

    page.get_by_label("Author").fill("ada")
    page.keyboard.press("Enter")
    row = page.locator("#history > li")
    expect(row).to_have_count(1)
    row.locator("summary").click()

    expect(row).to_contain_text("seen on a walk")
    expect(row.locator(".added li")).to_have_count(3)
    expect(row.locator(".added")).to_contain_text("creek is a synonym of brook")


def test_a_link_that_changed_its_kind_is_shown_once(visit, dictionary):
    dictionary.add_synonym("oak", "tree")
    dictionary.add_related("oak", "tree", "broader")
    page = visit("view=history&word=oak")

    page.locator("summary").first.click()

    expect(page.locator(".diff li")).to_have_text(["tree is broader than oak (was: synonym)"])


def test_the_history_goes_back_to_the_first_change(visit, dictionary):
    for number in range(45):
        dictionary.add_synonym("many", f"heap {number}", author="counter")
    page = visit("view=history&author=counter")

    page.get_by_role("link", name="Older").click()

    expect(page.locator("#history > li")).to_have_count(5)
    expect(page.locator("#history > li").last).to_contain_text("heap 0")


def test_an_edit_is_undone_and_redone_from_any_tab_and_others_are_left(visit, dictionary):
    page = visit("term=lamp")
    start_editing(page)
    add(page, "lantern")
    dictionary.add_synonym("lamp", "torch")
    expect(term(page, "desk", "torch")).to_contain_class("lit")

    other = page.context.new_page()
    other.goto(page.url)
    start_editing(other)
    other.locator("#undo").click()
    expect(term(page, "desk", "lantern")).to_have_count(0)
    expect(page.locator("#undo")).to_be_disabled()
    assert linked(dictionary, "lamp").keys() == {"torch"}

    page.locator("#redo").click()
    expect(term(other, "desk", "lantern")).to_be_visible()
    expect(other.locator("#redo")).to_be_disabled()


def test_a_double_click_or_a_held_key_undoes_one_edit_and_each_can_be_redone(visit, dictionary):
    page = visit("term=gale")
    start_editing(page)
    for word in ("storm", "squall", "tempest", "blast"):
        add(page, word)

    slow_double_click(page, page.locator("#undo"), lambda: expect_said(page, "Undone"))
    page.keyboard.down("Control")
    page.keyboard.down("z")
    expect(term(page, "desk", "tempest")).to_have_count(0)
    settle(page)
    hold(page, "Control+z")
    settle(page)
    assert linked(dictionary, "gale").keys() == {"storm", "squall"}

    for word in ("tempest", "blast"):
        page.keyboard.press("Control+Shift+z")
        expect(page.locator("#toast", has_text="Redone")).to_contain_text(word)


def test_a_blocked_undo_names_what_blocks_it_and_keeps_its_button(visit, dictionary, author):
    dictionary.add_synonym("quiet", "hushed", author=author)
    blocked = dictionary.add_synonym("quiet", "still", author=author)
    dictionary.remove_entry(dictionary.entries("still")[0].id, author=author)
    page = visit(f"view=history&author={author}")
    undo = button(page, f"Undo: {blocked.summary}")

    undo.click()
    expect(page.get_by_role("dialog")).to_contain_text("Removed entry")
    button(page, "Cancel").click()
    undo.click()
    button(page, "Take them back too").click()

    expect(button(page, f"Redo: {blocked.summary}")).to_be_visible()
    assert linked(dictionary, "quiet").keys() == {"hushed"}


def test_undoing_the_edit_of_someone_else_asks_first(visit, dictionary):
    change = dictionary.add_synonym("meadow", "lea", author="cy")
    page = visit("view=history&word=meadow")

    button(page, f"Undo: {change.summary}").click()
    expect(page.get_by_role("dialog")).to_contain_text("by cy")
    assert linked(dictionary, "meadow")
    button(page.get_by_role("dialog"), "Undo").click()

    expect_said(page, "Undone")
    assert dictionary.terms("meadow") == []

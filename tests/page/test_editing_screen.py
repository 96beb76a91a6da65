from urllib.parse import quote

from playwright.sync_api import expect

from page.steps import (
    add,
    button,
    expect_said,
    expect_word,
    failing,
    hold,
    linked,
    posts,
    settle,
    start_editing,
    term,
)

MARKUP = "<img src=x onerror=alert(1)>"


def editing(visit, word, **options):
    page = visit(f"term={quote(word)}", **options)
    start_editing(page)
    return page


def confirm(page, verb):
    button(page.get_by_role("dialog"), verb).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_words_with_commas_between_become_a_group(visit, dictionary):
    page = visit(f"term={quote('merry, jolly, cheery')}")

    button(page, "Add these as synonyms").click()
    page.keyboard.press("End")
    page.keyboard.type(', "ho, ho", 1,000 smiles,')
    confirm(page, "Add group")

    expect_word(page, "merry")
    assert dictionary.cliques("jolly") == [("1,000 smiles", "cheery", "ho, ho", "jolly", "merry")]


def test_a_new_word_gets_synonyms_and_opposites_several_at_a_time(visit, dictionary):
    page = visit("term=soggy")

    button(page, "Add this word").click()
    add(page, "damp, sodden")
    add(page, "arid, parched", "an opposite")

    assert dictionary.cliques("soggy") == [("damp", "sodden", "soggy")]
    assert linked(dictionary, "parched") == {"soggy": "antonym"}


def test_a_term_is_renamed_merged_and_deleted(visit, dictionary):
    dictionary.add_synonym("colur", "hue")
    dictionary.add_synonym("color", "tint")
    page = editing(visit, "colur")

    button(page, "Rename").click()
    page.keyboard.type("color\n")
    expect(page.get_by_role("alert")).to_contain_text("color")
    page.get_by_label("New spelling").fill("colour")
    confirm(page, "Rename")
    expect_word(page, "colour")

    button(page, "Merge").click()
    page.keyboard.type("color\n")
    expect_word(page, "color")
    assert linked(dictionary, "color").keys() == {"hue", "tint"}

    button(page, "Delete").click()
    confirm(page, "Delete")
    expect(page.locator("#unknown")).to_contain_text("This isn't in the dictionary")
    assert dictionary.terms("colo") == []


def test_a_link_changes_its_kind_and_gets_a_label(visit, dictionary):
    dictionary.add_antonym("car", "banger")
    page = editing(visit, "car")

    for kind, labels in (("synonym", "slang"), ("narrower", "slang, dated"), ("antonym", "")):
        before = dictionary.history(1)[0].revision
        term(page, "desk", "banger").click()
        page.get_by_label("Kind of link").last.select_option(kind)
        if labels:
            page.get_by_label("Labels").fill(labels)
        confirm(page, "Save")

        (link,) = dictionary.links("car")
        assert (link.relation, ", ".join(link.labels)) == (kind, labels)
        assert dictionary.links("banger")[0].labels == ()
        expect_said(page, dictionary.history(1)[0].summary)
        assert dictionary.history(1)[0].revision == before + 1


def test_backspace_removes_nothing_and_a_held_delete_one_link(visit, dictionary):
    dictionary.add_clique(["path", "lane", "road", "track", "trail"])
    page = editing(visit, "path")
    sent = posts(page)

    term(page, "desk", "lane").focus()
    page.keyboard.press("Backspace")
    page.keyboard.down("Delete")
    expect_said(page, "Removed")
    hold(page, "Delete")

    settle(page)
    assert sent == ["remove_link"]
    expect(page.locator(":focus")).to_have_text("road")


def test_a_double_click_on_add_adds_once_and_says_so(visit):
    page = editing(visit, "kettle")
    sent = posts(page)

    page.get_by_label("Add a synonym").fill("boiler")
    button(page, "Add").first.dblclick()

    settle(page)
    expect_said(page, "Added the synonyms kettle and boiler")
    assert sent == ["add_synonym"]


def test_an_edit_that_waits_for_another_writer_says_so(visit, dictionary):
    page = editing(visit, "queue")

    with dictionary.batch():
        dictionary.add_synonym("lock", "bolt")
        page.get_by_label("Add a synonym").fill("line")
        page.keyboard.press("Enter")
        expect_said(page, "Someone else may be changing the dictionary")

    expect(term(page, "desk", "line")).to_be_visible()


def test_an_edit_that_fails_gives_the_typed_words_back(visit):
    page = editing(visit, "fragile")

    with failing(page, "add_synonym"):
        page.get_by_label("Add a synonym").fill("brittle")
        page.keyboard.press("Enter")
        expect_said(page, "can't be reached")

    expect(page.get_by_label("Add a synonym")).to_have_value("brittle")


def test_the_fields_keep_their_text_through_a_redraw_but_not_to_the_next_word(visit, dictionary):
    dictionary.add_synonym("stone", "rock")
    page = editing(visit, "stone")
    page.get_by_label("Kind of link to add").select_option("broader")
    page.get_by_label("Add a linked word").fill("miner")

    dictionary.add_synonym("stone", "pebble")
    expect(term(page, "desk", "pebble")).to_be_visible()
    page.keyboard.type("al")
    expect(page.get_by_label("Add a linked word")).to_have_value("mineral")

    term(page, "closest", "rock").click()
    expect_word(page, "rock")
    expect(page.get_by_label("Add a linked word")).to_have_value("")
    expect(page.get_by_label("Kind of link to add")).to_have_value("related")


def test_what_is_added_to_a_long_list_is_in_sight(visit, dictionary):
    with dictionary.batch():
        for number in range(80):
            dictionary.add_synonym("sprint", f"dash {number}")
            dictionary.add_antonym("sprint", f"crawl {number}")
    page = editing(visit, "sprint", viewport={"width": 1280, "height": 720})

    for word, kind in (("zoom", "a synonym"), ("wander", "an opposite"), ("zip", "a linked word")):
        add(page, word, kind)
        expect(term(page, "desk", word)).to_be_in_viewport()

    button(page, "Done").click()
    expect(term(page, "opposites", "wander")).to_be_visible()


def test_an_edit_goes_through_with_many_tabs_open_and_reaches_them_all(visit):
    page = editing(visit, "tab")
    others = [page.context.new_page() for _ in range(6)]
    for other in others:
        other.goto(page.url)
        expect_word(other, "tab")

    add(page, "flap")

    for other in others:
        expect(term(other, "senses", "flap")).to_be_visible()


def test_a_term_that_looks_like_markup_stays_text(visit):
    page = editing(visit, "picture")

    add(page, MARKUP)
    page.locator("#search").fill("<img")
    page.get_by_role("option", name=MARKUP).click()
    expect_word(page, MARKUP)
    page.get_by_role("link", name="History").click()
    page.locator("summary", has_text=MARKUP).click()
    expect(page.locator(".diff")).to_contain_text(MARKUP)
    page.get_by_role("link", name="Write").click()
    page.locator("#text").fill(f"{MARKUP} picture")

    expect(page.locator("#offers")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(1)  # The logo.

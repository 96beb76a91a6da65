from playwright.sync_api import expect

from page.steps import button, expect_said, linked


def drop(page, name, text):
    files = page.evaluate_handle(
        """([name, text]) => {
            const files = new DataTransfer();
            files.items.add(new File([text], name));
            return files;
        }""",
        [name, text],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})


def test_a_dropped_file_is_previewed_as_a_diff_and_then_imported(visit, dictionary):
    page = visit("term=big")

    drop(page, "synonyms.txt", "fiddle, violin\nharp, lyre\n")
    expect(page.locator(".added")).to_contain_text("violin is a synonym of fiddle")
    assert dictionary.terms("fiddle") == []
    button(page, "Import").click()
    expect_said(page, "Imported synonyms.txt")

    drop(page, "synonyms.txt", "fiddle, violin, viol\n")
    expect(page.locator(".removed")).to_contain_text("lyre is a synonym of harp")
    page.get_by_label("Import as").select_option(index=1)
    expect(page.locator(".added")).to_contain_text("viol is")
    expect(page.locator(".removed")).to_have_count(0)
    button(page, "Import").click()

    expect(page.locator("#sources")).to_contain_text("synonyms.txt (2)")
    assert linked(dictionary, "harp") == {"lyre": "synonym"}


def test_a_file_that_is_refused_points_to_the_field_that_helps(visit, dictionary):
    page = visit("view=files")

    file = {"name": "drums.list", "mimeType": "text/plain", "buffer": b"drum\ttabor\n"}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator("#import .fault")).to_contain_text("“Format”")
    expect(page.locator("#import .fault")).not_to_contain_text("--")
    expect(button(page, "Import")).to_be_disabled()
    page.locator("#import").get_by_label("Format").select_option("csv")
    page.get_by_label("First row").select_option("false")

    expect(page.locator(".added")).to_contain_text("tabor is a synonym of drum")


def test_a_reader_downloads_the_dictionary_and_imports_nothing(visit):
    page = visit("view=files", role="reader")

    page.get_by_label("Format").select_option("csv")
    with page.expect_download() as started:
        button(page, "Download").click()

    assert started.value.suggested_filename == "words.csv"
    assert "dwelling" in started.value.path().read_text("utf-8-sig")
    drop(page, "words.txt", "a, b\n")
    expect_said(page, "Only an editor can import a file")

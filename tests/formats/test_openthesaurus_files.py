from nearword import formats
from nearword.models.entries import Detail, make_entry

TEXT = """\
# OpenThesaurus - German Thesaurus in text format
# A header; with a semicolon
(sich) sputen (ugs.);eilen;hasten (geh.; selten)
:-(;traurig
"""


def test_a_line_is_a_group_and_its_brackets_are_not_terms(load):
    read = load("words.txt", TEXT)

    assert (read.format, read.language) == ("openthesaurus", "de")
    assert [entry.terms for entry in read.entries] == [
        ("sputen", "eilen", "hasten"),
        (":-(", "traurig"),
    ]
    assert read.entries[0].details == (
        Detail("sputen", ("ugs.",), hidden=("sich sputen",)),
        Detail("hasten", ("geh.; selten",)),
    )


def test_an_item_labelled_as_an_antonym_is_no_synonym(load, pairs):
    read = load("words.txt", "groß;riesig;klein (Gegenteil)\n")

    assert pairs(read) == {"groß/riesig"}
    assert pairs(read, "antonym") == {"groß/klein", "klein/riesig"}


def test_an_export_gives_labels_and_optional_words_back(load, tmp_path):
    lines = ["(sich) sputen (ugs.);eilen", "Weg;weg"]
    read = load("a.txt", "\n".join(["# OpenThesaurus - Thesaurus in German", *lines]))
    read.entries.append(make_entry("group", ["#1", "a;b", ":-(", "first"]))

    report = formats.write(read, tmp_path / "out.txt", "openthesaurus")

    assert (tmp_path / "out.txt").read_text("utf-8").splitlines()[1:] == [*lines, "first;#1"]
    assert report.left_out == {"mentions of terms with a semicolon or brackets": 2}
    assert formats.read(tmp_path / "out.txt").language == "de"

"""Imports as sources: newer versions, drops, and the user's edits against both."""

import os
from io import BytesIO

import pytest
from contents import synonyms, vectors

from nearword import NotFoundError, Store


def test_importing_twice_adds_nothing(store, load):
    first = load("a, b\nb, c\nb, c")

    again = load("a, b\nb, c\nb, c")

    assert first.entries_added == 2
    assert (again.revision, again.entries_unchanged, again.source) == (None, 2, "words.txt")


def test_a_newer_version_applies_only_its_difference(store, load):
    load("a, b\nc, d\ne, f")
    kept = store.entries("a")

    report = load("a, b\nc, d, g")

    assert (report.entries_added, report.entries_removed, report.entries_unchanged) == (1, 2, 1)
    assert store.entries("a") == kept
    assert store.terms() == list("abcdg")
    assert store.verify() == []


def test_the_users_edits_survive_a_newer_version(store, load):
    load("a, b, c\nd, e\ncolour, hue\nf, g\nh, i")
    store.remove_synonym("a", "b")
    store.remove_term("d")
    store.rename_term("colour", "color")
    store.remove_entry(store.entries("f")[0].id)
    store.edit_entry(store.entries("h")[0].id, terms=["h", "j"])
    store.add_synonym("e", "mine")
    edited = synonyms(store)

    assert load("a, b, c\nd, e\ncolour, hue\nf, g\nh, i").revision is None
    load("a, b, c\nd, e, k\ncolour, hue, tint\nf, g, l\nh, i")

    new = {("e", "k"), ("color", "tint"), ("hue", "tint"), ("f", "l"), ("g", "l")}
    assert synonyms(store) == edited | new
    assert store.verify() == []


def test_an_add_lifts_a_removal_but_brings_back_no_other_link(store, load):
    load("a, b, c\nx, y")
    store.remove_synonym("x", "y")
    store.remove_term("a")

    store.add_synonym("y", "x")
    store.add_synonym("a", "b")

    assert synonyms(store) == {("a", "b"), ("b", "c"), ("x", "y")}


def test_dropping_a_source_keeps_the_users_edits_and_can_be_undone(store, load):
    load("a, b\nc, d")
    store.add_synonym("a", "e")
    before = vectors(store)

    store.drop_source("words.txt")
    assert (store.terms(), [source.name for source in store.sources()]) == (["a", "e"], ["user"])

    store.undo()
    assert vectors(store) == before
    with pytest.raises(NotFoundError, match=r"words\.txt"):
        store.drop_source("wrods.txt")


def test_an_export_holds_the_edits_and_no_overridden_pair(store, load, tmp_path):
    load("a, b, c, d\ne, f => g, h\ni, j")
    store.remove_synonym("a", "b")
    store.add_antonym("c", "d")
    store.remove_synonym("e", "g")
    store.remove_term("j")

    store.export_file(tmp_path / "out.txt", "solr")

    Store.create_from(tmp_path / "again.db", tmp_path / "out.txt", "solr")
    with Store.open(tmp_path / "again.db") as again:
        assert synonyms(again) == synonyms(store)


def test_a_pipe_is_no_newer_version_of_the_last_one(store):
    for line in (b"a, b", b"c, d"):
        reading, writing = os.pipe()
        os.write(writing, line)
        os.close(writing)
        store.import_file(f"/dev/fd/{reading}", "solr")
        os.close(reading)

    assert store.terms() == list("abcd")


def test_a_path_belongs_to_the_source_that_it_last_filled(store, load):
    load("a, b", source="first")
    load("c, d", source="second")

    assert load("c, d, e").source == "second"
    assert store.terms() == list("abcde")


def test_undo_takes_back_what_an_import_said_of_its_source_and_language(store, load):
    load("a, b")
    load("c, d", "other.txt", source="words.txt", language="fr")

    store.undo()

    assert (load("c, d", "other.txt").source, store.language) == ("other.txt", None)
    assert store.terms() == list("abcd")


def test_removals_and_renames_hold_for_an_entry_that_was_corrected_first(store, load):
    load("a, b\nc, d\ncolour, hue")
    for id in (1, 2, 3):
        store.edit_entry(id, pos="noun")
    store.remove_link("a", "b")
    store.remove_term("c")
    store.rename_term("colour", "color")

    load("a, b, x\nc, d, y\ncolour, hue, tint")

    assert ("a", "b") not in synonyms(store) and ("color", "tint") in synonyms(store)
    assert "c" not in store and "colour" not in store


def test_a_name_that_only_a_rename_made_leaves_other_files_alone(store, load):
    load("colour, hue")
    store.rename_term("colour", "collar")
    store.rename_term("collar", "color")

    load("collar, neck\ncolor, tint", "more.txt")
    store.rename_term("color", "colr")

    assert load("collar, neck\ncolor, tint", "more.txt").revision is None
    assert synonyms(store) == {("colr", "hue"), ("colr", "tint"), ("collar", "neck")}


def test_an_older_export_does_not_override_later_edits(store, load, tmp_path):
    load("a, b, c\nd, e\ncolour, hue")
    store.remove_link("a", "b")
    store.remove_term("d")
    store.export_file(tmp_path / "old.jsonl")
    store.add_synonym("a", "b")
    store.add_synonym("d", "f")
    store.rename_term("colour", "color")
    edited = synonyms(store)

    store.import_file(tmp_path / "old.jsonl")

    assert synonyms(store) == edited


def test_a_restored_source_is_still_updated_by_its_file(store, load, tmp_path):
    load("a, b\nc, d\ne, f")
    store.edit_entry(1, note="mine")
    store.export_file(tmp_path / "all.jsonl")
    Store.create_from(tmp_path / "new.db", tmp_path / "all.jsonl")
    (tmp_path / "words.txt").write_text("a, b\nc, d\ne, f\ng, h")

    with Store.open(tmp_path / "new.db") as new:
        report = new.import_file(tmp_path / "words.txt", source="words.txt")

    assert (report.source, report.entries_added) == ("words.txt", 1)


def test_a_headword_takes_its_capitals_from_any_of_its_items(store):
    store.import_file(BytesIO(b"UTF-8\nnato|1\n(noun)|Atlantic alliance|NATO (abbr.)\n"), "mythes")

    assert store.terms("nat") == ["NATO"]

"""Which source a file is."""

import shutil

import pytest

from nearword import ConflictError, Store
from nearword.store.editing import source_names
from nearword.store.repository import sources


def test_a_copy_is_a_source_of_its_own(store, load):
    load("tort, wrong\nwill, testament", "legal.txt")
    load("tort, wrong\nwill, testament", "medical.txt")

    load("flu, influenza", "medical.txt")

    assert store.terms() == ["flu", "influenza", "testament", "tort", "will", "wrong"]


@pytest.mark.parametrize("file", ["store/words.txt", "data/words.txt"])
def test_a_project_keeps_its_sources_when_its_folder_moves(blank, tmp_path, file):
    old, new = tmp_path / "old", tmp_path / "deeper" / "new"
    for folder in ("store", "data"):
        (old / folder).mkdir(parents=True)
    (old / file).write_text("a, b\nc, d")
    with Store.open(shutil.copy(blank, old / "store" / "s.db")) as store:
        store.import_file(old / file)
    shutil.move(old, new)
    (tmp_path / "link").symlink_to(new)

    (new / file).write_text("a, b")
    with Store.open(new / "store" / "s.db") as store:
        store.import_file(tmp_path / "link" / file)

        assert (store.terms(), len(store.sources())) == (["a", "b"], 1)


def test_a_link_that_is_pointed_at_a_newer_folder_stays_its_source(store, tmp_path):
    for version, text in (("v1", "a, b\nc, d"), ("v2", "a, b")):
        (tmp_path / version).mkdir()
        (tmp_path / version / "words.txt").write_text(text)
        (tmp_path / "current").unlink(missing_ok=True)
        (tmp_path / "current").symlink_to(version)
        store.import_file(tmp_path / "current" / "words.txt")

    assert store.terms() == ["a", "b"]


def test_a_namesake_at_another_path_stops_the_import_until_its_source_is_named(store, load):
    load("a, b")

    with pytest.raises(ConflictError, match=r"--source words\.txt"):
        load("c, d", "elsewhere/words.txt")
    assert store.terms() == ["a", "b"]

    load("a, b", "elsewhere/words.txt", source="words.txt")
    load("c, d", "elsewhere/words.txt")
    assert store.terms() == ["c", "d"]


def as_format_0001_had_it(store, path, source):
    with store._database.writing() as transaction:
        place, old_place = source_names.places_of(transaction.db, path)
        sources.set_source_at(transaction.db, place, None)
        sources.set_source_at(transaction.db, old_place, source)


def test_a_source_of_an_older_store_is_known_at_its_full_path(store, load, tmp_path):
    load("a, b\nc, d")
    as_format_0001_had_it(store, tmp_path / "words.txt", "words.txt")

    load("a, b")

    assert store.terms() == ["a", "b"]


def test_a_copy_that_an_older_store_took_for_its_original_does_not_replace_it(
    store, load, tmp_path
):
    load("tort, wrong", "legal.txt")
    as_format_0001_had_it(store, tmp_path / "medical.txt", "legal.txt")

    with pytest.raises(ConflictError, match="--source"):
        load("flu, influenza", "medical.txt")

import os

import pytest

from nearword import formats
from nearword.models.errors import FormatError


@pytest.fixture
def words(store):
    store.add_synonym("big", "large")
    return store


@pytest.mark.parametrize("format", formats.WRITABLE)
def test_an_export_replaces_an_older_one_and_nothing_else(words, tmp_path, format):
    path, notes = tmp_path / f"out{formats.SUFFIX_OF[format]}", "milk, eggs\nbread, jam\n"
    path.write_text(notes)

    with pytest.raises(FormatError, match="--force"):
        words.export_file(path, format, language="en")
    assert path.read_text() == notes

    words.export_file(path, format, language="en", force=True)
    older = path.read_bytes()
    words.add_synonym("rug", "mat")
    words.export_file(path, format, language="en")
    assert path.read_bytes() != older


def test_the_file_that_was_imported_may_be_replaced(store, tmp_path):
    (path := tmp_path / "synonyms.txt").write_text("big, large\n")
    store.import_file(path)
    store.add_synonym("rug", "mat")

    store.export_file(path)

    assert "rug, mat" in path.read_text()


def test_an_index_that_nobody_named_is_not_replaced(words, tmp_path):
    (tmp_path / "paper.idx").write_text("\\indexentry{big}{1}\n")

    with pytest.raises(FormatError, match=r"also writes .*paper\.idx"):
        words.export_file(tmp_path / "paper.dat")

    assert (tmp_path / "paper.idx").read_text().startswith("\\indexentry")
    assert not list(tmp_path.glob("*.dat")) and not list(tmp_path.glob(".nearword*"))


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
@pytest.mark.parametrize("name", ["out.dat", "out.csv.gz", "out.vec"])
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_an_export_is_no_more_readable_than_its_store(words, tmp_path, name, mode):
    words.path.chmod(0o644)
    words.export_file(tmp_path / name)
    words.path.chmod(mode)

    for path in (name, f"new-{name}"):
        written = words.export_file(tmp_path / path).paths
        assert all(os.stat(file).st_mode & 0o777 & ~mode == 0 for file in written)  # noqa: PTH116

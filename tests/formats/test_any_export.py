import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nearword import formats
from nearword.formats.output import Output
from nearword.formats.solr_analysis import is_erased
from nearword.models.entries import RELATED, Detail, make_entry
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary

NAMES = ["out.dat", "out.txt", "out.csv", "out.tsv", "out.xml", "out.jsonl", "out.xlsx"]
SMALL = Dictionary([make_entry("group", ["big", "large"]), make_entry("antonym", ["big"], ["wee"])])

PIECES = [*"abcÉ1 ,;|#=>\\'\"()[]<&-\ufeff", "=>", "word", "noun", " (antonym)", "synonyms"]
terms = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
terms = terms.filter(lambda text: text.strip("\ufeff "))
sides = st.lists(terms | st.sampled_from("abcde"), min_size=1, max_size=4)
facts = st.none() | terms | st.sampled_from(["antonym", "synonym", "x\ny", "noun,verb"])


@st.composite
def entries(draw):
    kind = draw(st.sampled_from(["group", "list", "rule", "related", "antonym"]))
    left = draw(sides)[: 1 if kind == "list" else None]
    refs = st.sampled_from("12")
    return make_entry(
        kind,
        left,
        () if kind == "group" else draw(sides),
        draw(st.sampled_from(RELATED)) if kind == "related" else None,
        pos=draw(facts),
        note=draw(facts),
        labels=tuple(filter(None, [draw(facts)])),
        ref=draw(st.none() | refs) if kind == "group" else None,
        joins=draw(st.none() | st.tuples(refs, refs)) if kind == "related" else None,
        details=(Detail(left[0], tuple(filter(None, [draw(facts)])), draw(st.integers(1, 2))),),
    )


@pytest.mark.parametrize("name", NAMES)
@settings(
    max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.lists(entries(), max_size=5))
def test_importing_an_export_adds_no_pair(tmp_path, pairs, name, drawn):
    written, path = Dictionary(SMALL.entries + drawn), tmp_path / name

    formats.write(written, path, formats.export_format(path), force=True)

    read = formats.read(path)
    for family in ("synonym", "related", "antonym"):
        assert pairs(read, family) <= pairs(written, family)
        if name != "out.dat" and (name != "out.txt" or family == "synonym"):
            lost = pairs(written, family) - pairs(read, family)
            assert not lost or (
                name == "out.txt" and all(any(map(is_erased, p.split("/"))) for p in lost)
            )


@pytest.mark.parametrize("name", NAMES[1:])
def test_the_same_entries_give_the_same_bytes_packed_or_not(tmp_path, name):
    paths = [tmp_path / name, tmp_path / f"a{name}.gz", tmp_path / f"b{name}.gz"]
    for path in paths:
        formats.write(SMALL, path, formats.export_format(path))

    plain, first, second = (path.read_bytes() for path in paths)
    assert first == second
    assert gzip.decompress(first) == plain


def test_a_failed_export_leaves_the_old_file_and_nothing_else(tmp_path):
    def lines():
        yield from ["a, b"] * 10_000
        raise OSError(28, "No space left on device")

    (tmp_path / "out.txt").write_text("old")

    with pytest.raises(FormatError, match="No space left"):
        Output(tmp_path / "out.txt", "solr").write_lines(lines())

    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_export_goes_through_a_link_and_keeps_permissions(tmp_path):
    (tmp_path / "real.txt").touch(0o600)
    (tmp_path / "link.txt").symlink_to("real.txt")

    formats.write(SMALL, tmp_path / "link.txt", "solr")

    assert "big, large" in (tmp_path / "real.txt").read_text()
    assert (tmp_path / "real.txt").stat().st_mode & 0o777 == 0o600


def test_an_export_never_replaces_a_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "words.db")) as database:
        database.execute("CREATE TABLE t (x)")

    with pytest.raises(FormatError, match="is a database"):
        formats.write(SMALL, tmp_path / "words.db", "csv")


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("out", None, "doesn't tell the format"),
        ("out.ttl", None, "Can't export as 'skos'"),
        ("out.dat.gz", None, r"plain \.dat"),
        ("missing/out.csv", None, "No such file"),
        ("..", "csv", "is a folder"),
    ],
)
def test_a_target_that_cannot_be_written_is_an_error(tmp_path, name, format, message):
    with pytest.raises(FormatError, match=message):
        formats.write(SMALL, tmp_path / name, formats.export_format(tmp_path / name, format))


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
def test_an_export_never_replaces_the_file_behind_a_descriptor(tmp_path):
    (tmp_path / "log").write_text("old")

    with (tmp_path / "log").open("a") as log, pytest.raises(FormatError, match="device"):
        formats.write(SMALL, f"/dev/fd/{log.fileno()}", "solr")

    assert (tmp_path / "log").read_text() == "old"

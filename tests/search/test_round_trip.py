"""A Solr file comes back from a store as it was, but for the lines that were edited."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword import NearwordError, Store, formats
from nearword.formats import elasticsearch_writer
from nearword.formats.solr_layout import Layout
from nearword.formats.solr_writer import without_terms

FILE = """# Furniture
sofa,couch,settee

#   Kitchen
kettle => boiler|0.90, pot|0.4
us, US,  United States
March, march => third month
1\\,000 , one thousand
rug, mat
rug, mat
&, and
lonely
"""


@pytest.fixture
def exported(store, tmp_path):
    def exported(name="out.txt", format=None):
        store.export_file(tmp_path / name, format, force=True)
        return (tmp_path / name).read_bytes()

    return exported


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (FILE.encode(), None),
        (FILE.rstrip().encode(), None),
        (FILE.replace("\n", "\r\n").encode("utf-8-sig"), None),
        (FILE.replace("\n", "\r").encode(), None),
        (("\ufeff" + FILE).encode("utf-16-be"), "utf-16"),
        ((FILE + "été, summer\n").encode("cp1252"), "cp1252"),
        ((FILE + "e\u0301te\u0301,\u00a0summer\u2028time\n").encode(), None),
    ],
)
def test_an_unedited_file_comes_back_byte_for_byte(store, tmp_path, exported, content, encoding):
    (tmp_path / "in.txt").write_bytes(content)

    store.import_file(tmp_path / "in.txt", encoding=encoding)

    assert exported() == content


def test_lines_that_were_skipped_come_back_too(store, tmp_path, exported):
    content = FILE.encode() + b"a => b => c\nfridge -> icebox\nsj\xf6, lake\n"
    (tmp_path / "in.txt").write_bytes(content)

    store.import_file(tmp_path / "in.txt", skip_bad=True)

    assert exported() == content
    assert b"fridge" not in exported("out.json")


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda s: s.remove_term("couch"), "sofa,couch,settee\n", "sofa,settee\n"),
        (
            lambda s: s.remove_synonym("sofa", "couch"),
            "sofa,couch,settee\n",
            "sofa,settee\ncouch,settee\n",
        ),
        (lambda s: s.remove_synonym("rug", "mat"), "rug, mat\nrug, mat\n", ""),
        (lambda s: s.remove_term("pot"), ", pot|0.4", ""),
        (lambda s: s.rename_term("pot", "pan, deep"), "pot|0.4", "pan\\, deep|0.4"),
        (lambda s: s.rename_term("United States", "USA"), "us, US,  United States", "us, US, USA"),
        (lambda s: s.merge_terms("settee", "couch"), ",settee", ""),
        (lambda s: s.add_antonym("kettle", "pot"), ", pot|0.4", ""),
        (lambda s: s.add_synonym("lamp", "light"), "lonely\n", "lonely\nlamp, light\n"),
        (lambda s: s.add_rule(["tv"], ["telly"]), "lonely\n", "lonely\ntv => telly\n"),
        (lambda s: s.label_term("settee", "sofa", ["dated"]), "", ""),
        (
            lambda s: [
                s.rename_term("sofa", "a"),
                s.rename_term("couch", "b"),
                s.rename_term("settee", "c"),
            ],
            "sofa,couch,settee",
            "a,b,c",
        ),
        (
            lambda s: s.edit_entry(s.entries("sofa")[0].id, terms=["sofa", "divan", "daybed"]),
            "couch,settee",
            "divan,daybed",
        ),
    ],
)
def test_an_edit_changes_its_own_line_and_no_other(store, load, exported, edit, old, new):
    load(FILE)

    edit(store)

    assert exported().decode() == FILE.replace(old, new)


def test_an_undo_gives_the_file_back(store, load, exported):
    load(FILE)
    store.remove_term("couch")

    store.undo()

    assert exported().decode() == FILE


def test_a_new_comment_or_order_is_kept_by_the_next_import(load, exported):
    load("rug, mat\nsofa, couch\n")

    load("# Seats first\nsofa, couch\nrug, mat\n")

    assert exported() == b"# Seats first\nsofa, couch\nrug, mat\n"


def test_importing_an_export_over_its_source_repeats_no_line(store, load, exported):
    load(FILE)
    store.add_synonym("lamp", "light")
    store.remove_synonym("sofa", "couch")
    store.rename_term("pot", "pan")
    first = exported()

    load(first.decode())

    assert exported() == first


def test_each_source_keeps_its_block(store, load, exported, tmp_path):
    load("# Seats\r\nsofa, couch", "seats.txt")
    (tmp_path / "more.csv").write_text("word,synonyms\nlamp,light\n")
    store.import_file(tmp_path / "more.csv")
    load("# Floors\nrug, mat\nsofa, couch\n", "floors.txt")
    store.add_synonym("tv", "telly")

    assert exported().decode().replace("\r\n", "\n") == (
        "# Seats\nsofa, couch\n# Floors\nrug, mat\nsofa, couch\ntv, telly\n"
        "\n# From more.csv\nlamp, light\n"
    )
    store.drop_source("seats.txt")
    assert exported().startswith(b"# Floors\n")


def test_a_new_term_that_the_old_encoding_lacks_makes_the_file_utf8(store, tmp_path, exported):
    (tmp_path / "in.txt").write_text("été, summer\n", "cp1252")
    store.import_file(tmp_path / "in.txt", encoding="cp1252")

    store.add_synonym("夏", "summer")

    assert exported().decode() == "été, summer\n夏, summer\n"


def test_a_purge_takes_a_removed_term_out_of_the_kept_file(store, load, exported):
    load("# Zyxwv is secret\nzyxwv, rug, mat\nsofa,couch\n")
    store.remove_term("zyxwv")

    store.purge()

    assert exported() == b"# ... is secret\nrug, mat\nsofa,couch\n"


def test_a_layout_can_forget_terms(tmp_path):
    (tmp_path / "in.txt").write_text("# Acme is secret\nACME, rug, mat\nx => acme\nacmes, tops\n")

    layout = without_terms(formats.read(tmp_path / "in.txt").layout, {"acme"})

    assert Layout.loads(layout).lines == ["# ... is secret\n", "rug, mat\n", "acmes, tops\n"]


words = st.sampled_from(["a", "b", "c", "d", "e", "A", "f g"])
sides = st.lists(words, min_size=1, max_size=3).map(", ".join)
lines = st.tuples(sides, st.sampled_from([", ", " => "]), sides).map("".join)
edits = st.tuples(st.sampled_from(["remove_synonym", "add_synonym", "merge_terms"]), words, words)


@settings(max_examples=40)
@given(st.lists(lines, min_size=1, max_size=5), st.lists(edits, max_size=3))
def test_an_export_holds_the_pairs_of_the_store(shared, tmp_path_factory, lines, edits):
    path = tmp_path_factory.getbasetemp() / "pairs.txt"
    path.write_text("\n".join(["x, y", *lines]))

    with shared.batch(dry_run=True):
        shared.import_file(path, "solr")
        for name, a, b in edits:
            with suppress(NearwordError):
                getattr(shared, name)(a, b)
        shared.export_file(path, force=True)
        pairs = {
            tuple(sorted(map(str.lower, p)))
            for p in shared.sql("SELECT term, synonym FROM synonyms")
        }

    assert {pair for entry in formats.read(path, "solr").entries for pair in entry.pairs()} == pairs


@pytest.fixture(scope="module")
def shared(blank, tmp_path_factory):
    with Store.open(shutil.copy(blank, tmp_path_factory.mktemp("pairs"))) as store:
        yield store


def test_elasticsearch_gets_each_rule_once_without_weights_or_erased_terms(store, load, tmp_path):
    load(FILE)

    report = store.export_file(tmp_path / "set.json")

    rules = json.loads((tmp_path / "set.json").read_text())["synonyms_set"]
    assert [rule["synonyms"] for rule in rules] == [
        "sofa, couch, settee",
        "kettle => boiler, pot",
        "us, US, United States",
        "March, march => third month",
        "1\\,000, one thousand",
        "rug, mat",
    ]
    assert len({rule["id"] for rule in rules}) == report.written == 6
    assert report.left_out == {
        "terms without a synonym": 1,
        "terms that Lucene's StandardAnalyzer erases": 1,
        "weights": 1,
    }


def test_a_group_that_lost_a_pair_is_two_rules_for_elasticsearch(store, load, exported):
    load("sofa, couch, settee\n")

    store.remove_synonym("sofa", "couch")

    rules = json.loads(exported("set.json"))["synonyms_set"]
    assert [rule["synonyms"] for rule in rules] == ["sofa, settee", "couch, settee"]


def test_sets_are_split_at_the_limit_between_unrelated_rules(store, load, tmp_path, monkeypatch):
    def sets():
        paths = store.export_file(tmp_path / "set.json").paths
        found = [json.loads(Path(path).read_text())["synonyms_set"] for path in paths]
        return [[rule["synonyms"] for rule in rules] for rules in found]

    monkeypatch.setattr(elasticsearch_writer, "RULES_IN_A_SET", 2)
    load("a, b\nc, d\ne, f\nd, g\n")
    assert sets() == [["a, b"], ["c, d", "d, g"], ["e, f"]]

    load("a, b\n")

    assert sets() == sets() == [["a, b"], [], []]

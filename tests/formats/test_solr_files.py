import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword import formats
from nearword.formats.solr import Rule, parse_rule
from nearword.models.entries import make_entry
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary


def exported(dictionary, tmp_path):
    report = formats.write(dictionary, tmp_path / "out.txt", "solr")
    return (tmp_path / "out.txt").read_text("utf-8").splitlines()[1:], report


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        (r"1\,000, one thousand", ("1,000", "one thousand")),
        ("🚲, bicycle", ("🚲", "bicycle")),
        ("&, and", ("&", "and")),
        ("quit,give up,throw in the towel", ("quit", "give up", "throw in the towel")),
        ("a,, b ,", ("a", "b")),
        (r"\#1, c#, a\=>b, x\\y", ("#1", "c#", "a=>b", "x\\y")),
        ("été, e\u0301te\u0301, summer", ("été", "summer")),
    ],
)
def test_a_line_is_a_group(load, line, terms):
    assert load("s.txt", f"# A comment, with a comma\n{line}\n", "solr").entries == [
        make_entry("group", terms)
    ]


@pytest.mark.parametrize(
    "line", [r"1\,000, one thousand", "tv => television|0.9", "a, b => a, c", r"\#1, a\=>b, x\\y"]
)
def test_a_line_is_exported_as_written(load, tmp_path, line):
    assert exported(Dictionary(load("s.txt", line).entries), tmp_path)[0] == [line]


def test_a_rule_links_across_its_arrow_only(load, pairs):
    assert pairs(load("s.txt", "a, b => c, d")) == {"a/c", "a/d", "b/c", "b/d"}


@pytest.mark.parametrize("line", ["a => b => c", "=> b", "a =>"])
def test_a_broken_rule_is_an_error(load, line):
    with pytest.raises(FormatError, match="line 2: A rule has one"):
        load("s.txt", f"x, y\n{line}\n")


def test_latin1_is_an_error_until_its_encoding_is_named(load, pairs):
    content = b"bil, vagn\nsj\xf6, insj\xf6\n"
    with pytest.raises(FormatError, match=r"line 2: .*0xF6.*--encoding"):
        load("s.txt", content)
    assert pairs(load("s.txt", content, encoding="latin-1")) == {"bil/vagn", "insjö/sjö"}


def test_an_export_holds_synonyms_only_and_says_so(tmp_path):
    entries = [
        make_entry("list", ["big"], ["large", "grown"]),
        make_entry("list", ["large"], ["big"]),
        make_entry("related", ["big"], ["size"]),
        make_entry("antonym", ["big"], ["small"]),
        make_entry("group", ["alone"]),
    ]

    lines, report = exported(Dictionary(entries), tmp_path)

    assert lines == ["big, large", "big, grown"]
    assert report.left_out == {
        "related entries": 1,
        "antonym entries": 1,
        "terms without a synonym": 1,
    }


def test_numbers_are_terms_like_any_other(load):
    assert load("s.txt", "1, one\n2, two\n3, three\n").format == "solr"


def test_a_weight_is_no_part_of_its_term(load, pairs):
    dictionary = load("s.txt", "kettle => boiler|0.9, pot|.5\nlamp, lantern | 2\n", "solr")

    assert pairs(dictionary) == {"boiler/kettle", "kettle/pot", "lamp/lantern"}
    assert [entry.strengths for entry in dictionary.entries] == [(1024, 922, 512), (1024, 2048)]


@given(st.lists(st.text("ab ,=>#\\|1.`", min_size=1).filter(str.strip), min_size=2, max_size=4))
def test_any_terms_are_read_as_they_were_written(terms):
    entry = make_entry("group", terms)

    assert parse_rule(Rule.of(entry).line()) == entry


def test_an_export_leaves_out_what_lucene_would_refuse_and_says_so(tmp_path):
    entries = [
        make_entry("group", ["?", "question mark", "query"]),
        make_entry("group", ["#", "hash"]),
        make_entry("rule", ["half"], ["½"]),
        make_entry("group", ["🚲", "c#"]),
    ]

    lines, report = exported(Dictionary(entries), tmp_path)

    assert lines == ["question mark, query", "🚲, c#"]
    assert report.left_out == {"terms that Lucene's StandardAnalyzer erases": 3}

import csv

import pytest

from nearword import formats
from nearword.models.entries import make_entry
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary

GROUPS = [make_entry("group", ["big", "large", "huge"]), make_entry("group", ["quit", "give up"])]


@pytest.mark.parametrize(
    "content",
    [
        "big,large,huge\nquit,give up\n",
        "big;large;huge\nquit;give up;\n",
        "big\tlarge\thuge\nquit\tgive up",
        "\ufeffbig , large,,huge\r\n\r\n,,\r\n quit,give up\r\n",
        '"big","large","huge"\r"quit", "give up" \r',
        "sep=|\nbig|large|huge\nquit|give up\n",
        "Term 1,Term 2,Term 3\nbig,large,huge\nquit,give up\n",
        "```csv\nbig,large,huge\nquit,give up\n```\n",
        "Synonyms\nbig,large,huge\nquit,give up\n",
        "Words that we like,,\n\nbig,large,huge\nquit,give up\n",
        "Sizes\nid;term;term;term\n1;big;large;huge\nid;term;term;term\n2;quit;give up\n",
    ],
)
def test_the_way_a_sheet_was_saved_does_not_change_it(load, content):
    assert load("a.csv", content).entries == GROUPS


@pytest.mark.parametrize(
    "content",
    [
        "word, synonyms\nbig,large,grown\n",
        'Word,Synonyms\nbig,"large, grown"\n',
        "WORD;SYNONYMS\nbig;large, grown\n",
        "term,synonym_1,synonym_2\nbig,large,grown\n",
    ],
)
def test_a_word_and_synonyms_header_makes_each_row_a_list(load, content):
    assert load("a.csv", content).entries == [make_entry("list", ["big"], ["large", "grown"])]


def test_a_comma_in_a_number_does_not_split_a_list(load):
    [entry] = load("a.csv", 'word,synonyms\nthousand,"1,000, grand"\n').entries

    assert entry.targets == ("1,000", "grand")


def test_facts_about_a_row_are_never_terms(load):
    read = load(
        "a.csv",
        "id,word,synonym,pos,relation,note,labels\n"
        '1,big,large,Adj,,"Of size, mostly.",plain; old\n'
        "2,big,small,adjective,Antonym\n",
    )

    assert read.entries == [
        make_entry(
            "list",
            ["big"],
            ["large"],
            pos="adjective",
            note="Of size, mostly.",
            labels=("plain", "old"),
        ),
        make_entry("antonym", ["big"], ["small"], pos="adjective"),
    ]


def test_a_column_of_antonyms_is_not_one_of_synonyms(load, pairs):
    read = load("a.csv", "word,synonyms,antonyms\nbig,large,small; tiny\n")

    assert (pairs(read), pairs(read, "antonym")) == ({"big/large"}, {"big/small", "big/tiny"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,term\nbig,large\n", "line 1: .*--no-header.*--header"),
        ("English,French\nbig,grand\nsmall,petit\n", "line 1: .*--no-header"),
        ("word,synonyms,score\nbig,large,3\n", "'score'.*--columns"),
        ("car,auto,noun\nrun,dash,verb\n", "Column 3 holds parts of speech.*--columns"),
        ("1,big,large\n2,small,little\n3,a,b\n", "Column 1 holds numbers"),
        ("a,b;c\nd,e;f\n", "--separator"),
        ('a,b\nc,"d\ne,f\n', "line 2: .*never closed"),
        ('a,b\nc,"d\ne",f\ng,h\ni,j\nk,l\n', "line 2: .*spans lines"),
        ("word,synonyms,pos\nbig,large,adj,huge\n", "line 2: 'huge' is in column 4"),
        ("word,synonyms\n,large\n", "line 2: This row has no word"),
        ("word,synonym,relation\na,b,cousin\n", "line 2: No relation 'cousin'"),
    ],
)
def test_what_cannot_be_told_is_an_error_that_names_the_cure(load, content, message):
    with pytest.raises(FormatError, match=message):
        load("a.csv", content)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("word,term\n", {"header": False}, {"term/word"}),
        ("Sizes\nbig,large\n", {"header": True}, {"big/large"}),
        ("word,synonyms,score\nbig,large,3\n", {"columns": ["word", "synonyms"]}, {"big/large"}),
        ("US,n,UK\ncolor,3,colour\n", {"columns": ["us", "UK"]}, {"color/colour"}),
        ("A,B,C\n1,a,b\n", {"columns": ["skip", "term"], "header": True}, {"a/b"}),
        ("car,auto,noun\n", {"columns": ["term", "term", "pos"]}, {"auto/car"}),
    ],
)
def test_the_options_settle_it(load, pairs, content, options, expected):
    assert pairs(load("a.csv", content, **options)) == expected


def test_a_plain_list_declares_its_terms(load):
    assert [entry.terms for entry in load("a.csv", "big\nice cream\n").entries] == [
        ("big",),
        ("ice cream",),
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_a_formula_stays_text_in_a_spreadsheet_and_comes_back_unchanged(tmp_path, name):
    entries = [make_entry("group", ["=SUM(A1)", "+1", "-ish", "@home", "'=x", "'tis"], note="=1+1")]

    formats.write(Dictionary(entries), tmp_path / name, "csv")

    with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
        _, row = csv.reader(file, delimiter="," if name == "out.csv" else "\t")
    assert row == ["'=1+1", "'=SUM(A1)", "'+1", "'-ish", "'@home", "''=x", "'tis"]
    assert formats.read(tmp_path / name).entries == entries


def test_an_export_keeps_relations_and_directions(tmp_path):
    entries = [
        make_entry("group", ["big", "large"], pos="adjective", labels=("plain",)),
        make_entry("rule", ["tv"], ["television"]),
        make_entry("related", ["dog"], ["animal", "pet"], "broader"),
        make_entry("antonym", ["big"], ["small"]),
    ]

    formats.write(Dictionary(entries), tmp_path / "out.csv", "csv")

    assert formats.read(tmp_path / "out.csv").entries == entries


def test_every_exported_row_is_as_wide_as_the_header(tmp_path, pairs):
    many = make_entry("related", ["animal"], [f"kind {n}" for n in range(50)], "narrower")
    written = Dictionary([*GROUPS, make_entry("group", ["alone"]), many])

    formats.write(written, tmp_path / "out.csv", "csv")

    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {len(row) for row in csv.reader(file)} == {21}
    assert pairs(formats.read(tmp_path / "out.csv"), "related") == pairs(written, "related")


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_separator_uncovers_a_formula(tmp_path, name, separator):
    entries = [make_entry("group", ["a", "x;=1+1;", "y,@b", 'z;"=2', "w;'=3"], note="n\n=4")]

    formats.write(Dictionary(entries), tmp_path / name, "csv")

    with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert formats.read(tmp_path / name).entries == entries

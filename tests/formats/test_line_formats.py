import pytest

from nearword.models.errors import FormatError


@pytest.mark.parametrize(
    ("name", "content", "format", "expected"),
    [
        ("a.txt", "kettle: boiler, pot\nrug : mat\n", "lists", "kettle: boiler|pot; rug: mat"),
        ("a.txt", "水壶：水瓶，茶壶\n16:9: wide\n", "lists", "水壶: 水瓶|茶壶; 16:9: wide"),
        ("a.txt", "word: synonyms\nrug: mat\n", "lists", "rug: mat"),
        ("a.txt", "kettle\tboiler\n", "csv", "{kettle|boiler}"),
        ("a.txt", "16:9, wide\nc#, c sharp\n#1, one\n", "solr", "{16:9|wide}; {c#|c sharp}"),
        ("a.txt", "a\\-\\>b, arrow\n", "solr", "{a->b|arrow}"),
        ("a.txt", "right, correct\n", "solr", "{right|correct}"),
        ("a.syn", "kettle, boiler\n", "solr", "{kettle|boiler}"),
        (
            "a.syn",
            "kettle boiler\ntv tv\nindices\tindex*\n",
            "postgres-syn",
            "kettle => boiler; indices => index",
        ),
        (
            "a.ths",
            "# list\nwater boiler : *kettle\na ? b : c\n",
            "postgres-ths",
            "water boiler => kettle",
        ),
    ],
)
def test_a_file_of_lines_is_told_by_its_name_and_separator(
    load, shown, name, content, format, expected
):
    read = load(name, content)

    assert (read.format, shown(read)) == (format, expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("kettle, boiler # from the list\n  # lamps, lights\na, b\n", "line 1: .*'#'.*line 2"),
        ("fridge -> refrigerator\na, b\ntelly = television\n", "line 1: '->'.*line 3"),
        ("a, b\ntelly=television\n", "[Ll]ine 2.*'='"),
        ("水壶,水瓶\n台灯，灯具，电灯\n", "line 2: '，'"),
        ("kettle: boiler, pot\nlamp: light, lantern\n", "Lines 2 and 3|Lines 1 and 2"),
        ("a;b\nc;d\n", "Lines .* ';'.*--format csv"),
        ("a, b\nkettle boiler\nlamp light\nrug mat\n", "would link nothing"),
    ],
)
def test_a_solr_file_with_other_separators_stops_at_its_lines(load, content, message):
    with pytest.raises(FormatError, match=message):
        load("a.txt", content, "solr")
    with pytest.raises(FormatError):
        load("a.txt", f"# Solr\n{content}")


@pytest.mark.parametrize("name", ["a.md", "a.py", "a.xml"])
def test_a_file_without_a_mark_or_a_known_name_gets_the_list_of_formats(load, shown, name):
    with pytest.raises(FormatError, match=r"--format: mythes, .*solr, .*obo"):
        load(name, "big, large\n")

    assert shown(load(name, "big, large\n", "solr")) == "{big|large}"


@pytest.mark.parametrize(
    "content",
    [
        "word, synonyms\n",
        "# Taken from OpenThesaurus\nbig, large\n",
        "may the force be with you!, bye\n",
    ],
)
def test_a_named_format_is_obeyed(load, content):
    assert load("a.csv", content, "solr").format == "solr"


def test_skip_bad_is_advised_only_for_a_few_lines_and_refused_for_most(load, shown):
    few, most = "a, b\nc, d\ne -> f\n", "a, b\nc -> d\ne -> f\n"
    with pytest.raises(FormatError, match="use --skip-bad"):
        load("a.txt", few)
    with pytest.raises(FormatError) as refusal:
        load("a.txt", most)

    assert "--skip-bad" not in str(refusal.value)
    assert shown(load("a.txt", few, skip_bad=True)) == "{a|b}; {c|d}"
    with pytest.raises(FormatError, match="Most of the file"):
        load("a.txt", most, skip_bad=True)


def test_text_in_another_encoding_is_advised_its_encoding_alone(load):
    with pytest.raises(FormatError, match="--encoding") as refusal:
        load("a.txt", "a, b\nc, d\ne, f\nété, summer\n".encode("cp1252"))

    assert "--skip-bad" not in str(refusal.value)

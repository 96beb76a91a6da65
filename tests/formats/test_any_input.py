import gzip
import io
import os

import pytest

from nearword import formats
from nearword.formats.input import LINES
from nearword.models import limits
from nearword.models.errors import FormatError, LimitError

SAMPLES = {
    "mythes": "UTF-8\nété|1\n|summer\n",
    "solr": "été, summer\n",
    "csv": "word,synonyms\nété,summer\n",
    "openthesaurus": "été (Fr.);summer\n",
    "jsonl": '{"kind": "group", "terms": ["été", "summer"]}\n',
    "skos": "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
    '<a> s:altLabel "été", "summer" .\n',
    "lmf": "<LexicalResource>\n"
    '<LexicalEntry><Lemma writtenForm="été"/><Sense synset="1"/></LexicalEntry>\n'
    '<LexicalEntry><Lemma writtenForm="summer"/><Sense synset="1"/></LexicalEntry>\n'
    "</LexicalResource>\n",
}
PROSE = (
    "It was late when we came down to the harbour, and the boats were\n"
    "already gone. Nobody had thought to tell us, or to leave a lamp.\n"
)


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_format_is_told_from_what_comes_down_a_pipe(format, pack, pairs):
    outlet, inlet = os.pipe()
    os.write(inlet, pack(SAMPLES[format].encode()))
    os.close(inlet)

    with os.fdopen(outlet, "rb") as stream:
        read = formats.read(stream)
        assert not stream.closed

    assert (read.format, pairs(read)) == (format, {"summer/été"})


@pytest.mark.parametrize("format", SAMPLES)
def test_a_windows_editor_changes_nothing(load, format):
    saved = "\ufeff" + SAMPLES[format].replace("\n", "\r\n\r\n")

    assert load("words", saved) == load("words", SAMPLES[format])


@pytest.mark.parametrize("format", SAMPLES)
def test_utf16_is_read_once_it_is_named(load, format):
    content = SAMPLES[format].encode("utf-16")
    with pytest.raises(FormatError, match="--encoding utf-16"):
        load("words", content)
    assert load("words", content, encoding="utf-16") == load("words", SAMPLES[format])


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("claimed", ["mythes", "lmf", "skos", "jsonl", "wordnet", "omw", "xlsx"])
def test_a_file_in_the_wrong_format_is_an_error(load, format, claimed):
    if claimed == format:
        assert load("words", SAMPLES[format], claimed).format == format
        return
    with pytest.raises(FormatError, match="words"):
        load("words", SAMPLES[format], claimed)


@pytest.mark.parametrize("name", ["words", "words.txt", "words.csv", "words.solr", "words.json"])
@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xef\xbb\xbf \n\n",
        gzip.compress(b"", mtime=0),
        gzip.compress(b"a, b\n" * 99, mtime=0)[:-9],
        bytes(range(256)),
        b"SQLite format 3\0" + bytes(500),
        b"<!DOCTYPE html>\n<p>big, large</p>",
        b"UTF-8\n2\nbig|6\nlarge|20\n",
        PROSE.encode(),
        b"def f(a, b):\n    c = g(a, b)\n    return os.join(c, a)\n",
    ],
    ids=lambda content: repr(content[:12]),
)
def test_what_is_no_dictionary_is_never_imported(load, content, name):
    with pytest.raises(FormatError, match=name):
        load(name, content, skip_bad=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["term"]}, "--columns is for spreadsheets"),
        ({"header": False}, "--header/--no-header is for spreadsheets"),
        ({"encoding": "hex"}, "No encoding 'hex'"),
        ({"language": "French"}, "No language 'French'"),
        ({"format": "word2vec"}, "Can't import 'word2vec'"),
    ],
)
def test_an_option_that_cannot_apply_is_an_error(load, options, message):
    with pytest.raises(FormatError, match=message):
        load("a.dat", SAMPLES["mythes"], **options)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(FormatError, match=r"Can't read .*gone\.txt: No such file"):
        formats.read(tmp_path / "gone.txt")


def test_a_stream_is_read_from_where_it_stands(pairs):
    stream = io.BytesIO(b"x, y\na, b\n")
    stream.readline()

    assert pairs(formats.read(stream)) == {"a/b"}


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("a," * limits.LINE_BYTES, "line length"),
        ("a, " + "b" * (limits.TERM_LENGTH + 1), "term length"),
        (",".join(f"t{n}" for n in range(limits.GROUP_SIZE + 1)), "group size"),
    ],
    ids=["line", "term", "group"],
)
def test_a_line_past_a_limit_is_refused_or_skipped(load, pairs, line, limit):
    content = f"x, y\n{line}\nu, v\n"
    with pytest.raises(LimitError, match=f"line 2: .*limit on {limit}"):
        load("s.txt", content, "solr")
    assert pairs(load("s.txt", content, "solr", skip_bad=True)) == {"x/y", "u/v"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_counts_decompressed_bytes(load, monkeypatch, pack):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)

    with pytest.raises(LimitError, match="limit on file size is 10,000"):
        load("s.txt", pack(b"a, b\n" * 10_000))


def test_too_many_lines_are_refused_before_any_is_parsed(load):
    with pytest.raises(LimitError, match="limit on lines"):
        load("s.txt", b"a,b\n" * (LINES + 1), "solr")


def test_long_names_are_not_taken_for_prose(load):
    content = "".join(f"Department of Health and Human Services {n}, HHS{n}\n" for n in range(9))

    assert len(load("s.txt", content).entries) == 9


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.csv", "a,b\n" + "c," * 30_000, "columns"),
        ("a.csv", "a,b\n" + f'"{"c" * 999}\n",' * 1100, "row length"),
        ("a.xml", '<LexicalResource a="' + "a" * 10_000_000, "a tag"),
    ],
    ids=["columns", "row", "tag"],
)
def test_a_row_or_a_tag_cannot_grow_without_end(load, name, content, limit):
    with pytest.raises(LimitError, match=f"limit on {limit}"):
        load(name, content)

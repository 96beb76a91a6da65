"""The exports and the dialects, in PostgreSQL and Lucene themselves."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import postgres_server
import pytest

MAPPINGS = Path(postgres_server.__file__).with_name("consumers") / "Mappings.java"
JARS = [
    jar
    for name in ("core", "analyzers-common", "queryparser")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8.*[0-9].jar")
]
RULES = """sofa, couch, love seat
television, tv
telly => television
iphone => iphone, smartphone
e-mail, email
chest of drawers, dresser
o'clock, oclock
notebook, laptop
notebook, notepad
"""
DOCUMENTS = [
    "a red sofa",
    "the red couch",
    "a love seat in red",
    "red seat of love",
    "cheap smartphone",
    "cheap iphone",
    "big television",
    "big tv",
    "send e-mail",
    "pine chest of drawers",
    "thin laptop",
    "yellow notepad",
    "or not and",
]
QUERIES = {
    "red sofas": {0, 1, 2},
    "Love Seat": {0, 1, 2},
    "iphone": {4, 5},
    "smartphone": {4},
    "telly": {6},
    "dresser": {9},
    "NOT OR AND": {12},
    "red' | 'cheap": set(),
    'red" OR "cheap': set(),
    "sof* body:red !big \\": set(),
    "(couch)^2 <-> &": set(),
    "couch & !red\\": {0, 1, 2},
    "?!": set(),
    "": set(),
}


@pytest.fixture(scope="module")
def server():
    if not postgres_server.PROGRAMS:
        pytest.skip("needs Debian's postgresql")
    with postgres_server.running() as server:
        server.sql("CREATE TABLE docs (id serial, body text)")
        server.sql(
            "INSERT INTO docs (body) SELECT json_array_elements_text(:'all')",
            all=json.dumps(DOCUMENTS),
        )
        yield server


@pytest.fixture
def java():
    if len(JARS) < 3 or not shutil.which("javac"):
        pytest.skip("needs a JDK and Debian's liblucene8-java")

    def java(program, *files):
        command = ["java", "-cp", os.pathsep.join(map(str, JARS)), program, *files]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    return java


def found(server, configuration, function, query):
    rows = server.sql(
        f"SELECT id - 1 FROM docs WHERE to_tsvector(:'c', body) @@ {function}(:'c', :'q')",
        c=configuration,
        q=query,
    )
    return set(map(int, rows))


def configure(server, name, options):
    """As docs/search.md has it."""
    server.sql(
        f"""CREATE TEXT SEARCH DICTIONARY {name}_stems (TEMPLATE = snowball, Language = english);
        CREATE TEXT SEARCH DICTIONARY {name} ({options});
        CREATE TEXT SEARCH CONFIGURATION {name} (COPY = english);
        ALTER TEXT SEARCH CONFIGURATION {name} ALTER MAPPING
            FOR asciiword, word, numword, asciihword, hword, numhword, uint
            WITH {name}, english_stem"""
    )


def test_postgresql_finds_by_a_tsquery_and_takes_no_word_for_an_operator(server, store, load):
    load(RULES)

    assert {
        query: found(server, "simple", "to_tsquery", store.expand(query, "tsquery"))
        for query in QUERIES
    } == QUERIES


def test_postgresql_finds_by_the_synonym_dictionary(server, store, load):
    load(RULES)

    report = store.export_file(server.dictionaries / "words.syn")
    configure(server, "words", "TEMPLATE = synonym, SYNONYMS = words")

    expected = {"couch": {0, 1}, "tv": {6, 7}, "telly": {6, 7}, "email": {8}, "laptop": {10}}
    assert {
        query: found(server, "words", "plainto_tsquery", query) for query in expected
    } == expected
    assert report.left_out == {
        "rules with several targets": 1,
        "rules that share a term with another, in part": 1,
        "phrases and terms with punctuation": 3,
    }


def test_postgresql_finds_phrases_and_forms_by_the_thesaurus(server, store, load):
    load(RULES + "a:b, colon\n?, query\n*star, asterisk\n")

    store.export_file(server.dictionaries / "phrases.ths")
    configure(
        server, "phrases", "TEMPLATE = thesaurus, DictFile = phrases, Dictionary = phrases_stems"
    )

    expected = {"love seats": {0, 1, 2}, "couches": {0, 1, 2}, "dresser": {9}, "telly": {6, 7}}
    assert {q: found(server, "phrases", "plainto_tsquery", q) for q in expected} == expected


def test_lucene_finds_by_its_dialect_and_takes_no_word_for_an_operator(java, store, load, tmp_path):
    load(RULES + "computer => notepad|0.2, laptop\n")
    queries = [store.expand(query, "lucene") for query in [*QUERIES, "computer"]]
    (tmp_path / "documents").write_text("\n".join(DOCUMENTS))
    (tmp_path / "queries").write_text("\n".join(queries))

    done = java(
        Path(__file__).with_name("Search.java"), tmp_path / "documents", tmp_path / "queries"
    )

    *hits, weighted = ([*map(int, line.split())] for line in done.stdout.splitlines())
    assert dict(zip(QUERIES, map(set, hits), strict=True)) == QUERIES, done.stderr
    assert weighted == [10, 11]


def test_an_export_loads_under_the_standard_analyzer(java, store, tmp_path):
    for terms in (["?", "query"], ["#", "hash", "½"], ["#1", "a=>b", "1,000"], ["🚲", "_", "x|2"]):
        store.add_clique(terms)

    store.export_file(tmp_path / "out.txt")

    done = java(MAPPINGS, tmp_path / "out.txt")
    assert done.returncode == 0, done.stderr
    assert {"#1\ta=>b", "1,000\t#1"} <= set(done.stdout.splitlines())

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword import InputError, LimitError

RULES = """sofa, couch, love seat
seat, chair
love, amour
new york, nyc
york city football club, minstermen
iphone => iphone, smartphone
telly => television
kettle => kettle, boiler|0.9, pot|0.4
give up, quit
t-shirt, tee
c++, cpp
café, bistro
it, computing
水壶, 水瓶
"""


@pytest.fixture
def rules(store, load):
    load(RULES)
    return store


def expanded(store, query, **options):
    return {span.text: list(span.alternatives) for span in store.expand(query, **options)}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("red sofa", {"red": ["red"], "sofa": ["sofa", "couch", "love seat"]}),
        ("LOVE  Seat!", {"LOVE  Seat": ["LOVE Seat", "sofa", "couch"]}),
        ("love, seat", {"love": ["love", "amour"], "seat": ["seat", "chair"]}),
        ("love seats", {"love seats": ["love seats", "love seat", "sofa", "couch"]}),
        ("gave up", {"gave up": ["gave up", "give up", "quit"]}),
        (
            "new york city football club",
            {"new": ["new"], "york city football club": ["york city football club", "minstermen"]},
        ),
        ("iphone", {"iphone": ["iphone", "smartphone"]}),
        ("smartphone", {"smartphone": ["smartphone"]}),
        ("tellies", {"tellies": ["television"]}),
        ("t shirt", {"t shirt": ["t shirt", "t-shirt", "tee"]}),
        ("love-seat", {"love-seat": ["love-seat", "love seat", "sofa", "couch"]}),
        ("(c++) c#", {"c++": ["c++", "cpp"], "c#": ["c#"]}),
        ("cafe", {"cafe": ["cafe", "café", "bistro"]}),
        ("sofa's", {"sofa's": ["sofa's", "sofa", "couch", "love seat"]}),
        ("IT jobs", {"IT": ["IT", "computing"], "jobs": ["jobs"]}),
        ("红色水壶", {"红色": ["红色"], "水壶": ["水壶", "水瓶"]}),
        ("a@b.org, 3.5 wi-fi", {"a@b.org": ["a@b.org"], "3.5": ["3.5"], "wi-fi": ["wi-fi"]}),
        (" ?! ", {}),
    ],
)
def test_a_query_is_cut_into_the_longest_terms_and_the_rest(rules, query, expected):
    assert expanded(rules, query) == expected


def test_a_span_gives_its_place_its_term_and_the_files_weights(rules):
    _, span = rules.expand("two  Kettles")

    assert (span.start, span.end, span.term) == (5, 12, "kettle")
    assert dict(zip(span.alternatives, span.weights, strict=True)) == {
        "Kettles": 1,
        "kettle": 1,
        "boiler": 0.9,
        "pot": 0.4,
    }


def test_a_group_keeps_a_term_that_a_rule_would_replace(rules):
    rules.add_synonym("telly", "tube")

    assert expanded(rules, "telly") == {"telly": ["telly", "television", "tube"]}


def test_removals_and_antonyms_hold(rules):
    rules.remove_synonym("sofa", "couch")
    rules.remove_term("television")
    rules.add_antonym("love", "amour")

    assert expanded(rules, "sofa telly love") == {
        "sofa": ["sofa", "love seat"],
        "telly": ["telly"],
        "love": ["love"],
    }


def test_related_terms_come_only_when_asked_and_weigh_less(rules):
    rules.add_related("chair", "furniture", "broader")

    assert expanded(rules, "chair") == {"chair": ["chair", "seat"]}
    assert rules.expand("chair", "lucene", related=True) == '("chair" OR "seat" OR "furniture"^0.2)'
    assert rules.expand("furniture", "lucene", related=True) == '("furniture" OR "chair"^0.5)'


def test_a_word_labelled_as_offensive_comes_only_when_asked(rules):
    rules.label_term("chair", "seat", ["vulgar"])

    assert expanded(rules, "seat") == {"seat": ["seat"]}
    assert expanded(rules, "seat", offensive=True) == {"seat": ["seat", "chair"]}


def test_a_wordnet_gives_only_usual_senses_of_words_with_content(english):
    found = expanded(english, "a red car in the bank 2")

    assert {"auto", "automobile"} <= set(found["car"])
    assert {"machine", "railcar", "gondola", "cable car"}.isdisjoint(found["car"])
    assert [found[word] for word in ("a", "in", "2")] == [["a"], ["in"], ["2"]]
    assert "hot dog" in expanded(english, "hot dog stand")


def test_sql_searches_the_users_own_table_and_follows_an_edit(rules):
    rules.sql("CREATE VIRTUAL TABLE docs USING fts5(body)")
    rules.sql("INSERT INTO docs VALUES ('red couch'), ('red divan'), ('a red love seat'), ('sofa')")
    search = "SELECT rowid FROM docs WHERE docs MATCH expand(?) ORDER BY rowid"
    assert rules.sql(search, ["red sofas"]) == [(1,), (3,)]

    rules.add_synonym("sofa", "divan")

    assert rules.sql(search, ["red sofas"]) == [(1,), (2,), (3,)]


def test_any_text_is_a_valid_query_that_finds_itself(rules):
    rules.sql("CREATE VIRTUAL TABLE docs USING fts5(body)")
    pieces = [*"\"'*^:(){}+-,\\ \0é", " NOT ", " OR ", "NEAR", "body", " sofa ", " red "]

    @given(st.lists(st.sampled_from(pieces), max_size=8).map("".join))
    def check(text):
        with rules.batch(dry_run=True):
            rules.sql("INSERT INTO docs VALUES (?), ('other')", [text.replace("\0", " ")])
            found = rules.sql("SELECT rowid FROM docs WHERE docs MATCH expand(?)", [text])
        assert found == [(1,)] * any(map(str.isalpha, text))

    check()


def test_the_view_gives_a_rules_direction(rules):
    sql = "SELECT term, direction FROM synonyms WHERE term IN ('iphone', 'smartphone', 'quit')"

    assert dict(rules.sql(sql)) == {"iphone": "forward", "smartphone": "backward", "quit": "both"}


def test_bad_arguments_are_named(rules):
    with pytest.raises(InputError, match="fts5, tsquery or lucene"):
        rules.expand("sofa", "solr")
    with pytest.raises(InputError, match="A query is a string"):
        rules.expand(None)
    with pytest.raises(LimitError, match="10,000"):
        rules.expand("sofa " * 3000)


def test_the_command_prints_spans_or_a_query(rules, nearword):
    db = ("--db", rules.path)

    assert nearword(*db, "expand", "red", "tee", "--dialect", "tsquery").stdout == (
        "'red' & ('tee' | 't-shirt')\n"
    )
    assert json.loads(nearword(*db, "expand", "tee", "--json").stdout)[0]["term"] == "tee"

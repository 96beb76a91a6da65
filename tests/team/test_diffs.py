"""Diffs of revisions, of files, and of an import that is only tried."""

import json
import shutil
from contextlib import suppress
from datetime import date, timedelta
from io import BytesIO
from itertools import combinations
from unittest.mock import patch

import pytest
from hypothesis import example as with_example
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword import InputError, NearwordError, NotFoundError, Pair, Store, diff_files
from nearword.store.editing import past_space


def test_a_diff_gives_each_pair_once_with_its_kind_and_direction(store, load):
    load("big, large\ntv => television")
    store.add_related("tree", "oak", "narrower")
    store.add_antonym("big", "small")

    diff = store.diff(0)

    assert diff.added == (
        Pair("big", "large", "synonym"),
        Pair("big", "small", "antonym"),
        Pair("oak", "tree", "broader"),
        Pair("tv", "television", "synonym", one_way=True),
    )
    assert (diff.start, diff.end, diff.removed, len(diff.terms_added)) == (0, 3, (), 7)
    assert store.diff(3, 0).removed == diff.added


def test_a_pair_that_changes_its_kind_goes_and_comes(store):
    store.add_synonym("big", "large")
    store.add_antonym("big", "large")

    diff = store.diff(1)

    assert (diff.removed, diff.added) == (
        (Pair("big", "large", "synonym"),),
        (Pair("big", "large", "antonym"),),
    )


def test_a_limit_shortens_the_lists_and_not_the_totals(example):
    diff = example.diff(0, limit=2)

    assert (len(diff.added), diff.total_added) == (2, 7)
    assert (len(diff.terms_added), diff.total_terms_added) == (2, 7)


def test_a_diff_takes_dates(example):
    tomorrow = date.today() + timedelta(1)

    assert example.diff("2001-01-01", tomorrow) == example.diff(0)
    assert example.diff(example.history(2)[1].time).added == (Pair("big", "small", "antonym"),)
    with pytest.raises(InputError, match="no revision"):
        example.diff("noon")
    with pytest.raises(NotFoundError, match="No revision 9"):
        example.diff(0, 9)


WORDS = st.sampled_from(["a", "b", "c", "d", "e", "A", "B"])
LINE = st.builds(
    lambda left, sign, right: f"{left} {sign} {', '.join(right)}",
    WORDS,
    st.sampled_from([",", "=>"]),
    st.lists(WORDS, min_size=1, max_size=3),
)
PAIR_EDITS = [
    "add_synonym",
    "add_antonym",
    "add_related",
    "remove_link",
    "rename_term",
    "merge_terms",
]
STEP = st.one_of(
    st.tuples(st.sampled_from(PAIR_EDITS), WORDS, WORDS),
    st.tuples(st.just("import"), st.sampled_from("xy"), st.lists(LINE, min_size=1, max_size=4)),
    st.tuples(st.just("remove_term"), WORDS),
    st.tuples(st.just("drop_source"), st.sampled_from("xy")),
    st.tuples(st.sampled_from(["undo", "remove_entry"]), st.integers(1, 6)),
    st.tuples(st.just("edit_entry"), st.integers(1, 6), st.lists(WORDS, min_size=1, max_size=3)),
)


def perform(store, name, *arguments):
    if name == "import":
        source, lines = arguments
        store.import_file(BytesIO("\n".join(lines).encode()), "solr", source=source)
    elif name == "edit_entry":
        store.edit_entry(arguments[0], terms=arguments[1])
    else:
        getattr(store, name)(*arguments)


def contents(store):
    """What the store's own tables hold now, and each term's neighbours."""
    rows = store.sql(
        "SELECT term, other, relation FROM links"
        " UNION SELECT term, antonym, 'antonym' FROM antonyms"
    )
    neighbors = {
        term: [(n.term, n.similarity) for n in store.neighbors(term)] for term in store.terms()
    }
    return {tuple(row) for row in rows if row[0].lower() < row[1].lower()}, neighbors


@settings(max_examples=25)
@with_example(steps=[("add_related", "e", "d"), ("remove_term", "d"), ("remove_term", "e")])
@given(steps=st.lists(STEP, min_size=4, max_size=14))
def test_any_two_revisions_differ_as_the_store_did_at_the_time(steps, blank, tmp_path_factory):
    path = shutil.copy(blank, tmp_path_factory.mktemp("diffs") / "store.db")
    with Store.open(path) as store, patch.object(past_space, "_STEP", 2):
        states = [contents(store)]
        for step in steps:
            with suppress(NearwordError):
                perform(store, *step)
            if store.state().revision == len(states):
                states.append(contents(store))

        def plain(pairs):
            return {(*sorted((p.a, p.b), key=str.lower), p.relation) for p in pairs}

        for (start, (old, old_terms)), (end, (new, new_terms)) in combinations(
            enumerate(states), 2
        ):
            diff = store.diff(start, end)
            added, removed = plain(diff.added), plain(diff.removed)
            assert (added - removed, removed - added) == (new - old, old - new)
            assert {*diff.terms_added} == new_terms.keys() - old_terms.keys()
            assert {*diff.terms_removed} == old_terms.keys() - new_terms.keys()
        for revision, (_, terms) in enumerate(states):
            for term, neighbors in list(terms.items())[:2]:
                shifts = store.drift(term, revision, revision).shifts
                assert [(shift.term, shift.after) for shift in shifts] == neighbors


def test_two_files_differ_by_their_pairs_whatever_their_formats(tmp_path, nearword):
    (tmp_path / "old.txt").write_text("big, large\nsofa, couch\n")
    (tmp_path / "new.csv").write_text("word,synonyms\nlarge,big\nsofa,settee\n")

    diff = diff_files(tmp_path / "old.txt", tmp_path / "new.csv")

    assert (diff.removed, diff.added) == (
        (Pair("couch", "sofa", "synonym"),),
        (Pair("settee", "sofa", "synonym"),),
    )
    assert nearword("diff", "old.txt", "new.csv", cwd=tmp_path).stdout.splitlines() == [
        "- synonym     couch <-> sofa",
        "+ synonym     settee <-> sofa",
        "- term        couch",
        "+ term        settee",
    ]


def test_a_preview_shows_the_pairs_and_where_the_file_meets_corrections(store, load, tmp_path):
    load("a, b, c\nhte, article\ncolour, hue\nup, down\nx, y\nold, line")
    store.remove_link("a", "b")
    store.remove_term("hte")
    store.rename_term("colour", "color")
    store.add_antonym("up", "down")
    store.remove_entry(store.entries("x")[0].id)
    before = store.state()
    (tmp_path / "words.txt").write_text(
        "a, b, c, d\nhte, article\ncolour, hue, tint\nup, down\nx, y"
    )

    preview = store.preview_import(tmp_path / "words.txt")

    assert store.state() == before
    assert [each.message for each in preview.overruled] == [
        "The file brings colour, which you renamed to color.",
        "The file brings the pair a and b, which you removed or changed.",
        "The file still has a link between up and down, which you made antonyms.",
        "The file still has the entry of x and y, which you removed or corrected.",
        "The file still has the term hte, which you removed.",
    ]
    store.import_file(tmp_path / "words.txt")
    made = store.diff(before.revision)
    assert (preview.diff.added, preview.diff.removed) == (made.added, made.removed)
    assert made.removed == (Pair("line", "old", "synonym"),)


def test_a_dry_run_shows_the_removals_that_an_export_brings(store, load, tmp_path, nearword):
    load("a, b, c\nd, e")
    store.backup(tmp_path / "other.db")
    store.remove_link("a", "b")
    store.export_file(tmp_path / "mine.jsonl")

    command = "--db", "other.db", "import", "mine.jsonl", "--dry-run"
    text = nearword(*command, cwd=tmp_path).stdout
    data = json.loads(nearword("--json", *command, cwd=tmp_path).stdout)

    assert "- synonym     a <-> b" in text and "The file removes the pair a and b." in text
    assert [pair["b"] for pair in data["diff"]["removed"]] == ["b"]

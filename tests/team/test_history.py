"""Authors, reasons, and whose edit an undo takes back."""

import gzip
from pathlib import Path

import pytest

from nearword import ConflictError, LimitError, NotFoundError, Store


def test_the_history_is_filtered_by_author_and_in_pages(store):
    for author, term in ("Ada", "b"), ("Bo", "c"), ("Ada", "d"):
        store.add_synonym("a", term, author=author)

    assert [each.revision for each in store.history(author="Ada")] == [3, 1]
    assert [each.revision for each in store.history(1, before=3)] == [2]


def test_a_terms_history_follows_it_through_renames_and_past_its_end(store, load):
    load("colour, hue\nsofa, couch")
    store.add_synonym("sofa", "settee")
    store.add_synonym("colour", "tint")
    store.rename_term("colour", "color")
    store.remove_link("color", "hue")
    store.remove_term("settee")
    store.drop_source("words.txt")

    def revisions(term):
        return [each.revision for each in store.history(term=term)]

    assert revisions("Color") == revisions("colour") == [7, 5, 4, 3, 1]
    assert (revisions("settee"), revisions("couch"), revisions("never")) == ([6, 2], [7, 1], [])


def test_a_bare_undo_takes_back_only_your_own_edits(store, monkeypatch):
    monkeypatch.setenv("NEARWORD_AUTHOR", "Ada")
    store.add_synonym("a", "b")
    store.add_synonym("c", "d", author="Bo")

    store.undo()

    assert store.terms() == ["c", "d"]
    with pytest.raises(NotFoundError, match="nothing to undo by Ada"):
        store.undo()
    store.undo(2, reason="A slip")
    assert [(r.author, r.reason) for r in store.history(1)] == [("Ada", "A slip")]


def test_an_undo_says_what_it_did_and_can_itself_be_undone(example):
    removal = example.remove_synonym("big", "large")

    undo = example.undo()
    assert undo.summary == "Restored the synonyms big and large"
    assert example.history(2)[1].undone_by == undo.revision

    redo = example.undo(undo.revision)
    assert redo.summary == f"Redid revision {removal.revision} ({removal.summary})"
    assert [each.undone for each in example.history(3)] == [False, True, False]


def test_the_commands_show_authors_reasons_and_corrections(example, nearword):
    def run(*arguments):
        return nearword("--db", example.path, *arguments).stdout

    run("remove", "big", "huge", "--author", "Ada", "--reason", "Too strong")

    (line,) = run("history", "--author", "Ada", "--term", "huge").splitlines()[1:]
    assert "Ada" in line and "Too strong" in line
    assert ["synonym", "big", "huge"] in map(str.split, run("suppressions", "huge").splitlines())
    assert "- synonym     big <-> huge" in run("diff", "5")


def test_after_a_purge_the_history_starts_there(example):
    purge = example.purge().revision
    example.add_synonym("big", "vast")

    assert [pair.b for pair in example.diff(purge).added] == ["vast"]
    assert example.drift("big").start == purge
    for earlier in 0, purge - 1, "2001-01-01":
        with pytest.raises(NotFoundError, match=f"before revision {purge}"):
            example.diff(earlier)
    with pytest.raises(ConflictError, match="purge"):
        example.undo(purge)


def test_the_past_is_rebuilt_from_its_smaller_side_within_a_limit_on_memory(store, load):
    store.add_synonym("a0", "first")
    for name in "x", "y":
        load("\n".join(f"a{number}, {name}{number}" for number in range(900)), f"{name}.txt")

    shifts = store.drift("a0", 1, megabytes=1).shifts

    assert [(shift.term, shift.before) for shift in shifts if shift.before] == [("first", 1.0)]
    with pytest.raises(LimitError, match="over 1 MB"):
        store.drift("a0", 2, megabytes=1)
    with pytest.raises(LimitError, match="over 1 MB"):
        store.diff(1, 2, megabytes=1)


def test_the_revisions_of_a_released_store_can_be_compared(tmp_path):
    released = Path(__file__).parent.parent / "stores" / "0001.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(released.read_bytes()))
    with Store.open(tmp_path / "old.db") as store:
        pairs, terms = set(), set()

        for revision in range(store.state().revision):
            diff = store.diff(revision, revision + 1)
            assert pairs >= {*diff.removed} and terms >= {*diff.terms_removed}
            pairs = pairs - {*diff.removed} | {*diff.added}
            terms = terms - {*diff.terms_removed} | {*diff.terms_added}

        assert (pairs, terms) == ({*store.diff(0).added}, {*store.terms()})
